import type { Arm } from "../../arm/arm.ts";
import { standsAlike } from "../../arm/kinematics/branch.ts";
import type { ArmState, Grasp } from "../../arm/motion/trajectory.ts";
import type { Joints } from "../../arm/spec.ts";
import type { SceneObject } from "../../intents/scene.ts";
import type { PaddedShape } from "../../perception/measurement/cloud/self_filter.ts";
import type { RobotView } from "../../perception/source.ts";

/** How far from its model a camera may show a part, in metres: cables and covers are in no URDF, and a load may lean. */
export const PADDING = { link: 0.02, hand: 0.015, finger: 0.01, held: 0.025, surroundings: 0.008 };
/** How long an image may take to arrive, in seconds. */
const HISTORY = 2;

type Moment = Omit<ArmState, "grasp"> & { readonly time: number };

/** Where the arm has been of late, and what is believed of the table, for a source that must tell the arm from the rest. */
export class RecentRobot implements RobotView {
  /** The state estimator gives these, once there is one. */
  beliefs:
    | { objects(): readonly SceneObject[]; grasp(): Grasp | undefined; isClear(joints: Joints): boolean }
    | undefined;
  #moments: Moment[] = [];
  #listener: (() => void) | undefined;

  constructor(private readonly arm: () => Arm, private readonly now: () => Moment | undefined) {}

  get time(): number | undefined {
    return this.#moments.at(-1)?.time;
  }

  follow(listener: () => void): void {
    this.#listener = listener;
  }

  /** Call it after each joint state. It costs nothing unless a source follows. */
  note(): void {
    const moment = this.#listener && this.now();
    if (!moment) return;
    this.#moments = [...this.#moments.filter(({ time }) => time < moment.time && time > moment.time - HISTORY), moment];
    this.#listener!();
  }

  shapesBetween(from: number, to: number): PaddedShape[] | undefined {
    const moments = this.#moments, arm = this.arm(), grasp = this.beliefs?.grasp();
    const first = Math.max(0, moments.findLastIndex(({ time }) => time <= from)),
      after = moments.findIndex(({ time }) => time >= to);
    const within = moments.slice(first, after < 0 ? undefined : after + 1);
    if (within.length === 0) return undefined;
    const states = [within[0]!, within[within.length >> 1]!, within.at(-1)!]
      .filter((it, i, all) =>
        i === 0 || it.width !== all[0]!.width ||
        it.joints.some((value, k) => Math.abs(value - all[0]!.joints[k]!) > 0.002)
      );
    return [
      ...states.flatMap((state) => arm.partsAt({ ...state, grasp })).map(({ role, ...convex }) => ({
        ...convex,
        padding: PADDING[role],
      })),
      ...arm.standingAround.map((convex) => ({ ...convex, padding: PADDING.surroundings })),
    ];
  }

  isClear(): boolean {
    const joints = this.#moments.at(-1)?.joints;
    return joints !== undefined &&
      (this.beliefs?.isClear(joints) ?? standsAlike(this.arm().chain, joints, this.arm().spec.home));
  }

  believed(): readonly SceneObject[] {
    return this.beliefs?.objects() ?? [];
  }
}
