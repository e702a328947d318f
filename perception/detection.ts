import type { Transform } from "../arm/kinematics/transform.ts";
import type { Box, Vec3 } from "../intents/geometry.ts";
import type { Stated } from "./settings.ts";
import type { Votes } from "./tracking/votes.ts";

/** An object as a source gives it, unchecked. Any number may be NaN. */
export interface RawDetection {
  readonly id?: string | undefined;
  /** Its class, which `perception.labels` may rename. */
  readonly label: string;
  /** How sure the detector is of the label, on its own scale. */
  readonly score?: number | undefined;
  /** The TF frame of `pose`. Default: the base. */
  readonly frameId?: string | undefined;
  /** Of its centre, or with `onTop` of the middle of its top, with z either out or in. */
  readonly pose: Transform;
  readonly onTop?: boolean | undefined;
  /** Along its own axes, in metres. Default: the size that the profile states. */
  readonly size?: Vec3 | undefined;
  /** The source can tell that its size is not in metres. */
  readonly inOtherUnits?: boolean;
  /** From a source with `measuredForms`. What the profile states outranks it. */
  readonly measured?: Pick<Stated, "form" | "round">;
  /** Red, green and blue, from 0 to 255. */
  readonly colour?: Vec3 | undefined;
}

/** An object as an upright box in the base frame. `id` is empty where the source gives none. */
export interface Detection extends Box {
  readonly id: string;
  readonly label: string;
  readonly score?: number | undefined;
  readonly stated?: Stated | undefined;
  readonly colour?: Vec3 | undefined;
}

/** What an image of depth tells beside its objects. */
export interface DepthEvidence {
  /** Around the depth that no object explains, in the base frame. */
  readonly obstacles: readonly Box[];
  /** The ids of the believed objects that the arm or another object keeps out of sight. */
  readonly hidden: readonly string[];
  /** The ids of those whose place is seen to be empty. */
  readonly absent: readonly string[];
  /** How far off a measured side may be, in metres. */
  readonly error: number;
  /** Where the camera was, in the base frame. */
  readonly viewpoint: Vec3;
}

/** What one camera frame showed. `time` is on the robot's clock. */
export interface DetectionFrame<D = Detection> {
  readonly time: number;
  readonly detections: readonly D[];
  readonly depth?: DepthEvidence | undefined;
  /** It was only checked for changes. That will do to watch a motion, but not for a look. */
  readonly isGlimpse?: boolean | undefined;
}

/** An object as several frames show it, with the time of the last of them. */
export interface FusedDetection extends Detection {
  readonly time: number;
  readonly votes: Votes;
  /** Every id under which it was detected. */
  readonly ids: readonly string[];
  /** The boxes that were averaged. */
  readonly samples: readonly Box[];
}

/** How many frames an observation should have, judging by those that it has. */
export type FramesWanted = (frames: readonly DetectionFrame[]) => number;
