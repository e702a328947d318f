import { parseUrdf, type Urdf } from "../arm/urdf/urdf.ts";
import { IDENTITY_PARAMETER, ROS_TYPE, STANDARD_NAME, toTime } from "../bridge/rosbridge/messages.ts";
import { isOver, topOf } from "../intents/geometry.ts";
import type { SkillAction } from "../intents/input/skills_file.ts";
import { PolledFingers, sticking, wrapped } from "./controllers/interfaces.ts";
import type { Controller, ServoJoint } from "./controllers/joints.ts";
import { serveTrajectories, TRAJECTORY_PLUGIN } from "./controllers/trajectory_controller.ts";
import type { TrajectoryController } from "./controllers/trajectory_controller.ts";
import type { DeviceRules } from "./devices/rules.ts";
import type { ArmNode, Driver } from "./drivers/driver.ts";
import { VENDORS } from "./drivers/mod.ts";
import { plainDriver } from "./drivers/plain.ts";
import type { CameraNode, CameraNodeClass } from "./nodes/camera.ts";
import { DevicesNode } from "./nodes/devices.ts";
import { serveGripper } from "./nodes/grippers.ts";
import { jointStatePublishers, LOCK_STEP_PERIOD } from "./nodes/joint_states.ts";
import { linkTransformsOf, PeriodicPublisher } from "./nodes/publisher.ts";
import { turnsWhilePushing } from "./nodes/pushing.ts";
import { serveControllerManager, urStatusFeeds } from "./nodes/status.ts";
import { type Body, boxOf } from "./physics/body.ts";
import type { World } from "./physics/world.ts";
import { Graph } from "./rosbridge/graph.ts";
import { serveRosapi } from "./rosbridge/rosapi.ts";
import type { ClientSessionOptions } from "./rosbridge/session.ts";
import type { CameraSettings, GripperDriver, Phase, VendorName } from "./settings.ts";
import type { Stepper } from "./stepper.ts";

export interface CellOptions extends ClientSessionOptions {
  readonly camera?: CameraSettings | undefined;
  /** A maker's stock driver, in place of the plain one that the next two options vary. */
  readonly driver?: VendorName | undefined;
  /** The action that drives the gripper. Default: "gripper_command". */
  readonly gripperDriver?: GripperDriver | undefined;
  /** Also publishes the status topics of a Universal Robots driver. */
  readonly ur?: boolean | undefined;
  /** The URDF to publish. It must have the joints that the simulated arm drives. Default: that arm's own. */
  readonly description?: string | undefined;
  /** With them it serves a lab's skills, and reports facts. */
  readonly devices?: DeviceRules<SkillAction> | undefined;
}

/** Simulated seconds between messages while time passes. */
const PERIODS = { paced: { clock: 0.02, frames: 0.05 }, lockStep: { clock: LOCK_STEP_PERIOD, frames: 2 } };
/** Fingertips that are less than this above an object's top are around it, in metres. */
const AROUND = 0.005;
const BROADCASTER = "joint_state_broadcaster/JointStateBroadcaster";

const actionOf = (controller: string): string => `/${controller}/follow_joint_trajectory`;

export function driverOf({ driver, blocking, gripperDriver, ur }: CellOptions, jointCount: number): Driver {
  return driver ? VENDORS[driver].driver({ jointCount, onHumble: blocking === true }) : plainDriver(gripperDriver, ur);
}

/** A robot cell: the physics, with the ROS nodes that a lab would run around it. */
export class Cell {
  readonly identity: string = crypto.randomUUID();
  readonly graph: Graph;
  readonly driver: Driver;
  readonly armAction: string;
  readonly arm: TrajectoryController;
  readonly gripper: Controller;
  readonly camera: CameraNode;
  readonly devices: DevicesNode | undefined;
  /** What a profile needs to know of the gripper's driver. */
  readonly gripperNode: { readonly driver: GripperDriver; readonly action: string; readonly jointStates: string[] };

