import { jointValueAt } from "../../arm/grippers/gripper.ts";
import { ROS_TYPE } from "../rosbridge/messages.ts";
import type { GripperInterface } from "./interface.ts";

/** control_msgs/ParallelGripperCommand: the stock controller on Jazzy and later. */
export const parallelGripperCommand: GripperInterface = {
  force: "sent",
  moveTo(gripper, width) {
    const command = { name: [gripper.joint], position: [jointValueAt(gripper, width)], effort: [gripper.effort] };
    return { action: gripper.action, type: ROS_TYPE.parallelGripperCommand, args: { command } };
  },
};
