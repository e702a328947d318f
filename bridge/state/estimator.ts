import type { Arm } from "../../arm/arm.ts";
import { mostSlideOf, slidDown } from "../../arm/grasps/slip.ts";
import { fingertipAt } from "../../arm/grippers/gripper.ts";
import { fromPose } from "../../arm/kinematics/transform.ts";
import type { ArmState, Grasp } from "../../arm/motion/trajectory.ts";
import { Fault } from "../../intents/errors.ts";
import { bottomOf, type Box, distance, isOver, topOf } from "../../intents/geometry.ts";
import { beneath, findObject, type Id, objectOf, type Scene, type SceneObject } from "../../intents/scene.ts";
import { extentAlong, uprightBox } from "../../perception/boxes.ts";
import type { FramesWanted, Sighting } from "../../perception/detection.ts";
import type { Remembered } from "../../perception/tracking/contents.ts";
import { Tracker } from "../../perception/tracking/tracker.ts";
import { isShut, isWideOpen, WIDTH_TOLERANCE } from "../grippers/client.ts";
import { hasSteadyIds } from "../profile/profile.ts";
import type { RawObservation, RobotIO } from "../robot_io.ts";
import { type Checkpoints, lastHand, saveHand } from "./checkpoints.ts";
import { TableRecord } from "./table_record.ts";
import { isAtHome, unseenIn } from "./view.ts";

/** The arm at rest and the table, at one moment. */
export interface Observation {
  readonly state: ArmState;
  readonly scene: Scene;
}

export interface EstimatorOptions extends Checkpoints {
  readonly onScene: (scene: Scene) => void;
}

/** An object seen further than this from where the hand should have it has slid. Less may be noise. In metres. */
const SLIDE = 0.01;

/** Puts together what the camera shows and what the hand feels. */
export class StateEstimator {
  readonly record: TableRecord;
  readonly #tracker: Tracker;
  #grasp: Grasp | undefined;
  /** The last gap between the fingers whose reason was known. There is none after a restart. */
  #explainedWidth = Infinity;

