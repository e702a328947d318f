import type { Vec3 } from "../../intents/geometry.ts";
import type { Joints } from "../spec.ts";
import { type Chain, framesOf } from "./forward.ts";
import type { Limit } from "./limits.ts";
import { add, cross, dot, norm, ORIGIN, rotate, scale, subtract, type Transform, unwrap } from "./transform.ts";

/** A chain with the ranges of its joints. */
export interface Linkage {
  readonly chain: Chain;
  readonly limits: readonly Limit[];
}

/** Metres and radians. The angle is loose enough for a five-joint arm whose URDF rounds its right angles. */
const TOLERANCE = { position: 2e-5, angle: 2e-3 };
/** Metres of position error that count as much as one radian. */
const ANGLE_WEIGHT = 0.2;
const DAMPING = 1e-5;
/** Short steps follow the branch that they start on. */
const MAX_STEP = 0.3;
const MAX_ITERATIONS = 50;
/** Steps in a row that gain next to nothing, after which the target is taken to be out of reach. */
const MAX_STALLS = 4;
/** How far solutions keep from the ends of a joint's range, so that tracking error cannot reach them. */
const LIMIT_MARGIN = 0.01;

/** Inverse kinematics: joints near `seed` that put the tool at `target`, by damped least squares. */
export function solveNear({ chain, limits }: Linkage, target: Transform, seed: Joints): Joints | undefined {
  let joints = seed, least = Infinity, stalls = 0;
  for (let iteration = 0; iteration < MAX_ITERATIONS && stalls < MAX_STALLS; iteration++) {
    const frames = framesOf(chain, joints), tool = frames.at(-1)!;
    const offset = subtract(target.position, tool.position), turn = turnBetween(tool, target);
    if (norm(offset) < TOLERANCE.position && norm(turn) < TOLERANCE.angle && iteration > 0) return joints;
    const error = [...offset, ...scale(turn, ANGLE_WEIGHT)], size = Math.hypot(...error);
    stalls = size < 0.98 * least ? 0 : stalls + 1;
    least = Math.min(least, size);

    const columns = jacobianOf(chain, frames);
    const clamp = (value: number, index: number): number =>
      Math.min(Math.max(value, limits[index]!.lower + LIMIT_MARGIN), limits[index]!.upper - LIMIT_MARGIN);
    let step = leastSquares(columns, error);
    const pinned = joints.map((value, index) => clamp(value + Math.sign(step[index]!) * 1e-9, index) === value);
    if (pinned.includes(true)) {
      step = leastSquares(columns.map((column, index) => pinned[index] ? column.map(() => 0) : column), error);
    }
    const share = Math.min(1, MAX_STEP / Math.max(...step.map(Math.abs)));
    joints = joints.map((value, index) => clamp(value + share * step[index]!, index));
  }
  return undefined;
}

/** The same, with the last joint kept as the seed has it. Only an arm of seven joints can spare one. */
export function solveWithLastHeld({ chain, limits }: Linkage, target: Transform, seed: Joints): Joints | undefined {
  const last = limits.at(-1)!, value = seed.at(-1)!;
  const held = { ...last, lower: value - LIMIT_MARGIN, upper: value + LIMIT_MARGIN };
  if (held.lower < last.lower || held.upper > last.upper) return undefined;
  return solveNear({ chain, limits: limits.with(-1, held) }, target, seed);
}

/** For each joint, how the tool moves and turns with it. */
function jacobianOf({ joints, stages }: Chain, frames: readonly Transform[]): number[][] {
  const tool = frames.at(-1)!.position, columns = joints.map(() => [0, 0, 0, 0, 0, 0]);
  stages.forEach(({ joint, source, multiplier }, stage) => {
    const { position, rotation } = frames[stage]!, axis = scale(rotate(rotation, joint.axis), multiplier);
    const slides = joint.type === "prismatic", column = columns[source]!;
    const linear = slides ? axis : cross(axis, subtract(tool, position));
    for (let row = 0; row < 3; row++) {
      column[row]! += linear[row]!;
      column[row + 3]! += slides ? 0 : ANGLE_WEIGHT * axis[row]!;
    }
  });
  return columns;
}

/** The axis of the turn from one frame to another, as long as its angle. */
function turnBetween(from: Transform, to: Transform): Vec3 {
  const sine = from.rotation.reduce(
    (sum, axis, index) => add(sum, scale(cross(axis, to.rotation[index]!), 0.5)),
    ORIGIN,
  );
  const cosine = (from.rotation.reduce((sum, axis, index) => sum + dot(axis, to.rotation[index]!), 0) - 1) / 2;
  const angle = Math.atan2(norm(sine), cosine);
  return norm(sine) > 1e-12 ? scale(sine, angle / norm(sine)) : [angle, 0, 0];
}

/** The short `x` that brings the sum of `columns[i] * x[i]` nearest to `target`. */
function leastSquares(columns: readonly (readonly number[])[], target: readonly number[]): number[] {
  const inner = (a: readonly number[], b: readonly number[]): number => {
    let sum = 0;
    for (let index = 0; index < a.length; index++) sum += a[index]! * b[index]!;
    return sum;
  };
  const rows = columns.map((a) => [...columns.map((b) => inner(a, b) + (a === b ? DAMPING : 0)), inner(a, target)]);
  // The normal equations are positive definite, so elimination needs no pivoting.
  rows.forEach((pivot, index) => {
    for (const row of rows) {
      if (row === pivot) continue;
      const factor = row[index]! / pivot[index]!;
      for (let column = index; column < row.length; column++) row[column]! -= factor * pivot[column]!;
    }
  });
  return rows.map((row, index) => row.at(-1)! / row[index]!);
}

/** The same pose, with each joint wound by whole turns to be as near to its value in `near` as its limits allow. */
export function nearestTurns(linkage: Linkage, joints: Joints, near: Joints): Joints {
  return joints.map((value, index) => nearestTurn(linkage, index, value, near[index]!));
}

/** The same for one joint. Another turn than its own must keep `margin` from the limits. */
export function nearestTurn(
  { chain, limits }: Linkage,
  index: number,
  value: number,
  near: number,
  margin = LIMIT_MARGIN,
): number {
  if (!repeatsEachTurn(chain, index)) return value;
  const { lower, upper } = limits[index]!, nearest = unwrap(value, near);
  return [nearest, nearest - 2 * Math.PI, nearest + 2 * Math.PI]
    .filter((turned) => turned >= lower + margin && turned <= upper - margin)
    .reduce((best, turned) => Math.abs(turned - near) < Math.abs(best - near) - 1e-9 ? turned : best, value);
}

/** Not so a joint that slides, or one that another follows by a fraction. */
function repeatsEachTurn({ stages }: Chain, index: number): boolean {
  return stages.every(({ joint, source, multiplier }) =>
    source !== index || (joint.type !== "prismatic" && Number.isInteger(multiplier))
  );
}
