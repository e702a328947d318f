import type { Point, Pose } from "../../intents/geometry.ts";
import type { Joints } from "../spec.ts";
import { bendOf } from "./branch.ts";
import { framesOf } from "./forward.ts";
import { type Linkage, nearestTurn, nearestTurns, solveNear, solveWithLastHeld } from "./inverse.ts";
import { pointingDown, rotate, type Transform, unwrap, yawOf } from "./transform.ts";

/** A pose of the tool, and how the arm reaches it. */
export interface ToolTarget extends Pose {
  /** How far the elbow and the wrist swing round the tool, in radians anticlockwise from above. Default: not at all. */
  readonly swivel?: number;
}

/** The swivels that are worth trying. A Panda manages 0.9 rad near its base, and 0.5 at the far side of its table. */
const SWIVELS = [0.3, 0.5, 0.7, 0.9].flatMap((swivel) => [swivel, -swivel]);

/** By how much `twistTo` may be off where the wrist is set to one side, in radians. */
const TWIST_ERROR = 0.4;

/** Inverse kinematics for poses that point straight down, all on the branch of one such pose, which is called home here. */
export class TopDownIk {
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

  /** About where the last joint ends, if it goes from `near` to a twist by the shortest way that its limits allow. */
  lastJointAt(twist: number, near: number): number {
    const last = this.home.length - 1;
    if (this.#twist === 0) return near;
    return nearestTurn(this.#linkage, last, this.#turned(last, this.#twist * twist), near, TWIST_ERROR);
  }

  /** The joints for a pose of the tool. Each is wound by whole turns to be as near to `near` as it can. */
  solve(pose: ToolTarget, near: Joints = this.home): Joints | undefined {
    const seed = this.home.with(0, this.#turned(0, this.#swing * this.swingTo(pose.position)))
      .with(-1, this.#turned(this.home.length - 1, this.#twist * this.twistTo(pose)));
    const target = pointingDown(pose), straight = solveNear(this.#linkage, target, seed);
    if (!straight || this.#isFlipped(straight, seed)) return undefined;
    const joints = pose.swivel
      ? solveWithLastHeld(this.#linkage, target, straight.with(-1, straight.at(-1)! - this.#twist * pose.swivel))
      : straight;
    if (!joints || bendOf(this.#linkage.chain, joints) * this.#bend < 0) return undefined;
    return nearestTurns(this.#linkage, joints, near);
  }

  /** A joint's value at some turn from home, within its limits if whole turns can bring it there. */
  #turned(index: number, turn: number): number {
    const { lower, upper } = this.#linkage.limits[index]!, value = this.home[index]! + turn;
    return value > lower && value < upper ? value : unwrap(value, (lower + upper) / 2);
  }

  /** Held back by a limit, the solver may turn the shoulder or the wrist over, which turns an end joint half round. */
  #isFlipped(joints: Joints, seed: Joints): boolean {
    const strays = (index: number): boolean => Math.abs(unwrap(joints.at(index)! - seed.at(index)!)) > Math.PI / 2;
    return this.#swing !== 0 && (strays(0) || (this.#twist !== 0 && strays(-1)));
  }
}
