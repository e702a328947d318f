import {
  gripperCommandGoalSchema,
  type GripperCommandResult,
  ROS_TYPE,
  STANDARD_NAME,
  trajectoryGoalSchema,
} from "../bridge/messages.ts";
import { type GripEnding, GripperController } from "./controllers/gripper_controller.ts";
import { TrajectoryController } from "./controllers/trajectory_controller.ts";
import type { World } from "./physics/world.ts";
import type { Ending } from "./rosbridge/action.ts";
import type { Graph } from "./rosbridge/graph.ts";

/** Of the gap between the fingers, in metres and seconds. */
const GRIPPER = { goalTolerance: 0.001, stallSpeed: 0.002, stallTimeout: 0.05, usualSpeed: 0.2 };

/** Unless `allow_stalling` is set, ros2_control calls a stall an abort. */
const ENDINGS: Record<GripEnding, Ending> = { reached: "succeeded", stalled: "aborted", canceled: "canceled" };

export function serveArm(graph: Graph, world: World, log?: (message: string) => void): TrajectoryController {
  const controller = new TrajectoryController(world.joints.slice(0, world.rig.armJointCount), log);
  graph.serveAction({
    name: STANDARD_NAME.armAction,
    type: ROS_TYPE.followJointTrajectory,
    schema: trajectoryGoalSchema,
    start: (goal, handle) => controller.start(goal, handle, world.time),
  });
  return controller;
}

export function serveGripper(graph: Graph, { rig, gripper: joint }: World): GripperController {
  const { joint: { lower, upper, velocity }, maxEffort } = rig.drives[rig.armJointCount]!;
  const gap = Math.abs(rig.gapPerUnit);
  const controller = new GripperController(joint, {
    goalTolerance: GRIPPER.goalTolerance / gap,
    stallSpeed: GRIPPER.stallSpeed / gap,
    stallTimeout: GRIPPER.stallTimeout,
    lower,
    upper,
    maxSpeed: velocity || GRIPPER.usualSpeed / gap,
    usualEffort: maxEffort,
  });
  graph.serveAction({
    name: STANDARD_NAME.gripperAction,
    type: ROS_TYPE.gripperCommand,
    schema: gripperCommandGoalSchema,
    start: ({ command: { position, max_effort } }, handle) =>
      controller.start({ position, effort: max_effort * gap }, (ending) => {
        const result: GripperCommandResult = {
          position: joint.position,
          effort: Math.abs(joint.effort) / gap,
          stalled: ending === "stalled",
          reached_goal: ending === "reached",
        };
        handle.end(ENDINGS[ending], result);
      }),
  });
  return controller;
}
