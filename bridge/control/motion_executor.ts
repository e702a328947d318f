import { endOf, joined } from "../../arm/motion/spline.ts";
import { largeSwingsOf } from "../../arm/motion/swings.ts";
import type { Trajectory } from "../../arm/motion/trajectory.ts";
import type { Joints } from "../../arm/spec.ts";
import { Fault } from "../../intents/errors.ts";
import { isRefusal, type Refusal } from "../../intents/ports.ts";
import type { Id } from "../../intents/scene.ts";
import { describeSwings, SWING_TOLERANCE, type SwingPermit } from "../../intents/swing.ts";
import { millimetres } from "../../intents/units.ts";
import { type GripperClient, isShut } from "../grippers/client.ts";
import type { RobotIO } from "../robot_io.ts";
import { PathMonitor } from "../safety/path_monitor.ts";
import type { PushMonitor } from "../safety/push_monitor.ts";
import type { Observation, StateEstimator } from "../state/estimator.ts";
import type { TrajectoryClient } from "./trajectory_client.ts";

export interface MotionExecutorParts {
  readonly io: RobotIO;
  readonly estimator: StateEstimator;
  readonly client: TrajectoryClient;
  readonly hand: GripperClient;
  /** Told of each trajectory as it is about to be sent. */
  readonly onLeg: (trajectory: Trajectory) => void;
}

/** How often a motion that something came in the way of is planned anew. */
const REPLANS = 3;

/** Takes the arm from wherever it is found to where it is clear of the table, and from there to home or an object. */
export class MotionExecutor {
  /** Whether the fingers are known to be above what stands around them. */
  #clear = false;
  #isNew = true;
  /** Without one, any swing is made. */
  permit: SwingPermit | undefined;

  constructor(private readonly parts: MotionExecutorParts) {}

