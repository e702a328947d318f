import { add, compose, invert, yawOf } from "../../arm/kinematics/transform.ts";
import { endOf } from "../../arm/motion/spline.ts";
import { type Grasp, isRefusal, type OptionPlan, type PlacePlan } from "../../arm/motion/trajectory.ts";
import type { Joints } from "../../arm/spec.ts";
import { Fault } from "../../intents/errors.ts";
import { distance, footprintsMeet } from "../../intents/geometry.ts";
import { nameOf, type Option } from "../../intents/option.ts";
import type { Attempt, Refusal } from "../../intents/ports.ts";
import { containerOf, findObject, type Id, objectOf, type Scene, type SceneObject } from "../../intents/scene.ts";
import { UNSEEN_LABEL } from "../../perception/tracking/unseen.ts";
import { type GripperClient, isShut, WIDTH_TOLERANCE } from "../grippers/client.ts";
import type { RobotIO } from "../robot_io.ts";
import { OcclusionMonitor } from "../safety/occlusion_monitor.ts";
import type { Observation, StateEstimator } from "../state/estimator.ts";
import type { MotionExecutor } from "./motion_executor.ts";
import { loaded, newNeighbour, staleness, vanished } from "./staleness.ts";

export interface PickPlaceParts {
  readonly io: RobotIO;
  readonly estimator: StateEstimator;
  readonly motions: MotionExecutor;
  readonly hand: GripperClient;
}

/** Fingers that stop this much wider than the object have closed on something else, or on a corner. In metres. */
const WRONG_WIDTH = 0.01;
/** Fingers that close by less than this have not closed at all. In metres. */
const LEAST_CLOSING = 0.001;
/** A tool that ends further than this from its goal holds its object otherwise than was planned. In metres. */
const OFF_GOAL = 0.001;
/** How far past an object's own box it can push another, once it has slid in the fingers. In metres. */
const SHOVE_DISTANCE = 0.03;

/** The legs of a pick and place. Each is checked on a fresh observation, and judged by what is measured after it. */
export class PickPlaceExecutor {
  /** The legs that were called off for what went out of sight, since an object was last let go. */
  readonly #lostSight = new Set<"approach" | "carry">();

  constructor(private readonly parts: PickPlaceParts) {}

