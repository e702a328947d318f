import type { Arm } from "../../arm/arm.ts";
import { mostSlideOf, slidDown } from "../../arm/grasps/slip.ts";
import { fingertipAt } from "../../arm/grippers/gripper.ts";
import { add, fromPose } from "../../arm/kinematics/transform.ts";
import type { ArmState, Grasp } from "../../arm/motion/trajectory.ts";
import type { Joints } from "../../arm/spec.ts";
import { bottomOf, type Box, distance, isOver, topOf } from "../../intents/geometry.ts";
import { hasTilted } from "../../intents/option.ts";
import {
  findObject,
  type Id,
  isOverOpening,
  objectOf,
  type Scene,
  type SceneObject,
  WALL,
} from "../../intents/scene.ts";
import { extentAlong, uprightBox } from "../../perception/boxes.ts";
import type { Remembered } from "../../perception/tracking/contents.ts";
import { Tracker } from "../../perception/tracking/tracker.ts";
import { isShut, isWideOpen, WIDTH_TOLERANCE } from "../grippers/client.ts";
import { type Checkpoints, lastHand, saveHand } from "./checkpoints.ts";
import { Handles } from "./handles.ts";

/** An object seen further than this from where the hand should have it has slid. Less may be noise. In metres. */
const SLIDE = 0.01;

/** Follows what the hand holds, by what the fingers were told, what they feel and what the camera shows. */
export class GraspEstimator {
  grasp: Grasp | undefined;
  readonly handles = new Handles();
  /** That of the grasp which the last option was to pick its object with. */
  lastStyle: string | undefined;
  /** The last gap between the fingers whose reason was known. There is none after a restart. */
  #explainedWidth = Infinity;
  /** The box of the load before it first slid. */
  #asGrasped: Pick<Box, "size"> | undefined;

  constructor(private readonly arm: Arm, private readonly tracker: Tracker, private readonly notes: Checkpoints) {}

