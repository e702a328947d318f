import { add, dot, norm, ORIGIN, rotate, scale, turnAbout } from "../../arm/kinematics/transform.ts";
import type { Point, Vec3 } from "../../intents/geometry.ts";

/**
 * A convex part of an object, in the frame of the object's box. A roller is a cylinder that lies along its own x.
 * `density` is relative to that of the object's other pieces, and 1 by default.
 */
export type Piece =
  & (
    | { readonly kind: "box" | "roller"; readonly centre: Vec3; readonly size: Vec3; readonly yaw?: number }
    | { readonly kind: "ellipsoid"; readonly size: Vec3 }
    | { readonly kind: "hull"; readonly points: readonly Vec3[]; readonly lathe?: Lathe }
  )
  & { readonly density?: number };

/** A radius and a height, each as a share of the object's own. */
export type Outline = readonly (readonly [radius: number, height: number])[];

/** The smooth solid that a hull stands for, which is far less to draw: an outline, turned within a box. */
interface Lathe {
  readonly centre: Vec3;
  readonly size: Vec3;
  readonly outline: Outline;
}

/** From where to where along one side of a box, as shares of that side. */
type Span = readonly [from: number, to: number];

/** A cut across a long thing, at a share of its length. */
export type CrossSection = readonly [x: number, y: Span, z: Span];

/** What is wider than this has twice the sides, so that its corners stay within 1 mm of its outline. In metres. */
const FINE_LATHE = 0.055;

/** Points around an ellipse with the given half axes. The middle of a side lies on the x axis. */
export function ring(a: number, b: number, sides: number): Point[] {
  return Array.from({ length: sides }, (_, i) => {
    const angle = 2 * Math.PI * (i + 0.5) / sides;
    return [a * Math.cos(angle), b * Math.sin(angle)];
  });
}

/** What a convex outline sweeps as it turns about the vertical. A flat side faces each side of the box. */
export function turned([x, y, z]: Vec3, outline: Outline): Piece {
  const sides = Math.max(x, y) > FINE_LATHE ? 24 : 12, toCorner = 0.5 / Math.cos(Math.PI / sides);
  const points = outline.flatMap(([radius, height]) =>
    ring(x * radius * toCorner, y * radius * toCorner, radius > 0 ? sides : 1)
      .map(([a, b]): Vec3 => [a, b, (height - 0.5) * z])
  );
  return { kind: "hull", points, lathe: { centre: ORIGIN, size: [x, y, z], outline } };
}

/** The hull of the box's base and of some points on its top, given as shares of its half length and half width. */
export function tapered([x, y, z]: Vec3, top: readonly Point[]): Piece {
  const at = (height: number) => ([a, b]: Point): Vec3 => [a * x / 2, b * y / 2, height];
  const base: Point[] = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
  return { kind: "hull", points: [...base.map(at(-z / 2)), ...top.map(at(z / 2))] };
}

const middleOf = ([from, to]: Span, side: number): number => ((from + to) / 2 - 0.5) * side;
const lengthOf = ([from, to]: Span, side: number): number => (to - from) * side;

/** A part of the box. */
export function bar([x, y, z]: Vec3, xs: Span, ys: Span, zs: Span): Piece {
  const centre: Vec3 = [middleOf(xs, x), middleOf(ys, y), middleOf(zs, z)];
  return { kind: "box", centre, size: [lengthOf(xs, x), lengthOf(ys, y), lengthOf(zs, z)] };
}

/** The hull of some sections, which are octagons or, with four sides, rectangles. */
export function rod([x, y, z]: Vec3, sections: readonly CrossSection[], sides: 4 | 8 = 8): Piece {
  const toCorner = 0.5 / Math.cos(Math.PI / sides);
  const points = sections.flatMap(([at, ys, zs]) =>
    ring(lengthOf(ys, y) * toCorner, lengthOf(zs, z) * toCorner, sides)
      .map(([a, b]): Vec3 => [(at - 0.5) * x, middleOf(ys, y) + a, middleOf(zs, z) + b])
  );
  return { kind: "hull", points };
}