  constructor(readonly world: World, readonly stepper: Stepper, options: CellOptions, Camera: CameraNodeClass) {
    const graph = this.graph = new Graph(stepper), { armJointCount: jointCount, spec } = world.rig;
    const driver = this.driver = driverOf(options, jointCount);
    const node = driver.gripper, { widths } = spec.gripper, { description: text = spec.urdf } = options;
    const jointStates = [...new Set(driver.states.map(({ name }) => name))];
    this.gripperNode = { driver: node.interface, action: node.action, jointStates };

    const polled = node.reading && new PolledFingers(world.gripper, node.reading, [widths.at(-1)![0], widths[0]![0]]);
    const armJoints = armJointsOf(world, driver.arm), fingers = polled?.joint ?? world.gripper;
    this.armAction = actionOf(driver.arm.controller);
    this.arm = serveTrajectories(graph, this.armAction, armJoints, options.log);
    this.gripper = serveGripper({ graph, world, node, joint: node.controller ? fingers : world.gripper });
    this.camera = new Camera(graph, world, options.camera, stepper);
    this.devices = options.devices && new DevicesNode(graph, world, stepper, options.devices);
    const devices = this.devices ? [this.devices] : [];
    stepper.controllers.push(this.arm, this.gripper, ...devices);
    stepper.dwell = this.camera.dwell;

    const description = parseUrdf(text), joints = [...armJoints, fingers, ...world.joints.slice(jointCount + 1)];
    const { speed, topSpeed } = stepper;
    const timing = { isLockStep: speed === "max", isPunctual: options.driver !== undefined, topSpeed };
    this.#publishModel(text, description);
    stepper.publishers.push(
      ...devices,
      ...polled ? [polled] : [],
      ...jointStatePublishers(graph, driver, { description, joints, fingers, gripper: this.gripper }, timing),
      this.camera,
      ...timing.isLockStep ? [turnsWhilePushing(world, stepper)] : [],
      ...driver.hasUrStatus ? urStatusFeeds(graph, this.arm) : [],
    );
    graph.onSubscribe = () => stepper.repeat();

    this.#serveControllers();
    graph.parameters.set(IDENTITY_PARAMETER, this.identity);
    graph.parameters.set("/robot_state_publisher:robot_description", text);
    serveRosapi(graph, driver.distro);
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
    const forArm = action === this.armAction;
    if (this.world.held !== undefined) return forArm ? "carry" : "release";
    if (this.betweenFingers) return forArm ? "retreat" : "close";
    return forArm ? "approach" : "open";
  }

  #serveControllers(): void {
    const { graph, world, driver: { arm, gripper } } = this, { joints } = this.arm;
    const { controller: name, plugin = TRAJECTORY_PLUGIN, commands, idle = [] } = arm;
    serveControllerManager(graph, [
      { name: "joint_state_broadcaster", plugin: BROADCASTER, joints: [], controller: { active: true } },
      ...idle.map((name) => {
        const controller = Object.assign(serveTrajectories(graph, actionOf(name), joints), { active: false });
        return { name, plugin: TRAJECTORY_PLUGIN, joints, controller };
      }),
      { name, plugin, commands, joints, controller: this.arm },
      ...gripper.controller ? [{ ...gripper.controller, joints: [world.gripper], controller: this.gripper }] : [],
    ]);
    graph.parameters.set(`/${name}:joints`, joints.map(({ name }) => name));
    if (gripper.controller) graph.parameters.set(`/${gripper.controller.name}:joint`, world.gripper.name);
  }

  #publishModel(text: string, urdf: Urdf): void {
    const { graph, world, stepper } = this;
    const { clock, frames } = stepper.speed === "max" ? PERIODS.lockStep : PERIODS.paced;
    const feed = (name: string, type: string, period: number, read: () => unknown): void =>
      void stepper.publishers.push(new PeriodicPublisher(graph.advertise(name, type), period, read));

    feed(STANDARD_NAME.clock, ROS_TYPE.clock, clock, () => ({ clock: toTime(world.time) }));
    feed(STANDARD_NAME.tf, ROS_TYPE.tf, frames, () => ({ transforms: linkTransformsOf(world, urdf, "moving") }));
    graph.advertise(STANDARD_NAME.description, ROS_TYPE.string).latch({ data: text }, graph);
    const transforms = [...linkTransformsOf(world, urdf, "fixed"), ...this.camera.mounts];
    graph.advertise(STANDARD_NAME.tfStatic, ROS_TYPE.tf).latch({ transforms }, graph);
  }
}

function armJointsOf({ joints, rig }: World, { wraps, standingErrors = [] }: ArmNode): ServoJoint[] {
  return joints.slice(0, rig.armJointCount).map((joint, index) => {
    const error = standingErrors[rig.armJointCount - 1 - index];
    if (error) return sticking(joint, error);
    return wraps && rig.drives[index]!.joint.type === "continuous" ? wrapped(joint) : joint;
  });
}
