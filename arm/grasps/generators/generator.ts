import type { Point } from "../../../intents/geometry.ts";
import type { SceneObject } from "../../../intents/scene.ts";
import type { Gripper } from "../../grippers/gripper.ts";
import type { Grasp } from "../../motion/trajectory.ts";

/** One way for an object to sit in a hand that comes from above. The fingers close along the tool's y axis. */
export interface ObjectGrasp extends Pick<Grasp, "width" | "wall"> {
  /**
   * The tool's headings less the object's at which it can be had, in radians. The object looks the same from each, so
   * it may be picked at one and placed at another.
   */
  readonly turns: readonly number[] | "any";
  /** From the object's centre to the tool, along the tool's heading and to the left of it, in metres. Default: none. */
  readonly offset?: Point | undefined;
  /** The best height for the tool over the object's bottom, and the greatest that still holds it, in metres. */
  readonly wanted: number;
  readonly highest: number;
}

/** One style of grasp. It looks at the object alone: neighbours, reach and earlier failures are weighed afterwards. */
export interface GraspGenerator {
  /** Failures are counted by it. */
  readonly style: string;
  /** Its grasps are less sure, and are for an object that no other style can pick where it lies. */
  readonly lastResort?: boolean;
  grasps(gripper: Gripper, object: SceneObject): ObjectGrasp[];
  /** What such an object must be like, to end "the gripper needs …" where no generator has a grasp. */
  needs?(gripper: Gripper, object: SceneObject): string | undefined;
}
