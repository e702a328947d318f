import type { Pose } from "./geometry.ts";

/** One part of an option's motion. The arm plans it, checks it against a fresh look, and ends it at rest. */
export type Stage =
  /** Grasps the option's object. It is passed over if the hand holds that object already. */
  | { readonly type: "pick" }
  /** Brings the fingertips to a pose, pointing down. Neither they nor their load may touch anything. */
  | { readonly type: "move"; readonly to: Pose }
  /** Sets the object down at the option's pose, lets go, and retreats. */
  | { readonly type: "place" }
  /** Slides the object to the option's pose with shut fingers. It comes last, in an option that picks nothing. */
  | { readonly type: "push" };

/** The stages of an option that gives none. */
export const PICK_AND_PLACE: readonly Stage[] = [{ type: "pick" }, { type: "place" }];
