import { type Grasp, isRefusal, type OptionPlan, type PlacePlan, type Trajectory } from "../arm/plan.ts";
import { Fault } from "../intents/errors.ts";
import { distance, footprintsMeet } from "../intents/geometry.ts";
import { nameOf, type Option } from "../intents/option.ts";
import type { Attempt, Refusal } from "../intents/ports.ts";
import { findObject, type Id, loadOf, objectOf, type Scene } from "../intents/scene.ts";
import { type Hand, isShut } from "./hand.ts";
import type { Motion } from "./motion.ts";
import type { Observation, Observer } from "./observer.ts";
import type { Senses } from "./senses.ts";

export interface HandlerParts {
  readonly senses: Senses;
  readonly observer: Observer;
  readonly motion: Motion;
  readonly hand: Hand;
  /** Told of each trajectory as it is about to be sent. */
  readonly onLeg: (trajectory: Trajectory) => void;
}

/** An object that has moved further than this since an option was planned has made the option stale. In metres. */
const STALE_DISTANCE = 0.01;
/** Fingers that stop this much wider than the object have closed on something else, or on a corner. In metres. */
const WRONG_WIDTH = 0.01;
/** Fingers that close by less than this have not closed at all. In metres. */
const LEAST_CLOSING = 0.001;

/** How far past an object's own box it can push another, once it has slid in the fingers. In metres. */
const SHOVE_DISTANCE = 0.03;
/** More than opening fingers reach past what they let go of, in metres. */
const FINGER_ROOM = 0.06;

/** The legs of a pick and place. Each is checked on a fresh observation, and judged by what is measured after it. */
export class Handler {
  /** Whether the fingers are known to be above what stands around them. */
  #clear = false;
  #isNew = true;

  constructor(private readonly parts: HandlerParts) {}

