import { jointValueAt } from "../../arm/grippers/gripper.ts";
import { type GripperCommandGoal, ROS_TYPE } from "../rosbridge/messages.ts";
import type { GripperInterface } from "./interface.ts";

/** control_msgs/GripperCommand: the stock controller on Humble, and most vendors' drivers. */
export const gripperCommand: GripperInterface = {
  force: "sent",
  moveTo(gripper, width) {
    // The message's comments speak of a gap, but controllers take the value of one joint.
    const command = { position: jointValueAt(gripper, width), max_effort: gripper.effort };
    return { action: gripper.action, type: ROS_TYPE.gripperCommand, args: { command } satisfies GripperCommandGoal };
  },
};
