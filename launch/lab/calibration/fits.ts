import { determinant, Matrix, SingularValueDecomposition } from "ml-matrix";
import { add, apply, norm, ORIGIN, rotate, scale, subtract } from "../../../arm/kinematics/transform.ts";
import type { Rotation, Transform } from "../../../arm/kinematics/transform.ts";
import { InputError } from "../../../intents/errors.ts";
import { type Box, distance, planarDistance, toBase, toLocal, type Vec3 } from "../../../intents/geometry.ts";
import type { Table } from "../../../intents/scene.ts";
import { millimetres } from "../../../intents/units.ts";

/** The rigid transform that brings points nearest to their partners, by least squares (Kabsch's method). */
export function fitRigid(from: readonly Vec3[], to: readonly Vec3[]): Transform {
  const { leftSingularVectors: u, rightSingularVectors: v } = new SingularValueDecomposition(
    centred(from).transpose().mmul(centred(to)),
  );
  // Points on a table lie in one plane, so a mirror image fits them as well as the rotation does.
  const handedness = Math.sign(determinant(u) * determinant(v));
  const axes = u.mmul(Matrix.diag([1, 1, handedness])).mmul(v.transpose());
  const axis = (row: number): Vec3 => [axes.get(row, 0), axes.get(row, 1), axes.get(row, 2)];
  const rotation: Rotation = [axis(0), axis(1), axis(2)];
  return { rotation, position: subtract(centroidOf(to), rotate(rotation, centroidOf(from))) };
}

/** The standard deviations of three or more points along their principal axes, widest first. */
export function spreadsOf(points: readonly Vec3[]): number[] {
  return new SingularValueDecomposition(centred(points)).diagonal.map((value) => value / Math.sqrt(points.length));
}

function centred(points: readonly Vec3[]): Matrix {
  const centroid = centroidOf(points);
  return new Matrix(points.map((point) => [...subtract(point, centroid)]));
}

/** `residual` is the root mean square of what the fit leaves unexplained, in metres. */
export interface Fit<T> {
  readonly value: T;
  readonly residual: number;
}

/** The middle of an object's top, as the camera has it without correction, and as the fingertips found it. */
export interface Pair {
  readonly name: string;
  readonly seen: Vec3;
  readonly touched: Vec3;
}

/** A fit with a larger residual would cost grasps, in metres. */
const MOST_RESIDUAL = 0.005;
/** Touches must lie this far from any one line, as a standard deviation in metres. Otherwise they fix no rotation. */
const LEAST_SPREAD = 0.03;
/** Seen distances that are off by more than this share cannot be noise. */
const MOST_SCALE_ERROR = 0.04;
/** The height of a mark on the table, in metres. */
const THINNEST = 0.001;

export const isSpreadOut = (points: readonly Vec3[]): boolean =>
  points.length >= 3 && spreadsOf(points)[1]! >= LEAST_SPREAD;

/** The table's height and area, from the corners of the area. The area is the largest that lies within them. */
export function fitTable(corners: readonly Vec3[]): Fit<Table> {
  const sorted = (axis: 0 | 1) => corners.map((corner) => corner[axis]).toSorted((a, b) => a - b);
  const [, near = 0, far = 0] = sorted(0), [, right = 0, left = 0] = sorted(1);
  if (Math.min(far - near, left - right) < 2 * LEAST_SPREAD) {
    throw new InputError(
      "The corners enclose no area. Touch four that form a rectangle along the base's x and y axes.",
    );
  }
  const { value: height, residual } = fitLevel(corners, "The table must be level in the base frame.");
  return { value: { height, area: { min: [near, right], max: [far, left] } }, residual };
}

/** The correction that takes what the camera sees to where the fingertips found it. */
export function fitCamera(pairs: readonly Pair[]): Fit<Transform> {
  const seen = pairs.map((pair) => pair.seen), touched = pairs.map((pair) => pair.touched);
  const correction = fitRigid(seen, touched);
  const misses = missesOf(pairs, correction), residual = rootMeanSquare(misses);
  if (residual <= MOST_RESIDUAL) return { value: correction, residual };

  const scale = Math.hypot(...spreadsOf(seen)) / Math.hypot(...spreadsOf(touched));
  const worst = pairs[misses.indexOf(Math.max(...misses))]!.name;
  const cause = Math.abs(scale - 1) > MOST_SCALE_ERROR
    ? `The camera sees distances ${scale.toFixed(2)} times as long as they were touched. Check the tag size that ` +
      "the detector is given, and the camera's intrinsics or depth_scale."
    : `The worst is ${worst}, by ${millimetres(Math.max(...misses))}. Check that it was the one touched, and its ` +
      "size and tag offset in the profile.";
  throw new InputError(`No correction fits the touches: ${tooLarge(residual)}. ${cause}`);
}

/** How far each corrected sighting is from its touch. */
export const missesOf = (pairs: readonly Pair[], correction: Transform): number[] =>
  pairs.map(({ seen, touched }) => distance(apply(correction, seen), touched));

/** The box that stands on the table, from the four corners of its top, in their order around it. */
export function fitFixture(corners: readonly Vec3[], table: Table): Fit<Box> {
  const [a, b, c, d] = corners as [Vec3, Vec3, Vec3, Vec3];
  const along = subtract(centroidOf([b, c]), centroidOf([a, d]));
  const across = subtract(centroidOf([c, d]), centroidOf([a, b]));
  const [x, y] = centroidOf(corners), height = fitLevel(corners, "Its top must be level.").value - table.height;
  // The longer pair of sides tells the heading better.
  const [longer, shorter] = [along, across].toSorted((p, q) => norm(q) - norm(p)) as [Vec3, Vec3];
  const pose = { position: [x, y, table.height + height / 2], yaw: Math.atan(longer[1] / longer[0]) } as const;
  const size = [norm(longer), norm(shorter), Math.max(height, THINNEST)] as const;

  const residual = rootMeanSquare(corners.map((corner) => {
    const [u, v] = toLocal(pose, corner);
    return planarDistance(corner, toBase(pose, [Math.sign(u) * size[0] / 2, Math.sign(v) * size[1] / 2]));
  }));
  if (!(residual <= MOST_RESIDUAL) || size[1] < LEAST_SPREAD) {
    throw new InputError("The touches form no rectangle. Touch the four corners in their order around it.");
  }
  if (height < -MOST_RESIDUAL) {
    throw new InputError(`Its top is ${millimetres(-height)} below the table. Calibrate first.`);
  }
  return { value: { pose, size }, residual };
}

function fitLevel(points: readonly Vec3[], need: string): Fit<number> {
  const heights = points.map(([, , z]) => z), value = mean(heights);
  const residual = rootMeanSquare(heights.map((height) => height - value));
  if (residual <= MOST_RESIDUAL) return { value, residual };
  const found = heights.map((height) => millimetres(height)).join(", ");
  throw new InputError(
    `The touches are at the heights ${found}: ${tooLarge(residual)}. ${need} Check tool_offset too.`,
  );
}

const tooLarge = (residual: number): string =>
  `the residual is ${millimetres(residual, 1)}, and may be at most ${millimetres(MOST_RESIDUAL)}`;

const mean = (values: readonly number[]): number => values.reduce((sum, x) => sum + x, 0) / values.length;

export const rootMeanSquare = (values: readonly number[]): number => Math.sqrt(mean(values.map((x) => x * x)));

export const centroidOf = (points: readonly Vec3[]): Vec3 => scale(points.reduce(add, ORIGIN), 1 / points.length);
