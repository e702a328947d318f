import { ROS_TYPE, type TrajectoryGoal, trajectoryGoalSchema } from "../../bridge/rosbridge/messages.ts";
import type { ServoJoint } from "../controllers/joints.ts";
import { TrajectoryController } from "../controllers/trajectory_controller.ts";
import type { GoalHandle } from "../rosbridge/action.ts";
import type { Graph } from "../rosbridge/graph.ts";

export const TRAJECTORY_PLUGIN = "joint_trajectory_controller/JointTrajectoryController";

/** Serves FollowJointTrajectory for some joints. */
export function serveTrajectories(
  graph: Graph,
  name: string,
  joints: readonly ServoJoint[],
  log?: (message: string) => void,
): TrajectoryController {
  const controller = new TrajectoryController(joints, log);
  const start = (goal: TrajectoryGoal, handle: GoalHandle) => controller.start(goal, handle, graph.host.now());
  graph.serveAction(name, ROS_TYPE.followJointTrajectory, trajectoryGoalSchema, start);
  return controller;
}