/** Pieces that are made for a box that is long in x, turned by a quarter if it is long in y. */
export function lengthwise([x, y, z]: Vec3, make: (size: Vec3) => Piece[], isAlongY = y > x): Piece[] {
  if (!isAlongY) return make([x, y, z]);
  const turn = ([a, b, c]: Vec3): Vec3 => [-b, a, c], swap = ([a, b, c]: Vec3): Vec3 => [b, a, c];
  return make([y, x, z]).map((piece) => {
    if (piece.kind === "hull") {
      const { points, lathe } = piece;
      const turnedLathe = lathe && { ...lathe, centre: turn(lathe.centre), size: swap(lathe.size) };
      return { ...piece, points: points.map(turn), ...turnedLathe && { lathe: turnedLathe } };
    }
    if (piece.kind === "ellipsoid") return { ...piece, size: swap(piece.size) };
    return { ...piece, centre: turn(piece.centre), yaw: (piece.yaw ?? 0) + Math.PI / 2 };
  });
}

/** How far a piece reaches along a unit direction. */
export function extentOf(piece: Piece, direction: Vec3): number {
  if (piece.kind === "hull") return Math.max(...piece.points.map((point) => dot(point, direction)));
  const [x, y, z] = scale(piece.size, 0.5);
  if (piece.kind === "ellipsoid") return norm([direction[0] * x, direction[1] * y, direction[2] * z]);
  const [a, b, c] = rotate(turnAbout([0, 0, 1], -(piece.yaw ?? 0)).rotation, direction);
  const across = piece.kind === "roller" ? Math.hypot(b * y, c * z) : Math.abs(b) * y + Math.abs(c) * z;
  return dot(piece.centre, direction) + Math.abs(a) * x + across;
}

/** Points whose hull is a piece, or close to it. */
export function pointsOf(piece: Piece): readonly Vec3[] {
  if (piece.kind === "hull") return piece.points;
  const [x, y, z] = scale(piece.size, 0.5), sides = [1, -1];
  if (piece.kind === "ellipsoid") {
    const meridian = ring(1, z, 18).filter(([radius]) => radius > -1e-9);
    return meridian.flatMap(([radius, c]) => ring(radius * x, radius * y, 16).map(([a, b]): Vec3 => [a, b, c]));
  }
  const section = piece.kind === "roller"
    ? ring(y, z, 16)
    : sides.flatMap((b) => sides.map((c): Point => [b * y, c * z]));
  const { rotation } = turnAbout([0, 0, 1], piece.yaw ?? 0);
  return sides.flatMap((a) => section.map(([b, c]) => add(piece.centre, rotate(rotation, [a * x, b, c]))));
}

/** About where a piece's mass is. */
export function centreOf(piece: Piece): Vec3 {
  if (piece.kind === "hull") return scale(piece.points.reduce(add), 1 / piece.points.length);
  return piece.kind === "ellipsoid" ? ORIGIN : piece.centre;
}

/** The sides of the box around a piece, along the object's axes. */
export function sidesOf(piece: Piece): Vec3 {
  const along = (axis: Vec3) => extentOf(piece, axis) + extentOf(piece, scale(axis, -1));
  return [along([1, 0, 0]), along([0, 1, 0]), along([0, 0, 1])];
}

/** Shares a mass out among pieces, by their densities and the volumes of their boxes. */
export function massesOf(pieces: readonly Piece[], mass: number): number[] {
  const weights = pieces.map((piece) =>
    (piece.kind === "hull" ? sidesOf(piece) : piece.size).reduce((a, b) => a * b, piece.density ?? 1)
  );
  const total = weights.reduce((a, b) => a + b);
  return weights.map((weight) => mass * (weight / total));
}
