import { jointValueAt } from "../../arm/grippers/gripper.ts";
import { ROS_TYPE } from "../rosbridge/messages.ts";
import type { DrivenGripper, GoalRequest, GripperInterface } from "./interface.ts";

function moveTo(gripper: DrivenGripper, width: number): GoalRequest {
  const command = { name: [gripper.joint], position: [jointValueAt(gripper, width)], effort: [gripper.effort] };
  return { action: gripper.action, type: ROS_TYPE.parallelGripperCommand, args: { command } };
}

/** control_msgs/ParallelGripperCommand: the stock controller on Jazzy and later. */
export const parallelGripperCommand: GripperInterface = {
  force: "sent",
  moveTo,
  close: (gripper) => moveTo(gripper, 0),
};
