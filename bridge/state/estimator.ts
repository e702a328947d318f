import { fingertipAt } from "../../arm/grippers/gripper.ts";
import type { ArmState } from "../../arm/motion/trajectory.ts";
import type { Joints } from "../../arm/spec.ts";
import { Fault } from "../../intents/errors.ts";
import { isOver, topOf } from "../../intents/geometry.ts";
import { beneath, type Scene, type SceneObject } from "../../intents/scene.ts";
import type { FramesWanted } from "../../perception/detection.ts";
import { SceneBelief } from "../../perception/tracking/belief.ts";
import { Tracker } from "../../perception/tracking/tracker.ts";
import { isShut } from "../grippers/client.ts";
import type { RawObservation, RobotIO } from "../robot_io.ts";
import type { Checkpoints } from "./checkpoints.ts";
import { GraspEstimator } from "./grasp_estimator.ts";
import { Lookout } from "./lookout.ts";
import { TableRecord } from "./table_record.ts";
import { isAtHome, unseenIn } from "./view.ts";

/** The arm at rest and the table, at one moment. */
export interface Observation {
  readonly state: ArmState;
  readonly scene: Scene;
}

/** Puts together what the camera shows and what the hand feels. */
export class StateEstimator {
  readonly belief: SceneBelief;
  readonly tracker: Tracker;
  readonly grip: GraspEstimator;
  readonly record: TableRecord;
  readonly lookout: Lookout;

  constructor(private readonly io: RobotIO, notes: Checkpoints, private readonly onScene: (scene: Scene) => void) {
    this.belief = new SceneBelief(io.profile);
    this.tracker = new Tracker(this.belief);
    this.grip = new GraspEstimator(io.arm, this.tracker, notes);
    this.record = new TableRecord(this.belief, notes);
    this.lookout = new Lookout(io);
    io.recent.beliefs = { objects: () => this.#expected(), grasp: () => this.grip.grasp, isClear: this.#isClear };
  }

  /** Whether the arm stands where it may hide objects from the camera. */
  get isViewBlocked(): boolean {
    const { arm, joints } = this.io;
    return !this.lookout.isOccupied && !this.#isClear(joints.lastHeard(arm.jointNames));
  }

  async observe(signal: AbortSignal): Promise<Observation> {
    await this.record.readEmptied();
    return this.#takeIn(await this.io.look(signal, this.#framesWanted));
  }

  /** For between the legs of one motion. */
  async observeOn(signal: AbortSignal): Promise<Observation> {
    return this.#takeIn(await this.io.lookOn(signal, this.#framesWanted));
  }

  readonly #isClear = (joints: Joints): boolean =>
    this.io.profile.perception.sees_everything || this.lookout.isClear || isAtHome(this.io.arm, joints);

  #expected(): SceneObject[] {
    const joints = this.io.armNow()?.positions;
    if (joints) this.grip.carry(joints);
    return this.belief.expected;
  }

  readonly #framesWanted: FramesWanted = (frames) => {
    const joints = this.io.armNow()?.positions;
    if (joints) this.grip.carry(joints);
    return this.tracker.framesWanted(frames, { isClear: !this.isViewBlocked });
  };

  #takeIn({ state, frames }: RawObservation): Observation {
    const { grip } = this;
    grip.carry(state.joints);
    if (grip.grasp && isShut(this.io.arm.spec.gripper, state.width, grip.grasp)) grip.lose(grip.grasp.object);
    if (frames.length === 0 && this.#expectsFrames(state)) {
      throw new Fault("perception_lost", `No ${this.io.camera.source.noun} is in sight`);
    }
    const isClear = this.#isClear(state.joints);
    this.tracker.see(frames, { isClear });

    grip.noticeSlide(state);
    if (!grip.explains(state.width)) grip.explain(state, this.record.earlier);
    this.record.complete({ isClear });
    if (!this.belief.seesEverything) this.belief.unseen.support(this.belief.scene);

    const tracked = this.#openAround(state, grip.withLean(this.belief.scene)), unseen = unseenIn(tracked, this.io);
    const scene = unseen.length === 0 ? tracked : { ...tracked, unseen };
    this.onScene(scene);
    return { state: { ...state, grasp: grip.grasp }, scene };
  }

  /** Fingers that are down in a container already must be able to rise out of it. */
  #openAround({ joints, width }: ArmState, scene: Scene): Scene {
    if (!scene.objects.some(({ unknownFill }) => unknownFill)) return scene;
    const { arm } = this.io, tool = arm.toolPose(joints).position;
    const isAround = (it: SceneObject) =>
      isOver(it, tool) && tool[2] - fingertipAt(arm.spec.gripper, width) < topOf(it);
    const objects = scene.objects.map((it) => it.unknownFill && isAround(it) ? { ...it, unknownFill: false } : it);
    return { ...scene, objects };
  }

  /** Away from home the arm may hide every object, and a bin hides those in it. Otherwise silence is the camera's. */
  #expectsFrames({ joints }: ArmState): boolean {
    const { scene } = this.belief;
    const tracked = scene.objects.filter(({ untracked }) => !untracked);
    if (tracked.length === 0) return true;
    const isInTheOpen = (object: SceneObject) =>
      object.sighting !== "held" && !beneath(scene, object).some(({ form }) => form === "container");
    return isAtHome(this.io.arm, joints) && tracked.some(isInTheOpen);
  }
}
