import { jointValueAt, widthAt } from "../../arm/grippers/gripper.ts";
import {
  frankaGraspGoalSchema,
  frankaMoveGoalSchema,
  gripperCommandGoalSchema,
  type GripperCommandResult,
  parallelGripperGoalSchema,
  ROS_TYPE,
} from "../../bridge/rosbridge/messages.ts";
import { type GripEnding, GripperController } from "../controllers/gripper_controller.ts";
import { type Controller, holdAt, type ServoJoint } from "../controllers/joints.ts";
import { serveTrajectories } from "../controllers/trajectory_controller.ts";
import type { GripperNode } from "../drivers/driver.ts";
import type { World } from "../physics/world.ts";
import type { GoalStatus } from "../rosbridge/action.ts";
import type { Graph } from "../rosbridge/graph.ts";
import type { GripperDriver } from "../settings.ts";
import { headerOf } from "./publisher.ts";

/** What a gripper's node is made of. `joint` is the gripper's, as the node knows it. */
interface Parts {
  readonly graph: Graph;
  readonly world: World;
  readonly node: GripperNode;
  readonly joint: ServoJoint;
}

/** Efforts are newtons at each finger, whatever kind of joint drives them. */
const SERVERS: Record<GripperDriver, (parts: Parts) => Controller> = {
  gripper_command: serveGripperCommand,
  parallel_gripper_command: serveParallelGripperCommand,
  joint_trajectory: ({ graph, node, joint }) => serveTrajectories(graph, node.action, [joint]),
  franka: serveFranka,
};

export const serveGripper = (parts: Parts): Controller => SERVERS[parts.node.interface](parts);

/** Unless `allow_stalling` is set, ros2_control calls a stall an abort. */
const endingOf = ({ allowsStalling }: GripperNode, ending: GripEnding): GoalStatus =>
  ending === "canceled" ? ending : ending === "reached" || allowsStalling ? "succeeded" : "aborted";

const flagsOf = (ending: GripEnding) => ({ stalled: ending === "stalled", reached_goal: ending === "reached" });

function serveGripperCommand({ graph, world, node, joint }: Parts): Controller {
  const controller = new GripperController(joint, node, world.rig), { gap } = controller;
  const resultOf = (ending: GripEnding): GripperCommandResult => ({
    position: joint.position,
    effort: Math.abs(joint.effort) / gap,
    ...flagsOf(ending),
  });
  graph.serveAction(node.action, ROS_TYPE.gripperCommand, gripperCommandGoalSchema, ({ command }, { end }) => {
    const grip = { position: command.position, effort: command.max_effort * gap };
    return controller.start(grip, (ending) => end(endingOf(node, ending), resultOf(ending)));
  });
  return controller;
}

function serveParallelGripperCommand({ graph, world, node, joint }: Parts): Controller {
  const controller = new GripperController(joint, node, world.rig), { gap } = controller;
  const resultOf = (ending: GripEnding) => {
    const { name, position, velocity, effort } = joint;
    const readings = { position: [position], velocity: [velocity], effort: [Math.abs(effort) / gap] };
    return { state: { header: headerOf(world.time), name: [name], ...readings }, ...flagsOf(ending) };
  };
  graph.serveAction(node.action, ROS_TYPE.parallelGripperCommand, parallelGripperGoalSchema, (goal, { end }) => {
    const { position: [position, ...more], velocity: [speed = 0], effort: [effort = 0] } = goal.command;
    if (position === undefined || more.length > 0) return undefined;
    const command = { position, speed, effort: effort * gap };
    return controller.start(command, (ending) => end(endingOf(node, ending), resultOf(ending)));
  });
  return controller;
}

function serveFranka({ graph, world, node, joint }: Parts): Controller {
  const controller = new GripperController(joint, node, world.rig), { gap } = controller;
  const { gripper } = world.rig.spec;
  const outcomeOf = (ending: GripEnding, success: boolean): [GoalStatus, unknown] => {
    if (ending === "canceled") return [ending, { success: false, error: "" }];
    // The hand stops pushing when it gives up.
    if (!success) holdAt(joint, joint.position);
    return [success ? "succeeded" : "aborted", { success, error: success ? "" : "libfranka gripper: Command failed!" }];
  };
  graph.serveAction(`${node.action}/move`, ROS_TYPE.frankaMove, frankaMoveGoalSchema, ({ width, speed }, { end }) => {
    const command = { position: jointValueAt(gripper, width), speed: speed / gap, effort: 0 };
    return controller.start(command, (ending) => end(...outcomeOf(ending, ending === "reached")));
  });
  graph.serveAction(`${node.action}/grasp`, ROS_TYPE.frankaGrasp, frankaGraspGoalSchema, (goal, { end }) => {
    const { width, speed, force, epsilon: { inner, outer } } = goal;
    const command = { position: jointValueAt(gripper, 0), speed: speed / gap, effort: force * gap };
    return controller.start(command, (ending) => {
      const excess = widthAt(gripper, joint.position) - width;
      end(...outcomeOf(ending, excess >= -inner && excess <= outer));
    });
  });
  return controller;
}
