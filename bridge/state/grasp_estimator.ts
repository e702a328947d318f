import { mostSlideOf, slidDown } from "../../arm/grasps/slip.ts";
import type { ArmState, Grasp } from "../../arm/motion/trajectory.ts";
import type { Joints } from "../../arm/spec.ts";
import { bottomOf, distance, isOver, topOf } from "../../intents/geometry.ts";
import { type Id, objectOf, type Scene } from "../../intents/scene.ts";
import { SceneBelief } from "../../perception/tracking/belief.ts";
import type { Remembered } from "../../perception/tracking/contents.ts";
import { Tracker } from "../../perception/tracking/tracker.ts";
import { WIDTH_TOLERANCE } from "../grippers/client.ts";
import type { RobotIO } from "../robot_io.ts";
import { type Checkpoints, lastHand, saveHand } from "./checkpoints.ts";
import { heldBox, inferGrasp } from "./grasp_inference.ts";

/** An object seen further than this from where the hand should have it has slid. Less may be noise. In metres. */
const SLIDE = 0.01;

/** Follows what the hand holds, by what the fingers were told, what they feel and what the camera shows. */
export class GraspEstimator {
  protected readonly belief: SceneBelief;
  protected readonly tracker: Tracker;
  protected grasp: Grasp | undefined;
  /** The last gap between the fingers whose reason was known. There is none after a restart. */
  #explainedWidth = Infinity;

  constructor(protected readonly io: RobotIO, private readonly checkpoints: Checkpoints) {
    this.belief = new SceneBelief(io.profile);
    this.tracker = new Tracker(this.belief);
  }

  /** Whether it is known why the fingers stand at a gap. */
  explains(width: number): boolean {
    return this.grasp !== undefined || Math.abs(width - this.#explainedWidth) <= WIDTH_TOLERANCE;
  }

  /** Keeps a grasp for a later run. Call it before the fingers close: they finish even if this process dies. */
  note(grasp: Grasp): void {
    saveHand(this.checkpoints, { label: objectOf(this.belief.scene, grasp.object).label, grasp });
  }

  /** Keeps a gap for a later run. Call it before the fingers open, for the same reason. */
  noteOpening(opening: number): void {
    saveHand(this.checkpoints, { ...lastHand(this.checkpoints), opening });
  }

  hold(grasp: Grasp): void {
    this.grasp = grasp;
  }

  /** The fingers stand at this gap because they were sent there, and hold nothing. */
  openedTo(width: number): void {
    if (this.grasp) this.belief.letGo(this.grasp.object);
    this.grasp = undefined;
    this.#explainedWidth = width;
    saveHand(this.checkpoints, { opening: width });
  }

  /** The fingers have shown that an object is not where it was taken to be. */
  lose(id: Id): void {
    this.belief.lose(id);
    this.#emptyHand();
  }

  /** A grasp has missed its object, or has let it slip. `yaw` is the heading of the tool that took it. */
  noteFailure({ object, offset, size }: Grasp, yaw: number): void {
    this.belief.noteFailure(object, { yaw, height: offset.position[2] + size[2] / 2 });
  }

  /** Whether the last observation showed the object that is in the hand. */
  get seesHeld(): boolean {
    return this.tracker.seenInHand !== undefined;
  }

  /** It is no longer known how the hand holds its object, and no later run may take that from the note. */
  distrustGrasp(): void {
    this.#explainedWidth = Infinity;
    this.#emptyHand();
  }

  /** The grip gave way and holds again. Unless the camera shows how, the load is taken to hang as low as it can. */
  noteSlide({ state, scene }: { state: ArmState; scene: Scene }): void {
    // It may have been pressed onto something in a container that was taken for empty.
    this.belief.knownEmpty.clear();
    if (this.seesHeld) return this.noticeSlide(state, 0);
    const grasp = this.grasp!, box = heldBox(this.io.arm, grasp, state);
    const under = scene.objects.filter((it) =>
      it.form === "solid" && it.id !== grasp.object && isOver(it, box.pose.position)
    );
    const room = bottomOf(box) - Math.max(scene.table.height, ...under.map(topOf));
    this.grasp = slidDown(grasp, Math.max(0, Math.min(room, mostSlideOf(this.io.arm.spec.gripper, grasp))));
    this.note(this.grasp);
  }

  /** Moves the load along with the joints. */
  protected carry(joints: Joints): void {
    if (this.grasp) this.belief.hold(this.grasp.object, heldBox(this.io.arm, this.grasp, { joints }));
  }

  /** An object can slide and be caught again with no change in the gap. Only the camera can tell. */
  protected noticeSlide(state: ArmState, least = SLIDE): void {
    const grasp = this.grasp, seen = this.tracker.seenInHand;
    if (!grasp || !seen) return;
    const slide = distance(seen.pose.position, heldBox(this.io.arm, grasp, state).pose.position);
    if (slide <= least) return;
    this.belief.hold(grasp.object, seen);
    if (slide > Math.max(...grasp.size)) {
      // It has left the fingers, so whatever keeps them apart is unknown.
      this.belief.letGo(grasp.object);
      return this.distrustGrasp();
    }
    this.grasp = this.io.arm.graspOf(state, this.belief.scene, grasp.object);
    this.note(this.grasp);
  }

  /** Works out why the fingers stand as they do. `earlier` is the table as the last connection left it. */
  protected explainHand(state: ArmState, earlier: readonly Remembered[]): void {
    const { io: { arm }, belief, checkpoints } = this;
    const { grasp, isExplained } = inferGrasp({ arm, belief, state, last: lastHand(checkpoints), earlier });
    this.grasp = grasp;
    this.carry(state.joints);
    if (isExplained) this.#explainedWidth = state.width;
  }

  #emptyHand(): void {
    this.grasp = undefined;
    saveHand(this.checkpoints, undefined);
  }
}
