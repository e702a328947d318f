import { jointValueAt } from "../../arm/grippers/gripper.ts";
import { ROS_TYPE, toTime } from "../rosbridge/messages.ts";
import type { GripperInterface } from "./interface.ts";

const STROKE_SECONDS = 1;

/** A joint trajectory controller on the gripper's joint. It squeezes as hard as its own settings allow. */
export const jointTrajectory: GripperInterface = {
  force: "none",
  moveTo(gripper, width) {
    const point = {
      positions: [jointValueAt(gripper, width)],
      velocities: [0],
      time_from_start: toTime(STROKE_SECONDS),
    };
    const trajectory = { joint_names: [gripper.joint], points: [point] };
    // An object keeps the fingers from their target. A controller that aborted for that would stop squeezing.
    const unchecked = [{ name: gripper.joint, position: -1, velocity: -1 }];
    const args = { trajectory, path_tolerance: unchecked, goal_tolerance: unchecked };
    return { action: gripper.action, type: ROS_TYPE.followJointTrajectory, args };
  },
};
