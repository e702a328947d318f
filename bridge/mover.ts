import { isRefusal, type Trajectory } from "../arm/plan.ts";
import { Fault } from "../intents/errors.ts";
import type { Refusal } from "../intents/ports.ts";
import type { Id } from "../intents/scene.ts";
import { describeSwings, type SwingPermit } from "../intents/swing.ts";
import { type Hand, isShut } from "./hand.ts";
import type { Motion } from "./motion.ts";
import type { Observation, Observer } from "./observer.ts";
import type { Senses } from "./senses.ts";
import { millimetres } from "./units.ts";

export interface MoverParts {
  readonly senses: Senses;
  readonly observer: Observer;
  readonly motion: Motion;
  readonly hand: Hand;
  /** Told of each trajectory as it is about to be sent. */
  readonly onLeg: (trajectory: Trajectory) => void;
}

/** Thrown in place of beginning a leg. The arm is at rest where the leg would have begun. */
class LegRefused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.reason);
  }
}

/** Takes the arm from wherever it is found to where it is clear of the table, and from there to home or an object. */
export class Mover {
  /** Whether the fingers are known to be above what stands around them. */
  #clear = false;
  #isNew = true;
  /** Without one, any swing is made. */
  permit: SwingPermit | undefined;

  constructor(private readonly parts: MoverParts) {}

  /** Makes sure that a motion may begin: the arm is where it was left, what the hand holds is known, and it is clear. */
  async prepare(signal: AbortSignal): Promise<Observation> {
    const { senses, observer, motion, hand } = this.parts;
    let now = await observer.observe(signal);
    motion.checkUnmoved(now.state.joints);
    const invalid = senses.arm.checkStart(now.state, now.scene);
    if (invalid) throw new Fault("invalid_start", `The arm cannot start from here: ${invalid.reason}`);
    if (!observer.explains(now.state.width)) now = await this.#feelForObject(signal);
    // Where a run begins, the arm may hide what it would put its load on.
    const mustSurvey = this.#isNew && !senses.profile.perception.sees_everything;
    this.#isNew = false;
    if (this.#clear || (now.state.grasp && !mustSurvey)) return now;
    if (now.state.grasp) await hand.close(signal);
    await this.withdraw(signal);
    return await observer.observeOn(signal);
  }

  /** Points down at an object from a little above it. */
  async hover(id: Id, signal: AbortSignal): Promise<Refusal | undefined> {
    const { state, scene } = await this.prepare(signal);
    return await this.#followToClear(this.parts.senses.arm.planHover(state, scene, id), signal);
  }

  async goHome(signal: AbortSignal): Promise<Refusal | undefined> {
    const { state, scene } = await this.prepare(signal);
    return await this.#followToClear(this.parts.senses.arm.planHome(state, scene), signal);
  }

  /** Retreats, by `planned` if that is still free, and gets out of the camera's way unless nothing can hide from it. */
  async withdraw(signal: AbortSignal, planned?: Trajectory): Promise<void> {
    const { senses: { arm, profile }, observer } = this.parts, { state, scene } = await observer.observeOn(signal);
    const retreat = planned && !arm.recheck(planned, state, scene) ? planned : arm.planRetreat(state, scene);
    const blocked = await this.#followToClear(retreat, signal);
    if (blocked) throw new Fault("invalid_start", `The arm cannot retreat: ${blocked.reason}`);
    // If the way home is blocked, the arm is still at rest and clear where it is.
    const refusal = profile.perception.sees_everything ? undefined : await this.goHome(signal);
    if (refusal?.rule === "swing") throw new Fault("invalid_start", `The arm cannot go home: ${refusal.reason}`);
  }

  /** A leg that may end among the objects. Gives false if `abandon` came true, and the arm stands short of its end. */
  follow(trajectory: Trajectory, signal: AbortSignal, abandon?: () => boolean): Promise<boolean> {
    const swings = this.parts.senses.arm.largeSwings([trajectory]);
    if (swings.length > 0 && this.permit?.(swings) === false) {
      throw new LegRefused({ rule: "swing", reason: `a large swing was not approved: ${describeSwings(swings)}` });
    }
    this.#clear = false;
    this.parts.onLeg(trajectory);
    return this.parts.motion.follow(trajectory, signal, abandon);
  }

  async #followToClear(plan: Trajectory | Refusal, signal: AbortSignal): Promise<Refusal | undefined> {
    if (isRefusal(plan)) return plan;
    try {
      await this.follow(plan, signal);
    } catch (error) {
      return refusalIn(error);
    }
    this.#clear = true;
    return undefined;
  }

  /** Half-shut fingers may hold something unseen. Opening them could drop it; closing them tells. */
  async #feelForObject(signal: AbortSignal): Promise<Observation> {
    const { senses, observer, hand } = this.parts, width = await hand.close(signal);
    if (isShut(senses.arm.spec.gripper, width)) return await observer.observeOn(signal);
    throw new Fault("gripper_closed", `The gripper holds something ${millimetres(width)} wide that is not seen`);
  }
}

/** Throws any other error on. */
export function refusalIn(error: unknown): Refusal {
  if (error instanceof LegRefused) return error.refusal;
  throw error;
}