  constructor(private readonly io: RobotIO, private readonly options: EstimatorOptions) {
    this.#tracker = new Tracker(io.profile);
    this.record = new TableRecord(this.#tracker, options);
  }

  confirm(object: Id, isThere: boolean): void {
    this.#tracker.confirm(object, isThere);
  }

  glimpse(sightings: readonly Sighting[]): void {
    this.#tracker.glimpse(sightings);
  }

  /** A grasp has missed its object, or has let it slip. `yaw` is the heading of the tool that took it. */
  noteFailure({ object, offset, size }: Grasp, yaw: number): void {
    this.#tracker.noteFailure(object, { yaw, height: offset.position[2] + size[2] / 2 });
  }

  /** Whether the arm stands where it may hide objects from the camera. */
  get isViewBlocked(): boolean {
    const { profile, arm, joints } = this.io;
    return !profile.perception.sees_everything && !isAtHome(arm, joints.lastHeard(arm.jointNames));
  }

  async observe(signal: AbortSignal): Promise<Observation> {
    await this.record.readEmptied();
    return this.#takeIn(await this.io.look(signal, this.#framesWanted));
  }

  /** For between the legs of one motion. */
  async observeOn(signal: AbortSignal): Promise<Observation> {
    return this.#takeIn(await this.io.lookOn(signal, this.#framesWanted));
  }

  readonly #framesWanted: FramesWanted = (views) => {
    const joints = this.io.armNow()?.positions;
    if (this.#grasp && joints) this.#tracker.hold(this.#grasp.object, this.#boxOf(this.#grasp, { joints }));
    return this.#tracker.framesWanted(views, { isClear: !this.isViewBlocked });
  };

  #takeIn({ state, views }: RawObservation): Observation {
    if (this.#grasp) this.#tracker.hold(this.#grasp.object, this.#boxOf(this.#grasp, state));
    if (this.#grasp && isShut(this.io.arm.spec.gripper, state.width)) this.lose(this.#grasp.object);
    if (views.length === 0 && this.#expectsTags(state)) throw new Fault("perception_lost", "No tag is in sight");
    const isClear = this.io.profile.perception.sees_everything || isAtHome(this.io.arm, state.joints);
    this.#tracker.see(views, { isClear });

    this.#noticeSlide(state);
    if (!this.explains(state.width)) this.#explainHand(state);
    this.record.complete({ isClear });
    this.#tracker.supportFloating();

    const tracked = this.#openAround(state, this.#tracker.scene), unseen = unseenIn(tracked, this.io);
    const scene = unseen.length === 0 ? tracked : { ...tracked, unseen };
    this.options.onScene(scene);
    return { state: { ...state, grasp: this.#grasp }, scene };
  }

  /** Fingers that are down in a container already must be able to rise out of it. */
  #openAround({ joints, width }: ArmState, scene: Scene): Scene {
    if (!scene.objects.some(({ unknownFill }) => unknownFill)) return scene;
    const { arm } = this.io, tool = arm.toolPose(joints).position;
    const isAround = (it: SceneObject) =>
      isOver(it, tool) && tool[2] - fingertipAt(arm.spec.gripper, width) < topOf(it);
    return {
      ...scene,
      objects: scene.objects.map((it) => it.unknownFill && isAround(it) ? { ...it, unknownFill: false } : it),
    };
  }

  /** Whether it is known why the fingers stand at a gap. */
  explains(width: number): boolean {
    return this.#grasp !== undefined || Math.abs(width - this.#explainedWidth) <= WIDTH_TOLERANCE;
  }

  /** Keeps a grasp for a later run. Call it before the fingers close: they finish even if this process dies. */
  note(grasp: Grasp): void {
    saveHand(this.options, { label: objectOf(this.#tracker.scene, grasp.object).label, grasp });
  }

  /** Keeps a gap for a later run. Call it before the fingers open, for the same reason. */
  noteOpening(opening: number): void {
    saveHand(this.options, { ...lastHand(this.options), opening });
  }

  hold(grasp: Grasp): void {
    this.#grasp = grasp;
  }

  /** The fingers stand at this gap because they were sent there, and hold nothing. */
  openedTo(width: number): void {
    if (this.#grasp) this.#tracker.letGo(this.#grasp.object);
    this.#grasp = undefined;
    this.#explainedWidth = width;
    saveHand(this.options, { opening: width });
  }

  /** The fingers have shown that an object is not where it was taken to be. */
  lose(id: Id): void {
    this.#tracker.lose(id);
    this.#emptyHand();
  }

  /** Whether the last look showed the object that is in the hand. */
  get seesHeld(): boolean {
    return this.#tracker.seenInHand !== undefined;
  }

  /** It is no longer known how the hand holds its object, and no later run may take that from the note. */
  distrustGrasp(): void {
    this.#explainedWidth = Infinity;
    this.#emptyHand();
  }

  /** The grip gave way and holds again. Unless the camera shows how, the load is taken to hang as low as it can. */
  noteSlide({ state, scene }: Observation): void {
    // It may have been pressed onto something in a container that was taken for empty.
    this.#tracker.knownEmpty.clear();
    if (this.seesHeld) return this.#noticeSlide(state, 0);
    const grasp = this.#grasp!, box = this.#boxOf(grasp, state);
    const under = scene.objects.filter((it) =>
      it.form === "solid" && it.id !== grasp.object && isOver(it, box.pose.position)
    );
    const room = bottomOf(box) - Math.max(scene.table.height, ...under.map(topOf));
    this.#grasp = slidDown(grasp, Math.max(0, Math.min(room, mostSlideOf(this.io.arm.spec.gripper, grasp))));
    this.note(this.#grasp);
  }

  /** An object can slide and be caught again with no change in the gap. Only the camera can tell. */
  #noticeSlide(state: ArmState, least = SLIDE): void {
    const grasp = this.#grasp, seen = this.#tracker.seenInHand;
    if (!grasp || !seen) return;
    const slide = distance(seen.pose.position, this.#boxOf(grasp, state).pose.position);
    if (slide <= least) return;
    this.#tracker.hold(grasp.object, seen);
    if (slide > Math.max(...grasp.size)) {
      // It has left the fingers, so whatever keeps them apart is unknown.
      this.#tracker.letGo(grasp.object);
      return this.distrustGrasp();
    }
    this.#grasp = this.io.arm.graspOf(state, this.#tracker.scene, grasp.object);
    this.note(this.#grasp);
  }

  #emptyHand(): void {
    this.#grasp = undefined;
    saveHand(this.options, undefined);
  }

  #boxOf(grasp: Grasp, { joints }: Pick<ArmState, "joints">): Box {
    return uprightBox(this.io.arm.heldPose(joints, grasp), grasp.size);
  }

  /** Away from home the arm may hide every tag, and a bin hides those in it. Otherwise silence is the camera's. */
  #expectsTags({ joints }: ArmState): boolean {
    const { scene } = this.#tracker;
    const loose = scene.objects.filter(({ fixed }) => !fixed);
    if (loose.length === 0) return true;
    const isInTheOpen = (object: SceneObject) =>
      object.sighting !== "held" && !beneath(scene, object).some(({ form }) => form === "container");
    return isAtHome(this.io.arm, joints) && loose.some(isInTheOpen);
  }

  /** Works out what the fingers hold, from what is seen between them or else from what they last closed on. */
  #explainHand(state: ArmState): void {
    const { gripper } = this.io.arm.spec, { width } = state;
    const seen = this.#tracker.scene.objects.filter((it) => it.form === "solid" && it.sighting === "seen" && !it.fixed);
    const between = betweenFingers(this.io.arm, state, seen);
    if (!isShut(gripper, width)) this.#grasp = between ? this.#graspOn(between, state) : this.#notedGrasp(state);
    if (this.#grasp) this.#tracker.hold(this.#grasp.object, this.#boxOf(this.#grasp, state));
    const around = between ?? (this.#grasp ? undefined : this.#recallOpening(state));
    if (around || isShut(gripper, width) || isWideOpen(gripper, width)) this.#explainedWidth = width;
  }

  /** Takes in the hidden object that an earlier connection opened the fingers around, if they still stand so. */
  #recallOpening(state: ArmState): Remembered | undefined {
    const { opening = Infinity } = lastHand(this.options);
    if (Math.abs(opening - state.width) > WIDTH_TOLERANCE) return undefined;
    const solids = this.record.earlier.filter(({ form = "solid", isLeftover }) => form === "solid" && !isLeftover);
    const object = betweenFingers(this.io.arm, state, solids);
    const isElsewhere = object && hasSteadyIds(this.io.profile) && findObject(this.#tracker.scene, object.id);
    if (!object || isElsewhere) return undefined;
    // What is in a container is recalled with the rest of its contents.
    const containers = this.#tracker.scene.objects.filter(({ form }) => form === "container");
    if (object.sighting === "seen" || !containers.some((it) => isOver(it, object.pose.position))) {
      this.#tracker.add(object);
    }
    return object;
  }

  /** None if the fingers only stand around the object. */
  #graspOn({ id, pose, size }: SceneObject, state: ArmState): Grasp | undefined {
    const { arm } = this.io, closing = arm.toolPose(state.joints).rotation[1];
    const touches = extentAlong(fromPose(pose), size, closing) >= state.width - WIDTH_TOLERANCE;
    return touches ? arm.graspOf(state, this.#tracker.scene, id) : undefined;
  }

  #notedGrasp(state: ArmState): Grasp | undefined {
    const { label, grasp } = lastHand(this.options);
    if (!label || !grasp || Math.abs(grasp.width - state.width) > WIDTH_TOLERANCE) return undefined;
    const box = this.#boxOf(grasp, state), seen = findObject(this.#tracker.scene, grasp.object);
    if (!seen) return { ...grasp, object: this.#tracker.add({ id: grasp.object, label, ...box }) };
    if (seen.label === label && isOver(box, seen.pose.position)) return grasp;
    // Where ids are steady, the object is elsewhere and the hand holds another. Where not, the id has passed on.
    if (hasSteadyIds(this.io.profile)) return undefined;
    return { ...grasp, object: this.#tracker.add({ id: "", label, ...box }) };
  }
}

/** Of some boxes, the nearest one that the fingers reach down around. */
function betweenFingers<T extends Box>(arm: Arm, { joints, width }: ArmState, boxes: readonly T[]): T | undefined {
  const tool = arm.toolPose(joints).position, fingertips = tool[2] - fingertipAt(arm.spec.gripper, width);
  return boxes.filter((box) => isOver(box, tool) && fingertips < topOf(box) && tool[2] > bottomOf(box))
    .sort((a, b) => distance(a.pose.position, tool) - distance(b.pose.position, tool))[0];
}