  async execute(option: Option, planned: Scene, signal: AbortSignal): Promise<Attempt> {
    const now = await this.#prepare(signal);
    const { grasp } = now.state;
    const stale = staleness(planned, now.scene, grasp ? option.supports : [option.object, ...option.supports]);
    if (stale) return refused(stale);
    if (!grasp) return await this.#pickAndPlace(option, now, signal);
    if (grasp.object !== option.object) {
      return refused({ rule: "hand", reason: `the hand still holds ${nameOf(now.scene, grasp.object)}` });
    }
    // What was found in the hand after a restart may only be touched by the fingers, so it is grasped anew.
    const plan = this.#arm.planPlace({ ...now.state, grasp }, now.scene, option);
    if (isRefusal(plan)) return refused(plan);
    this.#clear = false;
    if (isShut(this.#arm.spec.gripper, await this.parts.hand.close(signal))) return await this.#slipped(signal);
    return await this.#place(option, now.scene, { ...plan, grasp }, signal);
  }

  /** Points down at an object from a little above it. */
  async hover(id: Id, signal: AbortSignal): Promise<Refusal | undefined> {
    const { state, scene } = await this.#prepare(signal);
    return await this.#followIf(this.#arm.planHover(state, scene, id), signal);
  }

  async goHome(signal: AbortSignal): Promise<Refusal | undefined> {
    const { state, scene } = await this.#prepare(signal);
    return await this.#followIf(this.#arm.planHome(state, scene), signal);
  }

  get #arm() {
    return this.parts.senses.arm;
  }

  /** Makes sure that a motion may begin: the arm is where it was left, what the hand holds is known, and it is clear. */
  async #prepare(signal: AbortSignal): Promise<Observation> {
    const { observer, motion } = this.parts;
    let now = await observer.observe(signal);
    motion.checkUnmoved(now.state.joints);
    const invalid = this.#arm.checkStart(now.state, now.scene);
    if (invalid) throw new Fault("invalid_start", `The arm cannot start from here: ${invalid.reason}`);
    if (!observer.explains(now.state.width)) now = await this.#feelForObject(signal);
    // Where a run begins, the arm may hide what it would put its load on.
    const mustSurvey = this.#isNew && !this.parts.senses.profile.perception.sees_everything;
    this.#isNew = false;
    if (this.#clear || (now.state.grasp && !mustSurvey)) return now;
    if (now.state.grasp) await this.parts.hand.close(signal);
    await this.#withdraw(signal);
    return await observer.observeOn(signal);
  }

  /** Half-shut fingers may hold something unseen. Opening them could drop it; closing them tells. */
  async #feelForObject(signal: AbortSignal): Promise<Observation> {
    const width = await this.parts.hand.close(signal);
    if (isShut(this.#arm.spec.gripper, width)) return await this.parts.observer.observeOn(signal);
    throw new Fault(
      "gripper_closed",
      `The gripper holds something ${(width * 1000).toFixed(0)} mm wide that is not seen`,
    );
  }

  async #pickAndPlace(option: Option, start: Observation, signal: AbortSignal): Promise<Attempt> {
    const { observer } = this.parts, { object } = option;
    const plan = loaded(start.scene, object) ?? this.#arm.planOption(start.state, start.scene, option);
    if (isRefusal(plan)) return refused(plan);
    const changed = ({ scene }: Observation) =>
      staleness(start.scene, scene, [object, ...option.supports]) ?? loaded(scene, object);

    await this.#open(plan.opening, signal);
    const opened = await observer.observeOn(signal);
    const blocked = changed(opened) ?? this.#arm.recheck(plan.approach, opened.state, opened.scene);
    if (blocked) return refused(blocked);
    await this.#follow(plan.approach, signal);

    const arrived = await observer.observeOn(signal), change = changed(arrived);
    if (change) return await this.#giveUp(refused(change), signal);
    if (!await this.#grasp(plan, signal)) {
      await this.#open(plan.opening, signal);
      return await this.#giveUp({ result: "missed" }, signal);
    }
    return await this.#place(option, start.scene, plan, signal);
  }

  /** A box says only how wide an object may be: a cone is narrower where the fingers meet it. */
  async #grasp({ grasp, opening }: OptionPlan, signal: AbortSignal): Promise<boolean> {
    const { observer, hand } = this.parts;
    observer.note(grasp);
    const width = await hand.closeFrom(opening, signal);
    if (isShut(this.#arm.spec.gripper, width)) observer.lose(grasp.object);
    else if (width <= Math.min(grasp.width + WRONG_WIDTH, opening - LEAST_CLOSING)) {
      observer.hold(grasp);
      return true;
    }
    return false;
  }

  async #place(
    option: Option,
    planned: Scene,
    earlier: PlacePlan & { grasp: Grasp },
    signal: AbortSignal,
  ): Promise<Attempt> {
    const { observer, senses } = this.parts, arm = this.#arm;
    const { state, scene } = await observer.observeOn(signal);
    if (!state.grasp) return await this.#slipped(signal);
    const stillHolds = state.grasp === earlier.grasp && !arm.recheck(earlier.carry, state, scene) &&
      !newNeighbour(planned, scene, option);
    const plan = staleness(planned, scene, option.supports) ??
      (stillHolds ? earlier : arm.planPlace({ ...state, grasp: state.grasp }, scene, option));
    if (isRefusal(plan)) return refused(plan);

    // Empty fingers must not come down on what they dropped. A lock-step simulator would not repeat such a cancel.
    const dropped = () => senses.profile.hardware && isShut(arm.spec.gripper, senses.widthNow() ?? Infinity);
    await this.#follow(plan.carry, signal, dropped);
    const lowered = await observer.observeOn(signal);
    if (!lowered.state.grasp) return await this.#slipped(signal);
    if (lowered.state.grasp !== state.grasp) {
      return refused({ rule: "stale", reason: `${nameOf(scene, option.object)} has slid in the fingers` });
    }
    const stale = staleness(planned, lowered.scene, option.supports);
    if (stale) {
      this.#checkNotShoved(option, lowered.scene);
      return refused(stale);
    }
    const blocked = newNeighbour(scene, lowered.scene, option);
    if (blocked) return refused(blocked);

    await this.#open(plan.release, signal);
    await this.#withdraw(signal, plan.retreat);
    await this.#confirmRelease(option, signal);
    return { result: "released" };
  }

  /** A target that moved and is still beside an unseen load may have been pushed by it, and would be pushed again. */
  #checkNotShoved({ object, supports }: Option, scene: Scene): void {
    const { observer } = this.parts, held = objectOf(scene, object);
    const beside = scene.objects.find((it) => supports.includes(it.id) && footprintsMeet(held, it, SHOVE_DISTANCE));
    if (observer.seesHeld || !beside) return;
    observer.distrustGrasp();
    const [load, target] = [object, beside.id].map((id) => nameOf(scene, id));
    throw new Fault("gripper_closed", `As ${load} came down, ${target} moved: it may have slid in the fingers`);
  }

