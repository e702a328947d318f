import type { ArmState, Grasp } from "../arm/plan.ts";
import { apply, fromPose, invert } from "../arm/transform.ts";
import { Fault } from "../intents/errors.ts";
import type { Id, Scene, SceneObject } from "../intents/scene.ts";
import { isShut, isWideOpen, WIDTH_TOLERANCE } from "./hand.ts";
import { extentAlong, uprightBox } from "./perception/boxes.ts";
import { Tracker } from "./perception/tracker.ts";
import type { Senses } from "./senses.ts";

/** The arm at rest and the table, at one moment. */
export interface Observation {
  readonly state: ArmState;
  readonly scene: Scene;
}

/** Puts together what the camera shows and what the hand feels. */
export class Observer {
  readonly #tracker: Tracker;
  #grasp: Grasp | undefined;
  /** The last gap between the fingers whose reason was known. There is none after a restart. */
  #explainedWidth = Infinity;

  constructor(private readonly senses: Senses, private readonly onScene: (scene: Scene) => void) {
    this.#tracker = new Tracker(senses.profile);
  }

  async observe(signal: AbortSignal): Promise<Observation> {
    const { state, views } = await this.senses.look(signal);
    const { arm } = this.senses;
    if (this.#grasp && isShut(arm.spec.gripper, state.width)) this.lose(this.#grasp.object);
    if (this.#grasp) this.#carryTo(state, this.#grasp);
    if (views.length === 0 && this.#expectsTags()) throw new Fault("perception_lost", "No tag is in sight");
    this.#tracker.see(views);

    if (!this.explains(state.width)) this.#explainHand(state);
    const { scene } = this.#tracker;
    this.onScene(scene);
    return { state: { ...state, grasp: this.#grasp }, scene };
  }

  /** Whether it is known why the fingers stand at a gap. */
  explains(width: number): boolean {
    return this.#grasp !== undefined || Math.abs(width - this.#explainedWidth) <= WIDTH_TOLERANCE;
  }

  /** The fingers stand at this gap because they were sent there, and hold nothing. */
  openedTo(width: number): void {
    if (this.#grasp) this.#tracker.letGo(this.#grasp.object);
    this.#grasp = undefined;
    this.#explainedWidth = width;
  }

  hold(grasp: Grasp): void {
    this.#grasp = grasp;
  }

  /** The fingers have shown that an object is not where it was taken to be. */
  lose(id: Id): void {
    this.#tracker.lose(id);
    this.#grasp = undefined;
  }

  #carryTo({ joints }: ArmState, grasp: Grasp): void {
    this.#tracker.hold(grasp.object, uprightBox(this.senses.arm.heldPose(joints, grasp), grasp.size));
  }

  /** The hand or a bin may hide the last tag or two. That more vanish at once means that the camera has. */
  #expectsTags(): boolean {
    const loose = this.#tracker.scene.objects.filter(({ fixed }) => !fixed);
    return loose.length === 0 || loose.filter(({ sighting }) => sighting === "seen").length > 2;
  }

  #explainHand(state: ArmState): void {
    const { arm } = this.senses, { gripper } = arm.spec, { scene } = this.#tracker;
    const between = scene.objects.find((object) => this.#isBetweenFingers(object, state));
    if (between || isShut(gripper, state.width) || isWideOpen(gripper, state.width)) this.#explainedWidth = state.width;
    if (!between || isShut(gripper, state.width)) return;
    const closing = arm.toolPose(state.joints).rotation[1];
    if (extentAlong(fromPose(between.pose), between.size, closing) < state.width - WIDTH_TOLERANCE) return;
    this.hold(arm.graspOf(state, scene, between.id));
    this.#carryTo(state, this.#grasp!);
  }

  #isBetweenFingers({ form, sighting, fixed, pose, size }: SceneObject, { joints }: ArmState): boolean {
    const { arm } = this.senses, { fingertip, advance } = arm.spec.gripper;
    const tool = apply(invert(fromPose(pose)), arm.toolPose(joints).position);
    const margin = fingertip + advance;
    return form !== "zone" && sighting === "seen" && !fixed &&
      tool.every((offset, axis) => Math.abs(offset) <= size[axis]! / 2 + margin);
  }
}