  async execute(option: Option, planned: Scene, signal: AbortSignal): Promise<Attempt> {
    const now = await this.parts.motions.prepare(signal);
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
    if (isShut(this.#arm.spec.gripper, await this.parts.hand.close(signal))) return await this.#slipped(signal);
    return await this.#place(option, now.scene, { ...plan, grasp }, signal);
  }

  get #arm() {
    return this.parts.io.arm;
  }

  async #pickAndPlace(option: Option, start: Observation, signal: AbortSignal): Promise<Attempt> {
    const { estimator, motions } = this.parts, { object } = option;
    const plan = loaded(start.scene, object) ?? this.#arm.planOption(start.state, start.scene, option);
    if (isRefusal(plan)) return refused(plan);
    const changed = ({ scene }: Observation) =>
      staleness(start.scene, scene, [object, ...option.supports]) ?? loaded(scene, object);

    await this.#open(plan.opening, signal);
    const opened = await estimator.observeOn(signal);
    const blocked = changed(opened) ??
      (estimator.isViewBlocked ? undefined : vanished(opened.scene, [object, ...option.supports])) ??
      this.#arm.recheck(plan.approach, opened.state, opened.scene);
    if (blocked) return refused(blocked);
    const stoppedShort = await motions.follow(
      plan.approach,
      opened,
      signal,
      this.#watch("approach", opened.scene, option.supports),
    );
    if (stoppedShort) return await this.#giveUp(refused(stoppedShort), signal);
    const arrived = await estimator.observeOn(signal), change = changed(arrived);
    if (change) return await this.#giveUp(refused(change), signal);

    const holds = await this.#grasp({ ...plan, grasp: this.#graspFrom(arrived.state.joints, plan) }, signal);
    if (!holds) await this.#open(plan.opening, signal);
    // An arm that has sagged under its goal here will do so at the place too.
    const heightAt = (joints: Joints) => this.#arm.toolPose(joints).position[2];
    const sag = heightAt(endOf(plan.approach)) - heightAt(arrived.state.joints);
    const pose = { ...option.pose, position: add(option.pose.position, [0, 0, sag > OFF_GOAL ? sag : 0]) };
    const attempt = holds
      ? await this.#place({ ...option, pose }, start.scene, plan, signal)
      : await this.#giveUp({ result: "missed" }, signal);
    if (attempt.result === "missed" || attempt.result === "slipped") {
      estimator.noteFailure(plan.grasp, yawOf(this.#arm.toolPose(endOf(plan.approach))));
    }
    return attempt;
  }

  /** How the object will sit in a hand that stands off its goal. The fingers centre it and turn it as they close. */
  #graspFrom(joints: Joints, { approach, grasp }: OptionPlan): Grasp {
    const object = this.#arm.heldPose(endOf(approach), grasp);
    const [x, , z] = compose(invert(this.#arm.toolPose(joints)), object).position;
    const position = [x, grasp.offset.position[1], z] as const;
    if (distance(position, grasp.offset.position) <= OFF_GOAL) return grasp;
    return { ...grasp, offset: { ...grasp.offset, position } };
  }

  /** A box says only how wide an object may be: a cone is narrower where the fingers meet it. */
  async #grasp({ grasp, opening }: OptionPlan, signal: AbortSignal): Promise<boolean> {
    const { estimator, hand } = this.parts;
    estimator.note(grasp);
    const width = await hand.closeOnObject(signal);
    if (isShut(this.#arm.spec.gripper, width)) estimator.lose(grasp.object);
    else if (width <= Math.min(grasp.width + WRONG_WIDTH, opening - LEAST_CLOSING)) {
      estimator.hold(grasp);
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
    const { estimator, io, motions, hand } = this.parts, arm = this.#arm;
    const lifting = await estimator.observeOn(signal), { state, scene } = lifting;
    if (!state.grasp) return await this.#slipped(signal);
    const stillHolds = state.grasp === earlier.grasp && motions.stillServes(earlier.carry, lifting) &&
      !newNeighbour(planned, scene, option);
    const plan = staleness(planned, scene, option.supports) ??
      (stillHolds ? earlier : arm.planPlace({ ...state, grasp: state.grasp }, scene, option));
    if (isRefusal(plan)) return refused(plan);

    // The fingers must not come down on what they dropped, nor press down a load that hangs lower than it did.
    const gaveWay = { rule: "stale", reason: `${nameOf(scene, option.object)} has slid in the fingers` };
    const hasGivenWay = () => Math.abs((io.widthNow() ?? state.width) - state.width) > WIDTH_TOLERANCE;
    const others = planned.objects.filter(({ id }) => id !== option.object);
    const watch = this.#watch("carry", { ...planned, objects: others }, option.supports);
    const stoppedShort = await motions.follow(plan.carry, lifting, signal, () => hasGivenWay() ? gaveWay : watch());
    if (stoppedShort === gaveWay) await hand.close(signal);
    const lowered = await estimator.observeOn(signal);
    if (!lowered.state.grasp) return await this.#slipped(signal);
    if (stoppedShort === gaveWay) estimator.noteSlide(lowered);
    const slid = lowered.state.grasp === state.grasp ? undefined : gaveWay;
    const stale = stoppedShort || slid ? undefined : staleness(planned, lowered.scene, option.supports);
    if (stale) this.#checkNotShoved(option, lowered.scene);
    const refusal = stoppedShort ?? slid ?? stale ?? newNeighbour(scene, lowered.scene, option);
    if (refusal) {
      // The next plan must not rest on what the arm hides from here, nor begin down in a container.
      const isInDoubt = ({ id, label, sighting, form }: SceneObject) =>
        label === UNSEEN_LABEL ||
        (option.supports.includes(id) && (sighting === "inferred" || (form === "container" && refusal === gaveWay)));
      const mustLook = refusal.rule === "observation_age" || lowered.scene.objects.some(isInDoubt);
      return mustLook ? await this.#giveUp(refused(refusal), signal) : refused(refusal);
    }

    await this.#open(plan.release, signal);
    this.#lostSight.clear();
    await this.#confirmRelease(option, await motions.withdraw(signal, plan.retreat), signal);
    return { result: "released" };
  }

  #watch(leg: "approach" | "carry", scene: Scene, supports: readonly Id[]): () => Refusal | undefined {
    const watch = new OcclusionMonitor(this.parts.io, scene, supports, this.#lostSight.has(leg));
    return () => {
      const refusal = watch.lost();
      if (refusal) this.#lostSight.add(leg).add("carry");
      return refusal;
    };
  }

  /** A target that moved and is still beside an unseen load may have been pushed by it, and would be pushed again. */
  #checkNotShoved({ object, supports }: Option, scene: Scene): void {
    const { estimator } = this.parts, held = objectOf(scene, object);
    const beside = scene.objects.find((it) => supports.includes(it.id) && footprintsMeet(held, it, SHOVE_DISTANCE));
    if (estimator.seesHeld || !beside) return;
    estimator.distrustGrasp();
    const [load, target] = [object, beside.id].map((id) => nameOf(scene, id));
    throw new Fault("gripper_closed", `As ${load} came down, ${target} moved: it may have slid in the fingers`);
  }

  async #open(width: number, signal: AbortSignal): Promise<void> {
    this.parts.estimator.noteOpening(width);
    await this.parts.hand.moveTo(width, signal);
    this.parts.estimator.openedTo(width);
  }

  #slipped(signal: AbortSignal): Promise<Attempt> {
    return this.#giveUp({ result: "slipped" }, signal);
  }

  async #giveUp(attempt: Attempt, signal: AbortSignal): Promise<Attempt> {
    await this.parts.motions.withdraw(signal);
    return attempt;
  }

  /** Only a container excuses an object from being seen where it was put. */
  async #confirmRelease({ object: id }: Option, notHome: Refusal | undefined, signal: AbortSignal): Promise<void> {
    if (this.parts.io.profile.perception.sees_everything) return;
    const { scene } = await this.parts.estimator.observeOn(signal);
    const object = findObject(scene, id);
    if (object?.sighting !== "inferred" || containerOf(scene, object)) return;
    if (notHome) {
      throw new Fault("invalid_start", `The arm hides ${nameOf(scene, id)}, and cannot go home: ${notHome.reason}`);
    }
    throw new Fault("perception_lost", `After it was put down, ${nameOf(scene, id)} was not seen again`);
  }
}

const refused = (refusal: Refusal): Attempt => ({ result: "refused", refusal });
