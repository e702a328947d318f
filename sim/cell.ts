import { IDENTITY_PARAMETER, ROS_TYPE, STANDARD_NAME, toTime } from "../bridge/messages.ts";
import { isOver, topOf } from "../intents/geometry.ts";
import type { Controller } from "./controllers/joints.ts";
import type { TrajectoryController } from "./controllers/trajectory_controller.ts";
import { Camera } from "./nodes/camera.ts";
import { Feed } from "./nodes/feed.ts";
import { GRIPPER_NODES } from "./nodes/grippers.ts";
import { jointStateOf, linkTransformsOf } from "./nodes/robot_state.ts";
import { serveControllerManager, urStatusFeeds } from "./nodes/status.ts";
import { serveTrajectories, TRAJECTORY_PLUGIN } from "./nodes/trajectories.ts";
import { type Body, boxOf } from "./physics/body.ts";
import type { World } from "./physics/world.ts";
import { Graph } from "./rosbridge/graph.ts";
import { serveRosapi } from "./rosbridge/rosapi.ts";
import type { SessionOptions } from "./rosbridge/session.ts";
import type { CameraSettings, GripperDriver, Phase } from "./settings.ts";
import type { Stepper } from "./stepper.ts";

export interface CellOptions extends SessionOptions {
  readonly camera?: CameraSettings | undefined;
  /** The action that drives the gripper. Default: "gripper_command". */
  readonly gripperDriver?: GripperDriver | undefined;
  /** Also publishes the status topics of a Universal Robots driver. */
  readonly ur?: boolean | undefined;
}

/** Simulated seconds between messages while time passes. In lock step, only the state before a result matters. */
const PERIODS = { paced: { joints: 0.02, frames: 0.05 }, lockStep: { joints: 0.2, frames: 2 } };
/** Fingertips that are less than this above an object's top are around it, in metres. */
const AROUND = 0.005;
const BROADCASTER = "joint_state_broadcaster/JointStateBroadcaster";

/** A robot cell: the physics, with the ROS nodes that a lab would run around it. */
export class Cell {
  readonly identity: string = crypto.randomUUID();
  readonly graph: Graph;
  readonly arm: TrajectoryController;
  readonly gripper: Controller;
  readonly camera: Camera;
  /** What a profile needs to know of the gripper's driver. */
  readonly gripperNode: { readonly driver: GripperDriver; readonly action: string; readonly jointStates: string[] };

  constructor(readonly world: World, readonly stepper: Stepper, options: CellOptions) {
    const graph = this.graph = new Graph(stepper);
    const driver = options.gripperDriver ?? "gripper_command", node = GRIPPER_NODES[driver];
    const jointStates = [STANDARD_NAME.jointStates, ...node.jointStates ? [node.jointStates] : []];
    this.gripperNode = { driver, action: node.action, jointStates };
    const joints = world.joints.slice(0, world.rig.armJointCount);
    this.arm = serveTrajectories(graph, STANDARD_NAME.armAction, joints, options.log);
    this.gripper = node.serve(graph, world);
    this.camera = new Camera(graph, world, options.camera, stepper);
    stepper.controllers.push(this.arm, this.gripper);
    stepper.dwell = this.camera.dwell;
    this.#publishState(node.jointStates);
    stepper.publishers.push(this.camera, ...options.ur ? urStatusFeeds(graph, this.arm) : []);
    graph.onSubscribe = () => stepper.repeat();

    serveControllerManager(graph, [
      { name: "joint_state_broadcaster", plugin: BROADCASTER, joints: [], controller: { active: true } },
      { name: "arm_controller", plugin: TRAJECTORY_PLUGIN, joints, controller: this.arm },
      ...node.plugin
        ? [{
          name: "gripper_controller",
          plugin: node.plugin,
          commands: node.commands,
          joints: [world.gripper],
          controller: this.gripper,
        }]
        : [],
    ]);
    graph.parameters.set(IDENTITY_PARAMETER, this.identity);
    graph.parameters.set("/robot_state_publisher:robot_description", world.rig.spec.urdf);
    graph.parameters.set("/arm_controller:joints", joints.map(({ name }) => name));
    if (node.plugin) graph.parameters.set("/gripper_controller:joint", world.gripper.name);
    serveRosapi(graph);
  }

  /** The solid that the fingers stand around or hold. */
  get betweenFingers(): Body | undefined {
    const { position } = this.world.tool, fingertips = position[2] - this.world.rig.spec.gripper.fingertip;
    const around = this.world.bodies.filter((body) => {
      const box = boxOf(body);
      return body.object.form === "solid" && isOver(box, position) && fingertips < topOf(box) + AROUND;
    });
    return around.toSorted((a, b) => a.frame.position[2] - b.frame.position[2])[0];
  }

  /** The part of a pick and place that a goal for an action would be now. */
  phaseOf(action: string): Phase {
    const forArm = action === STANDARD_NAME.armAction;
    if (this.world.held !== undefined) return forArm ? "carry" : "release";
    if (this.betweenFingers) return forArm ? "retreat" : "close";
    return forArm ? "approach" : "open";
  }

  #publishState(gripperTopic: string | undefined): void {
    const { graph, world, stepper } = this, { drives, armJointCount, spec } = world.rig;
    const { joints, frames } = stepper.speed === "max" ? PERIODS.lockStep : PERIODS.paced;
    const feed = (name: string, type: string, period: number, read: () => unknown): void =>
      void stepper.publishers.push(new Feed(graph.advertise(name, type), period, read));
    const apart = gripperTopic ? [drives[armJointCount]!] : [];
    const together = drives.filter((drive) => !apart.includes(drive));

    feed(STANDARD_NAME.clock, ROS_TYPE.clock, joints, () => ({ clock: toTime(world.time) }));
    feed(STANDARD_NAME.jointStates, ROS_TYPE.jointState, joints, () => jointStateOf(world, together));
    if (gripperTopic) {
      feed(gripperTopic, ROS_TYPE.jointState, joints, () => jointStateOf(world, apart));
    }
    feed(STANDARD_NAME.tf, ROS_TYPE.tf, frames, () => ({ transforms: linkTransformsOf(world, "moving") }));
    graph.advertise(STANDARD_NAME.description, ROS_TYPE.string).latch({ data: spec.urdf }, graph);
    const transforms = [...linkTransformsOf(world, "fixed"), ...this.camera.mounts];
    graph.advertise(STANDARD_NAME.tfStatic, ROS_TYPE.tf).latch({ transforms }, graph);
  }
}
