import type { Point, Pose } from "../intents/geometry.ts";
import { type Linkage, solveNear, solveWithLastHeld } from "./inverse.ts";
import { type Chain, framesOf } from "./kinematics.ts";
import type { Limit } from "./limits.ts";
import type { Joints } from "./spec.ts";
import { cross, dot, pointingDown, rotate, subtract, type Transform, unwrap, yawOf } from "./transform.ts";

/** A pose of the tool, and how the arm reaches it. */
export interface Aim extends Pose {
  /** How far the elbow and the wrist swing round the tool, in radians anticlockwise from above. Default: not at all. */
  readonly swivel?: number;
}

/** The swivels that are worth trying. A Panda manages 0.9 rad near its base, and 0.5 at the far side of its table. */
const SWIVELS = [0.3, 0.5, 0.7, 0.9].flatMap((swivel) => [swivel, -swivel]);

/** Solves for poses that point straight down, all on the elbow branch of one such pose, which is called home here. */
export class DownwardSolver {
  /** Where the first joint's axis meets the table. */
  readonly pivot: Point;
  readonly #linkage: Linkage;
  readonly home: Joints;
  readonly homeTool: Transform;
  /** How the tool's heading changes with the first and with the last joint: 1, -1, or 0 if the axis is not upright. */
  readonly #swing: number;
  readonly #twist: number;
  readonly #bend: number;

  constructor(linkage: Linkage, home: Joints) {
    const { stages } = linkage.chain, frames = framesOf(linkage.chain, home);
    const upright = (stage: number): number => {
      const { type, axis } = stages[stage]!.joint;
      return type === "prismatic" ? 0 : Math.round(rotate(frames[stage]!.rotation, axis)[2]);
    };
    this.#linkage = linkage;
    this.home = home;
    this.homeTool = frames.at(-1)!;
    this.pivot = frames[0]!.position;
    this.#swing = upright(0);
    this.#twist = upright(stages.length - 1);
    this.#bend = bendOf(linkage.chain, home);
  }

  /** A seventh joint lets the arm come at the same pose of the tool from one side. Other arms have no swivels. */
  get swivels(): readonly number[] {
    return this.home.length === 7 && this.#twist !== 0 ? SWIVELS : [];
  }

  /** The heading of a point from the pivot, less that of the tool at home. */
  swingTo(point: Point): number {
    const heading = ([x, y]: Point): number => Math.atan2(y - this.pivot[1], x - this.pivot[0]);
    return unwrap(heading(point) - heading(this.homeTool.position));
  }

  /** About how far the last joint must turn from home, to give the tool a pose. */
  twistTo({ position, yaw }: Pose): number {
    return unwrap(yaw - yawOf(this.homeTool) - Math.abs(this.#swing) * this.swingTo(position));
  }

  /** The joints for a pose of the tool. Continuous joints come out within half a turn of `near`. */
  solve(pose: Aim, near: Joints = this.home): Joints | undefined {
    const { chain, limits } = this.#linkage;
    const turned = (index: number, turn: number): number => {
      const { lower, upper } = limits[index]!, value = this.home[index]! + turn;
      return value > lower && value < upper ? value : unwrap(value, (lower + upper) / 2);
    };
    const seed = this.home.with(0, turned(0, this.#swing * this.swingTo(pose.position)))
      .with(-1, turned(limits.length - 1, this.#twist * this.twistTo(pose)));
    const target = pointingDown(pose), straight = solveNear(this.#linkage, target, seed);
    const joints = straight && pose.swivel
      ? solveWithLastHeld(this.#linkage, target, straight.with(-1, straight.at(-1)! - this.#twist * pose.swivel))
      : straight;
    if (!joints || bendOf(chain, joints) * this.#bend < 0) return undefined;
    return unwrapped(limits, joints, near);
  }
}

/** The same pose, with each continuous joint within half a turn of its value in `near`. */
export function unwrapped(limits: readonly Limit[], joints: Joints, near: Joints): Joints {
  const endless = ({ lower, upper }: Limit): boolean => lower === -Infinity && upper === Infinity;
  return joints.map((value, index) => endless(limits[index]!) ? unwrap(value, near[index]) : value);
}

/** Which way the elbow is bent: the sign tells the branches apart. The elbow is the fourth joint of seven, or the third. */
export function bendOf(chain: Chain, joints: Joints): number {
  const frames = framesOf(chain, joints), elbow = chain.stages.length >= 7 ? 3 : 2;
  const { position, rotation } = frames[elbow]!;
  const upper = subtract(position, frames[1]!.position);
  const fore = [elbow + 1, elbow + 2].map((stage) => subtract(frames[stage]!.position, position));
  // A forearm that ends in a roll joint reaches on to the joint after it.
  const axis = rotate(rotation, chain.stages[elbow]!.joint.axis);
  const next = rotate(frames[elbow + 1]!.rotation, chain.stages[elbow + 1]!.joint.axis);
  return dot(axis, cross(upper, fore[Math.abs(dot(axis, next)) > 0.9 ? 0 : 1]!));
}
