import type { Profile } from "../bridge/profile/profile.ts";
import type { Box } from "../intents/geometry.ts";
import type { Votes } from "./tracking/votes.ts";

/** An object in one camera frame, in the base frame. `id` is empty where the source gives none. */
export interface Detection extends Box {
  readonly id: string;
  readonly label: string;
  readonly score?: number | undefined;
  readonly stated?: Stated | undefined;
}

/** One camera frame. `time` is on the robot's clock. */
export interface View {
  readonly time: number;
  readonly detections: readonly Detection[];
}

/** How many frames a look should have, judging by those that it has. */
export type FramesWanted = (views: readonly View[]) => number;

/** An object as all the frames of one look show it, with the time of the last of them. */
export interface Sighting extends TimedDetection {
  readonly votes: Votes;
  /** Every id under which it was detected. */
  readonly ids: readonly string[];
  /** The detections that were averaged. */
  readonly samples: readonly TimedDetection[];
}

/** `time` is on the robot's clock. */
export interface TimedDetection extends Detection {
  readonly time: number;
}

/** What the profile states of an object. */
export type Stated = Profile["perception"]["labels"][string];
