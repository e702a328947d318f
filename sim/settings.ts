/** What a simulator can be told to be. This file loads nothing heavy, so the command line may import it. */
import type { Vec3 } from "../intents/geometry.ts";
import type { Id } from "../intents/scene.ts";

/** Simulated seconds for each real one, or "max" for lock step. */
export type Speed = number | "max";

export const GRIPPER_DRIVERS = ["gripper_command", "parallel_gripper_command", "joint_trajectory", "franka"] as const;
export type GripperDriver = typeof GRIPPER_DRIVERS[number];

export const VENDOR_NAMES = ["ur", "franka", "kinova", "xarm"] as const;
export type VendorName = typeof VENDOR_NAMES[number];

export const ID_STYLES = ["steady", "none", "shuffled"] as const;

export const CAMERA_VENDORS = ["realsense", "zed", "orbbec"] as const;
export type CameraVendor = typeof CAMERA_VENDORS[number];

/** An RGB-D camera. With nothing set, it is a RealSense D435 on a stand across the table from the arm. */
export interface RgbdSettings {
  /** Whose driver gives the topics their names and encodings. The lens and the noise stay the same. */
  readonly vendor?: CameraVendor | undefined;
  /** Default: 640 by 480. */
  readonly resolution?: readonly [width: number, height: number] | undefined;
  /** Where it stands, in the base frame. */
  readonly position?: Vec3 | undefined;
  /** The point that it looks at. Default: the middle of the table's area. */
  readonly target?: Vec3 | undefined;
  /** It rides beside the hand, and not on a stand. */
  readonly wrist?: boolean | undefined;
  /** The share of the depth that is lost in random patches. Default 0.005. */
  readonly holes?: number | undefined;
  /** The driver does not align its depth, which then has the depth sensor's own frame and intrinsics. */
  readonly unaligned?: boolean | undefined;
  /** What TF has wrong: metres in the frame of the link that carries the camera, and radians about the image's rows. */
  readonly mountError?: { readonly offset?: Vec3 | undefined; readonly tilt?: number | undefined } | undefined;
  /** In lock step, the frames in each simulated second while the arm moves. Default 5. */
  readonly movingRate?: number | undefined;
  /** In lock step, the frames that it takes of a table at rest before time stands still. Default 2. */
  readonly restFrames?: number | undefined;
}

/** How perception falls short. With nothing set, it reports every object exactly, in the base frame. */
export interface CameraSettings {
  /** Publishes colour and depth images, and no poses. Of the other settings, only `unseen` then counts. */
  readonly rgbd?: RgbdSettings | undefined;
  /** Publishes each object as a tag on /tf, and nothing on /detections. */
  readonly tags?: boolean | undefined;
  /** Reports detections in the frame of a camera over the table, as tags always are. */
  readonly ownFrame?: boolean | undefined;
  /** The standard deviation on each axis of each position, in metres. Headings shake to match. */
  readonly noise?: number | undefined;
  /** How far the camera is from where TF has it, in metres. The seed gives the direction. */
  readonly bias?: number | undefined;
  /** Multiplies distances from the camera, as a wrong tag size does. */
  readonly scale?: number | undefined;
  /** The share of frames that are lost. Each object is also left out of that share of the others. */
  readonly missed?: number | undefined;
  /** Leaves out what is held, covered, under the hand or inside an unseen container. Default: true for tags. */
  readonly occlusion?: boolean | undefined;
  readonly ids?: typeof ID_STYLES[number] | undefined;
  /** Fixtures: they are never reported, and nothing moves them. */
  readonly unseen?: readonly Id[] | undefined;
  /** In lock step, sends few frames during a motion. It suits only a client whose profile says that it sees everything. */
  readonly sparse?: boolean | undefined;
  /** Objects that may be added later. Their tags follow the scene's, in this order. */
  readonly later?: readonly Id[] | undefined;
}

/** The TF frame of the tag on a scene's object number `index`, counted from 0. */
export const tagFrameOf = (index: number): string => `tag36h11:${index}`;

/** The parts of a pick and place, as the simulator tells them by the goals that it is sent. */
export const PHASES = ["open", "approach", "close", "carry", "release", "retreat"] as const;
export type Phase = typeof PHASES[number];

/** A run should still reach its goal after these. */
export const RECOVERABLE_FAULTS = [
  "empty_grasp",
  "slip",
  "block_moved",
  "block_added",
  "block_removed",
  "tower_fallen",
  "states_missed",
  "states_null",
  "states_reordered",
  "slowed",
] as const;

/** A run should end safely on these. */
export const FATAL_FAULTS = [
  "link_cut",
  "link_frozen",
  "bridge_restarted",
  "goal_late",
  "goal_rejected",
  "goal_aborted",
  "goal_lost",
  "goal_unanswered",
  "false_success",
  "arm_jogged",
  "arm_stuck",
  "perception_gone",
  "states_gone",
  "controller_inactive",
  "protective_stop",
  "cancels_lost",
] as const;

export type FaultKind = typeof RECOVERABLE_FAULTS[number] | typeof FATAL_FAULTS[number];

/** A point in an episode, in simulated time. */
export interface Moment {
  /** It is counted from when a goal of this phase arrives. Default: from now. */
  readonly phase?: Phase | undefined;
  /** How many goals of that phase to let pass first. Default 0. */
  readonly skip?: number | undefined;
  /** Simulated seconds from then. Default 0. */
  readonly delay?: number | undefined;
}

/** Something to go wrong. One that needs a tower, a held object or a goal waits for it. */
export interface PlannedFault extends Moment {
  readonly kind: FaultKind;
  /** How long a link stays down or a goal is held up, in real seconds. */
  readonly seconds?: number | undefined;
}
