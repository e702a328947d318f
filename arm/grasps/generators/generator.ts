import type { SceneObject } from "../../../intents/scene.ts";
import type { Gripper } from "../../grippers/gripper.ts";

/** A grasp from above, in the object's own frame. */
export interface ObjectGrasp {
  /** The tool's heading less the object's, in radians. The fingers close along the tool's y axis. */
  readonly turn: number;
  /** Of the object between the fingers, in metres. */
  readonly width: number;
  /** The best height for the tool over the object's bottom, and the greatest that still holds it, in metres. */
  readonly wanted: number;
  readonly highest: number;
}

/** One style of grasp. It looks at the object alone: neighbours, reach and earlier failures are weighed afterwards. */
export interface GraspGenerator {
  grasps(gripper: Gripper, object: SceneObject): ObjectGrasp[];
  /** What an object must be like, to end "the gripper needs …" where no generator has a grasp. */
  needs(gripper: Gripper): string;
}