  /** Whether a standing load has been seen to lean in the fingers. Its box does not tell where its foot is then. */
  get isTilted(): boolean {
    return this.grasp !== undefined && hasTilted(this.#asGrasped ?? this.grasp, this.grasp);
  }

  /** A scene that tells of a load that leans. */
  withLean(scene: Scene): Scene {
    if (!this.isTilted) return scene;
    return { ...scene, objects: scene.objects.map((it) => it.sighting === "held" ? { ...it, leans: true } : it) };
  }

  /** Whether it is known why the fingers stand at a gap. */
  explains(width: number): boolean {
    return this.grasp !== undefined || Math.abs(width - this.#explainedWidth) <= WIDTH_TOLERANCE;
  }

  /** Keeps a grasp for a later run. Call it before the fingers close: they finish even if this process dies. */
  note(grasp: Grasp): void {
    saveHand(this.notes, { label: objectOf(this.tracker.belief.scene, grasp.object).label, grasp });
  }

  /** Keeps a gap for a later run. Call it before the fingers open, for the same reason. */
  noteOpening(opening: number): void {
    saveHand(this.notes, { ...lastHand(this.notes), opening });
  }

  /** The fingers stand at this gap because they were sent there, and hold nothing. */
  openedTo(width: number): void {
    if (this.grasp) this.tracker.belief.letGo(this.grasp.object);
    this.grasp = this.#asGrasped = undefined;
    this.#explainedWidth = width;
    saveHand(this.notes, { opening: width });
  }

  /** The fingers have shown that an object is not where it was taken to be. */
  lose(id: Id): void {
    this.tracker.belief.lose(id);
    this.#emptyHand();
  }

  /** It is no longer known how the hand holds its object, and no later run may take that from the note. */
  distrust(): void {
    this.#explainedWidth = Infinity;
    this.#emptyHand();
  }

  /** The grip gave way and holds again. Unless the camera shows how, the load is taken to hang as low as it can. */
  noteSlide({ state, scene }: { state: ArmState; scene: Scene }): void {
    // It may have been pressed onto something in a container that was taken for empty.
    this.tracker.belief.knownEmpty.clear();
    if (this.tracker.seenInHand) return this.noticeSlide(state, 0);
    const grasp = this.grasp!, box = heldBox(this.arm, grasp, state);
    const solids = scene.objects.filter(({ form, id }) => form === "solid" && id !== grasp.object);
    const under = solids.filter((it) => isOver(it, box.pose.position));
    const room = bottomOf(box) - Math.max(scene.table.height, ...under.map(topOf));
    this.grasp = slidDown(grasp, Math.max(0, Math.min(room, mostSlideOf(this.arm.spec.gripper, grasp))));
    this.note(this.grasp);
  }

  /** Moves the load along with the joints. */
  carry(joints: Joints): void {
    if (this.grasp) this.tracker.belief.hold(this.grasp.object, heldBox(this.arm, this.grasp, { joints }));
  }

  /** An object can slide and be caught again with no change in the gap. Only the camera can tell. */
  noticeSlide(state: ArmState, least = SLIDE): void {
    const grasp = this.grasp, seen = this.tracker.seenInHand;
    if (!grasp || !seen) return;
    const slide = distance(seen.pose.position, heldBox(this.arm, grasp, state).pose.position);
    // A load that turns about its own centre shows it only by its box. One that merely droops lies down again by itself.
    const [length, height] = [Math.max(...grasp.size), grasp.size[2]];
    const hasTurned = seen.size[2] - height > Math.max(2 * SLIDE, (length - height) / 2);
    if (slide <= least && !hasTurned) return;
    this.tracker.belief.hold(grasp.object, seen);
    if (slide > Math.max(...grasp.size)) {
      // It has left the fingers, so whatever keeps them apart is unknown.
      this.tracker.belief.letGo(grasp.object);
      return this.distrust();
    }
    this.#asGrasped ??= grasp;
    const wall = grasp.wall && { ...grasp.wall, play: 0 };
    this.grasp = { ...this.arm.graspOf(state, this.tracker.belief.scene, grasp.object), ...wall && { wall } };
    this.note(this.grasp);
  }

  /**
   * Works out why the fingers stand as they do, as after a restart: by what is seen between them, or else by what they
   * last closed on. `earlier` is the table as the last connection left it.
   */
  explain(state: ArmState, earlier: readonly Remembered[]): void {
    const { arm, tracker: { belief } } = this, { gripper } = arm.spec, { width } = state;
    const seen = belief.scene.objects.filter((it) => it.form === "solid" && it.sighting === "seen" && !it.fixed);
    const between = betweenFingers(arm, state, seen), isEmpty = isShut(gripper, width, lastHand(this.notes).grasp);
    this.grasp = isEmpty ? undefined : between ? this.#graspOn(between, state) : this.#notedGrasp(state);
    const around = between ?? (this.grasp ? undefined : this.#recallOpening(state, earlier));
    this.carry(state.joints);
    // Fingers that seem shut may be pinching a thin wall, of which this connection has no note.
    const isOnWall = belief.scene.objects.some((it) => it.sighting === "seen" && straddlesWall(arm, state, it));
    if (around || (isEmpty && !isOnWall) || isWideOpen(gripper, width)) this.#explainedWidth = width;
  }

  /** Takes in the hidden object that an earlier connection opened the fingers around, if they still stand so. */
  #recallOpening(state: ArmState, earlier: readonly Remembered[]): Remembered | undefined {
    const { belief } = this.tracker, { opening = Infinity } = lastHand(this.notes);
    if (Math.abs(opening - state.width) > WIDTH_TOLERANCE) return undefined;
    const solids = earlier.filter(({ form = "solid", isLeftover }) => form === "solid" && !isLeftover);
    const object = betweenFingers(this.arm, state, solids);
    const isElsewhere = object && belief.source.steadyIds && findObject(belief.scene, object.id);
    if (!object || isElsewhere) return undefined;
    // What is in a container is recalled with the rest of its contents.
    const containers = belief.scene.objects.filter(({ form }) => form === "container");
    if (object.sighting === "seen" || !containers.some((it) => isOver(it, object.pose.position))) belief.add(object);
    return object;
  }

  /** None if the fingers only stand around the object. */
  #graspOn({ id, pose, size }: SceneObject, state: ArmState): Grasp | undefined {
    const closing = this.arm.toolPose(state.joints).rotation[1];
    const touches = extentAlong(fromPose(pose), size, closing) >= state.width - WIDTH_TOLERANCE;
    return touches ? this.arm.graspOf(state, this.tracker.belief.scene, id) : undefined;
  }

  #notedGrasp(state: ArmState): Grasp | undefined {
    const { belief } = this.tracker, { label, grasp } = lastHand(this.notes);
    // A wall is noted at a guessed thickness until the fingers have closed on it.
    const tolerance = grasp?.wall ? WALL : WIDTH_TOLERANCE;
    if (!label || !grasp || Math.abs(grasp.width - state.width) > tolerance) return undefined;
    const box = heldBox(this.arm, grasp, state), seen = findObject(belief.scene, grasp.object);
    if (!seen) return { ...grasp, object: belief.add({ id: grasp.object, label, ...box }) };
    if (seen.label === label && isOver(box, seen.pose.position)) return grasp;
    // Where ids are steady, the object is elsewhere and the hand holds another. Where not, the id has passed on.
    return belief.source.steadyIds ? undefined : { ...grasp, object: belief.add({ id: "", label, ...box }) };
  }

  #emptyHand(): void {
    this.grasp = this.#asGrasped = undefined;
    saveHand(this.notes, undefined);
  }
}

function heldBox(arm: Arm, grasp: Grasp, { joints }: Pick<ArmState, "joints">): Box {
  return uprightBox(arm.heldPose(joints, grasp), grasp.size);
}

function straddlesWall(arm: Arm, state: ArmState, object: SceneObject): boolean {
  if (object.form !== "container" || object.fixed) return false;
  const tool = arm.toolPose(state.joints).position;
  const outline = { ...object, size: add(object.size, [WALL, WALL, 0]) };
  return betweenFingers(arm, state, [outline]) !== undefined && !isOverOpening(object, tool, WALL);
}

/** Of some boxes, the nearest one that the fingers reach down around. */
function betweenFingers<T extends Box>(arm: Arm, { joints, width }: ArmState, boxes: readonly T[]): T | undefined {
  const tool = arm.toolPose(joints).position, fingertips = tool[2] - fingertipAt(arm.spec.gripper, width);
  return boxes.filter((box) => isOver(box, tool) && fingertips < topOf(box) && tool[2] > bottomOf(box))
    .sort((a, b) => distance(a.pose.position, tool) - distance(b.pose.position, tool))[0];
}
