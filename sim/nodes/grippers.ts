import { jointValueAt, widthAt } from "../../arm/gripper.ts";
import {
  frankaGraspGoalSchema,
  frankaMoveGoalSchema,
  gripperCommandGoalSchema,
  type GripperCommandResult,
  parallelGripperGoalSchema,
  ROS_TYPE,
  STANDARD_NAME,
} from "../../bridge/messages.ts";
import { type GripEnding, GripperController } from "../controllers/gripper_controller.ts";
import { type Controller, holdAt } from "../controllers/joints.ts";
import type { World } from "../physics/world.ts";
import type { Ending } from "../rosbridge/action.ts";
import type { Graph } from "../rosbridge/graph.ts";
import type { GripperDriver } from "../settings.ts";
import { headerOf } from "./feed.ts";
import { serveTrajectories, TRAJECTORY_PLUGIN } from "./trajectories.ts";

export interface GripperNode {
  /** Its action, or the namespace of its actions. */
  readonly action: string;
  /** Its own topic, if the fingers are not on /joint_states. */
  readonly jointStates?: string;
  /** Its plugin in ros2_control, if it is one. */
  readonly plugin?: string;
  readonly commands?: readonly string[];
  serve(graph: Graph, world: World): Controller;
}

/** Of the gap between the fingers, in metres and seconds. */
const GAP = { goalTolerance: 0.001, stallSpeed: 0.002, stallTimeout: 0.05, usualSpeed: 0.2 };

/** Unless `allow_stalling` is set, ros2_control calls a stall an abort. */
const ENDINGS: Record<GripEnding, Ending> = { reached: "succeeded", stalled: "aborted", canceled: "canceled" };

const TRAJECTORY_ACTION = "/gripper_controller/follow_joint_trajectory";
const FRANKA = "/franka_gripper";

/** Efforts are newtons at each finger, whatever kind of joint drives them. */
export const GRIPPER_NODES: Record<GripperDriver, GripperNode> = {
  gripper_command: {
    action: STANDARD_NAME.gripperAction,
    plugin: "effort_controllers/GripperActionController",
    commands: ["effort"],
    serve: serveGripperCommand,
  },
  parallel_gripper_command: {
    action: STANDARD_NAME.gripperAction,
    plugin: "parallel_gripper_action_controller/GripperActionController",
    commands: ["position", "effort"],
    serve: serveParallelGripperCommand,
  },
  joint_trajectory: {
    action: TRAJECTORY_ACTION,
    plugin: TRAJECTORY_PLUGIN,
    serve: (graph, { gripper }) => serveTrajectories(graph, TRAJECTORY_ACTION, [gripper]),
  },
  franka: { action: FRANKA, jointStates: `${FRANKA}/joint_states`, serve: serveFranka },
};

const gapOf = ({ rig }: World): number => Math.abs(rig.gapPerUnit);
const flagsOf = (ending: GripEnding) => ({ stalled: ending === "stalled", reached_goal: ending === "reached" });

function controllerOf(world: World): GripperController {
  const { joint: { lower, upper, velocity }, maxEffort } = world.rig.drives[world.rig.armJointCount]!;
  return new GripperController(world.gripper, {
    goalTolerance: GAP.goalTolerance / gapOf(world),
    stallSpeed: GAP.stallSpeed / gapOf(world),
    stallTimeout: GAP.stallTimeout,
    lower,
    upper,
    maxSpeed: velocity || GAP.usualSpeed / gapOf(world),
    usualEffort: maxEffort,
  });
}

function serveGripperCommand(graph: Graph, world: World): Controller {
  const controller = controllerOf(world), gap = gapOf(world), joint = world.gripper;
  const resultOf = (ending: GripEnding): GripperCommandResult => ({
    position: joint.position,
    effort: Math.abs(joint.effort) / gap,
    ...flagsOf(ending),
  });
  graph.serveAction({
    name: STANDARD_NAME.gripperAction,
    type: ROS_TYPE.gripperCommand,
    schema: gripperCommandGoalSchema,
    start: ({ command: { position, max_effort } }, { end }) =>
      controller.start({ position, effort: max_effort * gap }, (ending) => end(ENDINGS[ending], resultOf(ending))),
  });
  return controller;
}

function serveParallelGripperCommand(graph: Graph, world: World): Controller {
  const controller = controllerOf(world), gap = gapOf(world);
  const resultOf = (ending: GripEnding) => {
    const { name, position, velocity, effort } = world.gripper;
    const readings = { position: [position], velocity: [velocity], effort: [Math.abs(effort) / gap] };
    return { state: { header: headerOf(world.time), name: [name], ...readings }, ...flagsOf(ending) };
  };
  graph.serveAction({
    name: STANDARD_NAME.gripperAction,
    type: ROS_TYPE.parallelGripperCommand,
    schema: parallelGripperGoalSchema,
    start({ command: { position: [position, ...more], velocity: [speed = 0], effort: [effort = 0] } }, { end }) {
      if (position === undefined || more.length > 0) return undefined;
      const command = { position, speed, effort: effort * gap };
      return controller.start(command, (ending) => end(ENDINGS[ending], resultOf(ending)));
    },
  });
  return controller;
}

function serveFranka(graph: Graph, world: World): Controller {
  const controller = controllerOf(world), gap = gapOf(world), { gripper } = world.rig.spec, joint = world.gripper;
  const outcomeOf = (ending: GripEnding, success: boolean): [Ending, unknown] => {
    if (ending === "canceled") return [ending, { success: false, error: "" }];
    // The hand stops pushing when it gives up.
    if (!success) holdAt(joint, joint.position);
    return [success ? "succeeded" : "aborted", { success, error: success ? "" : "libfranka gripper: Command failed!" }];
  };
  graph.serveAction({
    name: `${FRANKA}/move`,
    type: ROS_TYPE.frankaMove,
    schema: frankaMoveGoalSchema,
    start({ width, speed }, { end }) {
      const command = { position: jointValueAt(gripper, width), speed: speed / gap, effort: 0 };
      return controller.start(command, (ending) => end(...outcomeOf(ending, ending === "reached")));
    },
  });
  graph.serveAction({
    name: `${FRANKA}/grasp`,
    type: ROS_TYPE.frankaGrasp,
    schema: frankaGraspGoalSchema,
    start({ width, speed, force, epsilon: { inner, outer } }, { end }) {
      const command = { position: jointValueAt(gripper, 0), speed: speed / gap, effort: force * gap };
      return controller.start(command, (ending) => {
        const excess = widthAt(gripper, joint.position) - width;
        end(...outcomeOf(ending, excess >= -inner && excess <= outer));
      });
    },
  });
  return controller;
}