  async #open(width: number, signal: AbortSignal): Promise<void> {
    await this.parts.hand.moveTo(width, signal);
    this.parts.observer.openedTo(width);
  }

  #slipped(signal: AbortSignal): Promise<Attempt> {
    return this.#giveUp({ result: "slipped" }, signal);
  }

  async #giveUp(attempt: Attempt, signal: AbortSignal): Promise<Attempt> {
    await this.#withdraw(signal);
    return attempt;
  }

  /** Retreats, and gets out of the camera's way unless nothing can be hidden from it. */
  async #withdraw(signal: AbortSignal, planned?: Trajectory): Promise<void> {
    const now = await this.parts.observer.observeOn(signal);
    const usable = planned && !this.#arm.recheck(planned, now.state, now.scene);
    await this.#retreat(now, signal, usable ? planned : undefined);
    // If the way home is blocked, the arm is still at rest and clear where it is.
    if (!this.parts.senses.profile.perception.sees_everything) await this.goHome(signal);
  }

  async #retreat({ state, scene }: Observation, signal: AbortSignal, planned?: Trajectory): Promise<void> {
    const blocked = await this.#followIf(planned ?? this.#arm.planRetreat(state, scene), signal);
    if (blocked) throw new Fault("invalid_start", `The arm cannot retreat: ${blocked.reason}`);
  }

  /** Only a container excuses an object from being seen where it was put. */
  async #confirmRelease({ object: id, supports }: Option, signal: AbortSignal): Promise<void> {
    if (this.parts.senses.profile.perception.sees_everything) return;
    const { scene } = await this.parts.observer.observeOn(signal);
    const inContainer = supports.some((support) => findObject(scene, support)?.form === "container");
    if (inContainer || findObject(scene, id)?.sighting !== "inferred") return;
    throw new Fault("perception_lost", `After it was put down, ${nameOf(scene, id)} was not seen again`);
  }

  async #followIf(plan: Trajectory | Refusal, signal: AbortSignal): Promise<Refusal | undefined> {
    if (isRefusal(plan)) return plan;
    await this.#follow(plan, signal);
    this.#clear = true;
    return undefined;
  }

  async #follow(trajectory: Trajectory, signal: AbortSignal, abandon?: () => boolean): Promise<void> {
    this.#clear = false;
    this.parts.onLeg(trajectory);
    await this.parts.motion.follow(trajectory, signal, abandon);
  }
}

const refused = (refusal: Refusal): Attempt => ({ result: "refused", refusal });

/** Refuses if one of some objects is no longer where it was when a motion was planned. */
function staleness(planned: Scene, now: Scene, ids: readonly Id[]): Refusal | undefined {
  const moved = ids.find((id) => {
    const before = findObject(planned, id), after = findObject(now, id);
    return !before || !after || distance(before.pose.position, after.pose.position) > STALE_DISTANCE;
  });
  return moved === undefined ? undefined : { rule: "stale", reason: `${nameOf(planned, moved)} has moved` };
}

/** Refuses if something has come near an option's target, where the fingers need room to open. */
function newNeighbour(planned: Scene, now: Scene, option: Option): Refusal | undefined {
  const target = { pose: option.pose, size: objectOf(now, option.object).size };
  const near = now.objects.filter((other) => other.id !== option.object && footprintsMeet(target, other, FINGER_ROOM));
  const come = near.find(({ id }) => staleness(planned, now, [id]));
  return come && { rule: "stale", reason: `${nameOf(now, come.id)} has come near the target` };
}

function loaded(scene: Scene, id: Id): Refusal | undefined {
  const blockers = loadOf(scene, id).map((load) => load.id);
  return blockers.length === 0
    ? undefined
    : { rule: "stale", reason: `${nameOf(scene, id)} carries something`, blockers };
}
