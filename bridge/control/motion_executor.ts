import { largeSwingsOf } from "../../arm/motion/swings.ts";
import type { Trajectory } from "../../arm/motion/trajectory.ts";
import type { Joints } from "../../arm/spec.ts";
import { Fault } from "../../intents/errors.ts";
import { isRefusal, type Refusal } from "../../intents/ports.ts";
import type { Id } from "../../intents/scene.ts";
import { describeSwings, type SwingPermit } from "../../intents/swing.ts";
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
  readonly motion: TrajectoryClient;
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
    const { io, estimator, motion, hand } = this.parts;
    let now = await estimator.observe(signal);
    motion.checkUnmoved(now.state.joints);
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
    this.parts.motion.findAt(joints);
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
    const { io, motion } = this.parts;
    return motion.startsAt(planned, state.joints) && !io.arm.recheck(planned, state, scene);
  }

  /**
   * Retreats, by `planned` if that is still free, and gets out of the camera's way unless nothing can hide from it.
   * Gives why it could not go home, if it could not.
   */
  async withdraw(signal: AbortSignal, planned?: Trajectory): Promise<Refusal | undefined> {
    const { io: { arm, profile }, estimator } = this.parts, start = await estimator.observeOn(signal);
    const retreat = (now: Observation) =>
      now === start && planned && this.stillServes(planned, now) ? planned : arm.planRetreat(now.state, now.scene);
    const blocked = await this.#moveToClear(start, retreat, signal);
    if (blocked) throw new Fault("invalid_start", `The arm cannot retreat: ${blocked.reason}`);
    // If the way home is blocked, the arm is still at rest where it is.
    const refusal = profile.perception.sees_everything ? undefined : await this.goHome(signal);
    if (refusal?.rule === "swing") throw new Fault("invalid_start", `The arm cannot go home: ${refusal.reason}`);
    return refusal;
  }

  /**
   * A leg that may end among the objects, and that was checked on the observation `start`. Gives why the arm stands
   * short of its end, if it does: the camera or `abandon` called it off, or it was not approved.
   */
  async follow(
    trajectory: Trajectory,
    start: Observation,
    signal: AbortSignal,
    abandon?: () => Refusal | undefined,
    push?: PushMonitor,
  ): Promise<Refusal | undefined> {
    const { io, estimator, motion, onLeg } = this.parts, swings = largeSwingsOf(io.arm.chain, [trajectory]);
    if (swings.length > 0 && this.permit?.(swings) === false) {
      return { rule: "swing", reason: `a large swing was not approved: ${describeSwings(swings)}` };
    }
    this.#clear = false;
    onLeg(trajectory);
    const monitor = new PathMonitor(io, trajectory, start, (changes) => estimator.tracker.glimpse(changes), push);
    return await motion.follow(trajectory, signal, () => abandon?.() ?? monitor.hazard());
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
