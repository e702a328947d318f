import { add, dot, norm, rotate, turnAbout } from "../../arm/kinematics/transform.ts";
import type { Point, Vec3 } from "../../intents/geometry.ts";

/** A convex part of an object, in the frame of the object's box. A roller is a cylinder that lies along x. */
export type Piece =
  | { readonly kind: "box"; readonly centre: Vec3; readonly size: Vec3; readonly yaw?: number }
  | { readonly kind: "ellipsoid" | "roller"; readonly size: Vec3 }
  | { readonly kind: "hull"; readonly points: readonly Vec3[] };

/** A radius and a height, each as a share of the object's own. */
export type Outline = readonly (readonly [radius: number, height: number])[];

/** A multiple of four, so that a flat side faces each finger. */
const LATHE_SIDES = 12;

/** Points around an ellipse with the given half axes. The middle of a side lies on the x axis. */
export function ring(a: number, b: number, sides: number): Point[] {
  return Array.from({ length: sides }, (_, i) => {
    const angle = 2 * Math.PI * (i + 0.5) / sides;
    return [a * Math.cos(angle), b * Math.sin(angle)];
  });
}

/** What a convex outline sweeps as it turns about the vertical. */
export function turned([x, y, z]: Vec3, outline: Outline): Piece {
  const toCorner = 0.5 / Math.cos(Math.PI / LATHE_SIDES);
  const points = outline.flatMap(([radius, height]) =>
    ring(x * radius * toCorner, y * radius * toCorner, radius > 0 ? LATHE_SIDES : 1)
      .map(([a, b]): Vec3 => [a, b, (height - 0.5) * z])
  );
  return { kind: "hull", points };
}

/** The hull of the box's base and of some points on its top, given as shares of its half length and half width. */
export function tapered([x, y, z]: Vec3, top: readonly Point[]): Piece {
  const at = (height: number) => ([a, b]: Point): Vec3 => [a * x / 2, b * y / 2, height];
  const base: Point[] = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
  return { kind: "hull", points: [...base.map(at(-z / 2)), ...top.map(at(z / 2))] };
}

/** How far a piece reaches along a unit direction. */
export function extentOf(piece: Piece, direction: Vec3): number {
  if (piece.kind === "hull") return Math.max(...piece.points.map((point) => dot(point, direction)));
  const [x, y, z] = piece.size;
  if (piece.kind !== "box") {
    const along: Vec3 = [direction[0] * x / 2, 0, 0], across: Vec3 = [0, direction[1] * y / 2, direction[2] * z / 2];
    return piece.kind === "roller" ? norm(along) + norm(across) : norm(add(along, across));
  }
  const [a, b, c] = rotate(turnAbout([0, 0, 1], -(piece.yaw ?? 0)).rotation, direction);
  return dot(piece.centre, direction) + (Math.abs(a) * x + Math.abs(b) * y + Math.abs(c) * z) / 2;
}
