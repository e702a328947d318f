import { IDENTITY_PARAMETER, ROS_TYPE, STANDARD_NAME, toTime } from "../bridge/messages.ts";
import { serveArm, serveGripper } from "./actions.ts";
import type { GripperController } from "./controllers/gripper_controller.ts";
import type { TrajectoryController } from "./controllers/trajectory_controller.ts";
import { Feed } from "./feed.ts";
import { detectionsOf } from "./perception.ts";
import type { World } from "./physics/world.ts";
import { jointStateOf, linkTransformsOf } from "./robot_state.ts";
import { Graph } from "./rosbridge/graph.ts";
import { serveRosapi } from "./rosbridge/rosapi.ts";
import type { SessionOptions } from "./rosbridge/session.ts";
import type { Stepper } from "./stepper.ts";

/** A robot cell: the physics, with the ROS nodes that a lab would run around it. */
export interface Cell {
  readonly identity: string;
  readonly world: World;
  readonly stepper: Stepper;
  readonly graph: Graph;
  readonly arm: TrajectoryController;
  readonly gripper: GripperController;
}

/** Simulated seconds between messages while time passes. In lock step, only the state before a result matters. */
const PERIODS = { paced: { joints: 0.02, frames: 0.05 }, lockStep: { joints: 0.2, frames: 2 } };

export function assemble(world: World, stepper: Stepper, options: SessionOptions): Cell {
  const graph = new Graph(stepper), identity = crypto.randomUUID();
  const arm = serveArm(graph, world, options.log), gripper = serveGripper(graph, world);
  stepper.controllers.push(arm, gripper);
  publishState(graph, world, stepper);
  graph.parameters.set(IDENTITY_PARAMETER, identity);
  graph.parameters.set("/robot_state_publisher:robot_description", world.rig.spec.urdf);
  serveRosapi(graph);
  stepper.settle();
  return { identity, world, stepper, graph, arm, gripper };
}

function publishState(graph: Graph, world: World, stepper: Stepper): void {
  const { joints, frames } = stepper.speed === "max" ? PERIODS.lockStep : PERIODS.paced;
  const feed = (name: string, type: string, period: number, read: () => unknown): void =>
    void stepper.publishers.push(new Feed(graph.advertise(name, type), period, read));

  feed(STANDARD_NAME.clock, ROS_TYPE.clock, joints, () => ({ clock: toTime(world.time) }));
  feed(STANDARD_NAME.jointStates, ROS_TYPE.jointState, joints, () => jointStateOf(world));
  feed(STANDARD_NAME.tf, ROS_TYPE.tf, frames, () => ({ transforms: linkTransformsOf(world, "moving") }));
  feed(STANDARD_NAME.detections, ROS_TYPE.detections, frames, () => detectionsOf(world));
  graph.advertise(STANDARD_NAME.description, ROS_TYPE.string).latch({ data: world.rig.spec.urdf }, graph);
  graph.advertise(STANDARD_NAME.tfStatic, ROS_TYPE.tf).latch({ transforms: linkTransformsOf(world, "fixed") }, graph);
  graph.onSubscribe = () => stepper.repeat();
}
