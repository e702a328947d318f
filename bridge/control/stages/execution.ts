import type { Trajectory } from "../../../arm/motion/trajectory.ts";
import { Fault } from "../../../intents/errors.ts";
import { nameOf, type Option } from "../../../intents/option.ts";
import type { Attempt, Refusal } from "../../../intents/ports.ts";
import type { Id, Scene } from "../../../intents/scene.ts";
import { isShut, WIDTH_TOLERANCE } from "../../grippers/client.ts";
import { OcclusionMonitor } from "../../safety/occlusion_monitor.ts";
import type { Observation } from "../../state/estimator.ts";
import type { MotionExecutor, MotionExecutorParts } from "../motion_executor.ts";
import { vanished } from "./staleness.ts";

export interface ExecutorParts extends Pick<MotionExecutorParts, "io" | "estimator" | "hand"> {
  readonly motions: MotionExecutor;
  /** The legs that were called off for what went out of sight, since an object was last let go. */
  readonly lostSight: Set<"approach" | "carry">;
}

export const refused = (refusal: Refusal): Attempt => ({ result: "refused", refusal });

/** One option under way, with what its stages have in common. */
export class Execution {
  /** `planned` is the scene that its stages were planned on. A stage may correct `option` for those after it. */
  constructor(
    readonly parts: ExecutorParts,
    public option: Option,
    readonly planned: Scene,
    readonly signal: AbortSignal,
    readonly isLast: boolean,
  ) {}

  observe(): Promise<Observation> {
    return this.parts.estimator.observeOn(this.signal);
  }

  async open(width: number): Promise<void> {
    const { estimator, hand } = this.parts;
    estimator.grip.noteOpening(width);
    await hand.moveTo(width, this.signal);
    estimator.grip.openedTo(width);
  }

  /** Follows a leg with the hand empty. Gives why the arm stands short of its end, if it does. */
  approach(trajectory: Trajectory, start: Observation): Promise<Refusal | undefined> {
    return this.parts.motions.follow(trajectory, start, this.signal, this.#watch("approach", start.scene));
  }

  /** Sets the fingers to a gap, and approaches if a fresh look allows it. Gives the ending, unless the arm got there. */
  async openAndApproach(
    width: number,
    trajectory: Trajectory,
    involved: readonly Id[],
    changed: (now: Observation) => Refusal | undefined,
  ): Promise<Attempt | undefined> {
    const { estimator, io: { arm } } = this.parts;
    await this.open(width);
    const start = await this.observe();
    const blocked = changed(start) ?? (estimator.isViewBlocked ? undefined : vanished(start.scene, involved)) ??
      arm.recheck(trajectory, start.state, start.scene);
    if (blocked) return refused(blocked);
    const stoppedShort = await this.approach(trajectory, start);
    return stoppedShort && await this.giveUp(refused(stoppedShort));
  }

  /** Follows a leg with a load, and looks at it again. If it was called off, or the load slid, `refusal` says so. */
  async carry(trajectory: Trajectory, start: Observation) {
    const { io, estimator, motions, hand } = this.parts, { option: { object }, planned, signal } = this;
    // The fingers must not come down on what they dropped, nor press down a load that hangs lower than it did.
    const slide = { rule: "stale", reason: `${nameOf(start.scene, object)} has slid in the fingers` };
    const { width, grasp } = start.state;
    const hasGivenWay = (now = io.widthNow() ?? width) =>
      Math.abs(now - width) > WIDTH_TOLERANCE || (grasp?.wall !== undefined && isShut(io.arm.spec.gripper, now, grasp));
    const watch = this.#watch("carry", { ...planned, objects: planned.objects.filter(({ id }) => id !== object) });
    const stoppedShort = await motions.follow(trajectory, start, signal, () => hasGivenWay() ? slide : watch());
    // A load can only leave the fingers less room, unless it was pressed out of them by something that they now hold.
    if (stoppedShort === slide && await hand.close(signal) > width + WIDTH_TOLERANCE) {
      estimator.grip.distrust();
      throw new Fault(
        "gripper_closed",
        `Something has forced the fingers apart, and they may no longer hold ${nameOf(start.scene, object)}`,
      );
    }
    const end = await this.observe();
    if (end.state.grasp && stoppedShort === slide) estimator.grip.noteSlide(end);
    const refusal = stoppedShort ?? (end.state.grasp === grasp ? undefined : slide);
    return { ...end, refusal, hasSlid: refusal === slide };
  }

  /** Gets clear of the table, and ends the option. */
  async giveUp(attempt: Attempt): Promise<Attempt> {
    await this.parts.motions.withdraw(this.signal);
    return attempt;
  }

  #watch(leg: "approach" | "carry", scene: Scene): () => Refusal | undefined {
    const { io, lostSight } = this.parts;
    const monitor = new OcclusionMonitor(io, scene, this.option.supports, lostSight.has(leg));
    return () => {
      const refusal = monitor.lost();
      if (refusal) lostSight.add(leg).add("carry");
      return refusal;
    };
  }
}