  /** Makes sure that a motion may begin: the arm is where it was left, what the hand holds is known, and it is clear. */
  async prepare(signal: AbortSignal): Promise<Observation> {
    const { io, estimator, client, hand } = this.parts;
    let now = await estimator.observe(signal);
    client.checkUnmoved(now.state.joints);
    const invalid = io.arm.checkStart(now.state, now.scene);
    if (invalid) throw new Fault("invalid_start", `The arm cannot start from here: ${invalid.reason}`);
    if (!estimator.grip.explains(now.state.width)) now = await this.#feelForObject(signal);
    // Where a run begins, the arm may hide what it would put its load on.
    const mustLook = this.#isNew && !io.profile.perception.sees_everything;
    this.#isNew = false;
    if (this.#clear || (now.state.grasp && !mustLook)) return now;
    if (now.state.grasp) await hand.close(signal);
    await this.withdraw(signal);
    return await estimator.observeOn(signal);
  }

  /** After a lab's skill, which may have left the arm anywhere: the next motion begins as the first of a run does. */
  startAnew(joints: Joints): void {
    this.parts.client.findAt(joints);
    this.parts.estimator.lookout.leave();
    this.#clear = false;
    this.#isNew = true;
  }

  /** Points down at an object from a little above it. */
  async hover(id: Id, signal: AbortSignal): Promise<Refusal | undefined> {
    const plan = ({ state, scene }: Observation) => this.parts.io.arm.planHover(state, scene, id);
    return await this.#moveToClear(await this.prepare(signal), plan, signal);
  }

  async goHome(signal: AbortSignal): Promise<Refusal | undefined> {
    const plan = ({ state, scene }: Observation) => this.parts.io.arm.planHome(state, scene);
    return await this.#moveToClear(await this.prepare(signal), plan, signal);
  }

  /** Whether a motion that was planned beforehand is still free, and begins where the arm has come to stand. */
  stillServes(planned: Trajectory, { state, scene }: Observation): boolean {
    const { io, client } = this.parts;
    return client.startsAt(planned, state.joints) && !io.arm.recheck(planned, state, scene);
  }

  /**
   * Retreats, by `planned` if that is still free, and then goes home if the arm could hide something. Unless the move
   * `isLast`, it may stop short of home, at a lookout. Gives why it could not go home, if it could not.
   */
  async withdraw(signal: AbortSignal, planned?: Trajectory, isLast = true): Promise<Refusal | undefined> {
    const { io: { arm, profile: { perception } }, estimator } = this.parts;
    const start = await estimator.observeOn(signal), kept = planned && this.stillServes(planned, start) && planned;
    const onward = kept && !perception.sees_everything && this.#onward(kept, start, isLast);
    if (onward) {
      this.#clear = !await this.follow(onward.leg, start, signal);
      if (!this.#clear) return await this.withdraw(signal);
      if (onward.isHome) return undefined;
      estimator.lookout.arrive(start.scene);
      const { state, scene } = await estimator.observeOn(signal);
      return estimator.lookout.judge(state, scene) ? undefined : await this.finishRetreat(signal);
    }
    const retreat = (now: Observation) => (now === start && kept) || arm.planRetreat(now.state, now.scene);
    const blocked = await this.#moveToClear(start, retreat, signal);
    if (blocked) throw new Fault("invalid_start", `The arm cannot retreat: ${blocked.reason}`);
    return perception.sees_everything ? undefined : await this.finishRetreat(signal);
  }

  /** Goes home after a move. If the way is blocked, it gives why, and the arm is still at rest where it is. */
  async finishRetreat(signal: AbortSignal): Promise<Refusal | undefined> {
    this.parts.estimator.lookout.leave();
    const refusal = await this.goHome(signal);
    if (refusal?.rule === "swing") throw new Fault("invalid_start", `The arm cannot go home: ${refusal.reason}`);
    return refusal;
  }

  /**
   * A leg that may end among the objects, and that was checked on the observation `start`. Gives why the arm stands
   * short of its end, if it does: the camera or `abandon` called it off, or it was not approved.
   */
  async follow(
    planned: Trajectory,
    start: Observation,
    signal: AbortSignal,
    abandon?: () => Refusal | undefined,
    push?: PushMonitor,
  ): Promise<Refusal | undefined> {
    const { io, estimator, client, onLeg } = this.parts, trajectory = io.arm.blend(planned, start.state, start.scene);
    const swings = largeSwingsOf(io.arm.chain, [trajectory]);
    if (swings.length > 0 && this.permit?.(swings) === false) {
      return { rule: "swing", reason: `a large swing was not approved: ${describeSwings(swings)}` };
    }
    this.#clear = false;
    estimator.lookout.leave();
    onLeg(trajectory);
    const monitor = new PathMonitor(io, trajectory, start, (changes) => estimator.tracker.glimpse(changes), push);
    return await client.follow(trajectory, signal, () => abandon?.() ?? monitor.hazard());
  }

  /** Joins a retreat to the way to a lookout or home, unless that has a large swing: a retreat must not need approval. */
  #onward(retreat: Trajectory, { state, scene }: Observation, isLast: boolean) {
    const { io: { arm }, estimator } = this.parts, risen = { ...state, joints: endOf(retreat) };
    const lookout = isLast ? undefined : estimator.lookout.choose(risen, scene);
    const way = lookout ? arm.planTo(risen, scene, lookout) : arm.planHome(risen, scene);
    if (isRefusal(way)) return undefined;
    const leg = joined(retreat, way);
    return largeSwingsOf(arm.chain, [leg], SWING_TOLERANCE).length === 0 ? { leg, isHome: !lookout } : undefined;
  }

  async #moveToClear(start: Observation, plan: (from: Observation) => Trajectory | Refusal, signal: AbortSignal) {
    for (let now = start, replans = 0;; now = await this.parts.estimator.observeOn(signal), replans++) {
      const trajectory = plan(now);
      if (isRefusal(trajectory)) return trajectory;
      const refusal = await this.follow(trajectory, now, signal);
      this.#clear ||= !refusal;
      if (!refusal || refusal.rule === "swing" || replans === REPLANS) return refusal;
    }
  }

  /** Half-shut fingers may hold something unseen. Opening them could drop it; closing them tells. */
  async #feelForObject(signal: AbortSignal): Promise<Observation> {
    const { io, estimator, hand } = this.parts, width = await hand.close(signal);
    const now = await estimator.observeOn(signal);
    if ((isShut(io.arm.spec.gripper, width) && estimator.grip.explains(width)) || now.state.grasp) return now;
    throw new Fault("gripper_closed", `The gripper holds something ${millimetres(width)} wide that is not seen`);
  }
}
