import type * as foxglove from "@foxglove/schemas";
import convexHull from "convex-hull";
import type { ConvexShape } from "../../arm/collision/convex.ts";
import { compose, IDENTITY, quaternionOf, type Transform, translation } from "../../arm/kinematics/transform.ts";
import type { Vec3 } from "../../intents/geometry.ts";

/** The robot's base frame, under one name for all robots, so that one layout suits them all. */
export const BASE_FRAME = "afford/base";
/** Between the finger pads. */
export const TOOL_FRAME = "afford/tool";

const PRIMITIVES = ["arrows", "cubes", "spheres", "cylinders", "lines", "triangles", "texts", "models"] as const;
type Primitives = Pick<foxglove.SceneEntity, typeof PRIMITIVES[number]>;

export type Colour = foxglove.Color;
export type Drawing = Partial<Primitives>;

/** Drawings that a viewer selects as one thing. */
export interface Figure {
  readonly id: string;
  /** Default: the base frame. */
  readonly frame?: string;
  readonly drawings: readonly Drawing[];
  /** Shown when it is clicked. */
  readonly facts?: Readonly<Record<string, string>>;
}

// The package's enums would load all of it at run time.
const DELETE_ALL: foxglove.SceneEntityDeletionType = 1;
const LINE_STRIP: foxglove.LineType = 0;
const LINE_LIST: foxglove.LineType = 2;

/** Replaces all that a channel shows, so that its last message is all that a viewer needs. */
export function sceneUpdateOf(figures: readonly Figure[], timestamp: foxglove.Time): foxglove.SceneUpdate {
  const entities = figures.map(({ id, frame = BASE_FRAME, drawings, facts = {} }) => {
    const primitives = PRIMITIVES.map((kind) => [kind, drawings.flatMap<unknown>((drawing) => drawing[kind] ?? [])]);
    return {
      timestamp,
      frame_id: frame,
      id,
      lifetime: { sec: 0, nsec: 0 },
      frame_locked: true,
      metadata: Object.entries(facts).map(([key, value]) => ({ key, value })),
      ...Object.fromEntries(primitives) as Primitives,
    };
  });
  return { deletions: [{ timestamp, type: DELETE_ALL, id: "" }], entities };
}

/** Five decimals are finer than any screen, and halve the size of a message. */
const rounded = (value: number): number => Math.round(value * 1e5) / 1e5;

const vectorOf = ([x, y, z]: Vec3): foxglove.Vector3 => ({ x: rounded(x), y: rounded(y), z: rounded(z) });

export function poseOf({ position, rotation }: Transform): foxglove.Pose {
  const [x, y, z, w] = quaternionOf(rotation);
  return { position: vectorOf(position), orientation: { ...vectorOf([x, y, z]), w: rounded(w) } };
}

/** From `#rrggbb`. */
export function colour(hex: string, opacity = 1): Colour {
  const part = (at: number) => rounded(parseInt(hex.slice(at, at + 2), 16) / 255);
  return { r: part(1), g: part(3), b: part(5), a: opacity };
}

export const cube = (at: Transform, size: Vec3, color: Colour): Drawing => ({
  cubes: [{ pose: poseOf(at), size: vectorOf(size), color }],
});

/** Its ends may be narrower, as shares of its width. */
export const cylinder = (at: Transform, size: Vec3, color: Colour, [bottom, top] = [1, 1]): Drawing => ({
  cylinders: [{ pose: poseOf(at), size: vectorOf(size), bottom_scale: bottom, top_scale: top, color }],
});

export const ellipsoid = (at: Transform, size: Vec3, color: Colour): Drawing => ({
  spheres: [{ pose: poseOf(at), size: vectorOf(size), color }],
});

const sphere = (at: Transform, diameter: number, color: Colour) => ellipsoid(at, [diameter, diameter, diameter], color);

/** The height of a line of text, in metres. */
export const FONT_SIZE = 0.021;

/** Faces the camera. */
export function text(at: Vec3, words: string, color: Colour = colour("#ffffff")): Drawing {
  const style = { billboard: true, font_size: FONT_SIZE, scale_invariant: false, color };
  return { texts: [{ pose: poseOf(translation(at)), text: words, ...style }] };
}

/** How thick lines are. */
const PIXELS = { polyline: 2, outline: 1.5 };

export function polyline(points: readonly Vec3[], color: Colour): Drawing {
  return { lines: [{ ...lineOf(IDENTITY, points, color, PIXELS.polyline), type: LINE_STRIP }] };
}

/** The twelve edges of a box. */
export function outline(at: Transform, [x, y, z]: Vec3, color: Colour): Drawing {
  // A corner's three bits are its sides. Each edge has one end among the four corners with an even number of bits.
  const side = (corner: number, bit: number) => corner & bit ? 0.5 : -0.5;
  const cornerAt = (corner: number): Vec3 => [x * side(corner, 1), y * side(corner, 2), z * side(corner, 4)];
  const ends = [0, 3, 5, 6].flatMap((corner) => [1, 2, 4].flatMap((bit) => [corner, corner ^ bit]));
  return { lines: [{ ...lineOf(at, ends.map(cornerAt), color, PIXELS.outline), type: LINE_LIST }] };
}

function lineOf(at: Transform, points: readonly Vec3[], color: Colour, thickness: number) {
  const style = { thickness, scale_invariant: true, color, colors: [], indices: [] };
  return { pose: poseOf(at), points: points.map(vectorOf), ...style };
}

/** A shape that the arm collides as. */
export function solid(at: Transform, shape: ConvexShape, color: Colour): Drawing[] {
  if (shape.kind === "box") return [cube(at, shape.size, color)];
  if (shape.kind === "sphere") return [sphere(at, 2 * shape.radius, color)];
  if (shape.kind === "hull") {
    const faces: number[][] = convexHull(shape.points), corners = faces.flat().map((index) => shape.points[index]!);
    return [{ triangles: [{ pose: poseOf(at), points: corners.map(vectorOf), color, colors: [], indices: [] }] }];
  }
  const { kind, radius, length } = shape, ends = kind === "capsule" ? [length / 2, -length / 2] : [];
  const caps = ends.map((z) => sphere(compose(at, translation([0, 0, z])), 2 * radius, color));
  return [cylinder(at, [2 * radius, 2 * radius, length], color), ...caps];
}
