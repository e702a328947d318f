import { maxWidthOf } from "../../arm/grippers/gripper.ts";
import { type FrankaGraspGoal, type FrankaMoveGoal, ROS_TYPE } from "../rosbridge/messages.ts";
import type { GripperInterface } from "./interface.ts";

/** In m/s. */
const SPEED = 0.05;

/** The Franka hand's own `move` and `grasp`. The profile's action is their namespace, such as `/franka_gripper`. */
export const franka: GripperInterface = {
  force: "applied",

  moveTo({ action }, width) {
    const args: FrankaMoveGoal = { width, speed: SPEED };
    return { action: `${action}/move`, type: ROS_TYPE.frankaMove, args };
  },

  close(gripper) {
    // The hand gives up a grasp that ends outside epsilon, and an object's box tells its width only roughly.
    const epsilon = { inner: 0, outer: maxWidthOf(gripper) };
    const args: FrankaGraspGoal = { width: 0, speed: SPEED, force: gripper.effort, epsilon };
    return { action: `${gripper.action}/grasp`, type: ROS_TYPE.frankaGrasp, args };
  },
};
