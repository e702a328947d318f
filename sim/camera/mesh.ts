import convexHull from "convex-hull";
import type { ConvexShape } from "../../arm/collision/convex.ts";
import { add, apply, cross, dot, fromPose, IDENTITY, norm, scale, subtract } from "../../arm/kinematics/transform.ts";
import type { Transform } from "../../arm/kinematics/transform.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import { type Piece, ring } from "../physics/pieces.ts";

/** A flat, convex polygon. Its plane holds the points whose dot product with the outward `normal` is `offset`. */
export interface Face {
  readonly corners: readonly Vec3[];
  readonly normal: Vec3;
  readonly offset: number;
}

export type Mesh = readonly Face[];

/** With this many sides, a ball of 8 cm is within 0.4 mm of its true surface. */
const SIDES = 24;

type Outline = readonly (readonly [radius: number, z: number])[];

const DRUM: Outline = [[0.5, -0.5], [0.5, 0.5]];

/** From pole to pole. A `length` pulls its halves apart, which makes a capsule. */
function meridian(radius: number, length = 0): Outline {
  const quarter = Array.from({ length: SIDES / 4 + 1 }, (_, i) => 2 * Math.PI * i / SIDES);
  const upper = quarter.map((angle) => [radius * Math.cos(angle), radius * Math.sin(angle) + length / 2] as const);
  return [...upper.map(([across, z]) => [across, -z] as const).reverse(), ...upper];
}

/** The faces of a convex solid, leaving out those that have no area. */
function meshOf(polygons: readonly (readonly Vec3[])[]): Mesh {
  const points = polygons.flat(), centre = scale(points.reduce(add), 1 / points.length);
  return polygons.flatMap((corners) => {
    const area = corners.map((corner, i) => cross(corner, corners.at(i - 1)!)).reduce(add);
    if (norm(area) < 1e-12) return [];
    const normal = scale(area, Math.sign(dot(area, subtract(corners[0]!, centre))) / norm(area));
    return [{ corners, normal, offset: dot(normal, corners[0]!) }];
  });
}

/** What an outline sweeps as it turns about z, stretched by `size` and put at `origin`. */
function lathe(outline: Outline, [x, y, z]: Vec3, origin: Transform, sides = SIDES): Mesh {
  const rings = outline.map(([radius, height]) =>
    ring(radius * x, radius * y, sides).map(([a, b]) => apply(origin, [a, b, height * z]))
  );
  const walls = rings.slice(1).flatMap((upper, level) =>
    upper.map((corner, i) => [corner, upper.at(i - 1)!, rings[level]!.at(i - 1)!, rings[level]![i]!])
  );
  return meshOf([rings[0]!, rings.at(-1)!, ...walls]);
}

export function boxMesh([x, y, z]: Vec3, origin = IDENTITY): Mesh {
  return lathe(DRUM, [x * Math.SQRT2, y * Math.SQRT2, z], origin, 4);
}

/** An upright cylinder that fills a box. */
export const drumMesh = (size: Vec3, origin = IDENTITY): Mesh => lathe(DRUM, size, origin);

function hullMesh(points: readonly Vec3[]): Mesh {
  const faces: number[][] = convexHull(points);
  return meshOf(faces.map((face) => face.map((index) => points[index]!)));
}

export function pieceMesh(piece: Piece): Mesh {
  if (piece.kind === "hull") return hullMesh(piece.points);
  if (piece.kind === "ellipsoid") return lathe(meridian(0.5), piece.size, IDENTITY);
  const origin = fromPose({ position: piece.centre, yaw: piece.yaw ?? 0 });
  if (piece.kind === "box") return boxMesh(piece.size, origin);
  const [x, y, z] = origin.rotation, [length, width, height] = piece.size;
  return drumMesh([width, height, length], { ...origin, rotation: [y, z, x] });
}

export function shapeMesh(shape: ConvexShape, origin: Transform): Mesh {
  if (shape.kind === "hull") return hullMesh(shape.points.map((point) => apply(origin, point)));
  if (shape.kind === "box") return boxMesh(shape.size, origin);
  if (shape.kind === "cylinder") return drumMesh([2 * shape.radius, 2 * shape.radius, shape.length], origin);
  return lathe(meridian(shape.radius, shape.kind === "capsule" ? shape.length : 0), [1, 1, 1], origin);
}
