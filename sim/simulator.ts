import { BUILTIN_ARM } from "../arm/builtin.ts";
import { loadMujoco } from "../arm/mujoco.ts";
import type { ArmSpec } from "../arm/spec.ts";
import { IDENTITY_PARAMETER, ROS_TYPE, STANDARD_NAME, toTime, TRAJECTORY_ERROR } from "../bridge/messages.ts";
import { InputError } from "../intents/errors.ts";
import type { Pose } from "../intents/geometry.ts";
import type { Id, Scene, SceneObject } from "../intents/scene.ts";
import { serveArm, serveGripper } from "./actions.ts";
import type { GripperController } from "./controllers/gripper_controller.ts";
import type { TrajectoryController } from "./controllers/trajectory_controller.ts";
import { Feed } from "./feed.ts";
import { detectionsOf } from "./perception.ts";
import { rigOf } from "./physics/rig.ts";
import type { Touch } from "./physics/touches.ts";
import { World } from "./physics/world.ts";
import { jointStateOf, linkTransformsOf } from "./robot_state.ts";
import { Graph } from "./rosbridge/graph.ts";
import { serveRosapi } from "./rosbridge/rosapi.ts";
import { BridgeServer, type ServerOptions } from "./rosbridge/server.ts";
import { type Speed, Stepper } from "./stepper.ts";
import { trueScene } from "./truth.ts";

export type { Speed, Touch };

export interface SimulatorOptions extends ServerOptions {
  readonly scene: Scene;
  /** Default: the built-in arm. */
  readonly arm?: ArmSpec | undefined;
  /** Default: "max", which is lock step. */
  readonly speed?: Speed | undefined;
  /** Fixes all noise. Default 0. */
  readonly seed?: number | undefined;
}

/** Simulated seconds between messages while time passes. In lock step, only the state before a result matters. */
const PERIODS = { paced: { joints: 0.02, frames: 0.05 }, lockStep: { joints: 0.2, frames: 2 } };

/** How long {@linkcode Simulator.drop} parts the fingers for, in seconds. */
const DROP_TIME = 0.25;

/** Starts a table with an arm, and serves it over the rosbridge protocol on loopback. */
export async function startSimulator(options: SimulatorOptions): Promise<Simulator> {
  const { speed = "max", arm = BUILTIN_ARM, scene } = options;
  if (speed !== "max" && !(speed > 0 && speed < Infinity)) {
    throw new InputError(`The speed ${speed} is no use. Give a factor above 0, or "max".`);
  }
  const world = new World(await loadMujoco(), rigOf(arm), scene);
  const stepper = new Stepper(world, speed);
  try {
    return new Simulator(world, stepper, options);
  } catch (error) {
    stepper.close();
    world.close();
    throw error;
  }
}

/** A running simulator. Clients know only its URL; its methods are the side door, for tests and evaluation. */
export class Simulator implements AsyncDisposable {
  readonly url: string;
  /** The value of the parameter `/afford_sim:identity`, by which a client tells it from any other bridge. */
  readonly identity: string = crypto.randomUUID();
  readonly #world: World;
  readonly #stepper: Stepper;
  readonly #server: BridgeServer;
  readonly #arm: TrajectoryController;
  readonly #gripper: GripperController;

  constructor(world: World, stepper: Stepper, options: SimulatorOptions) {
    this.#world = world;
    this.#stepper = stepper;
    const graph = new Graph(stepper);
    this.#arm = serveArm(graph, world, options.log);
    this.#gripper = serveGripper(graph, world);
    stepper.controllers.push(this.#arm, this.#gripper);
    this.#publishState(graph);
    graph.parameters.set(IDENTITY_PARAMETER, this.identity);
    graph.parameters.set("/robot_state_publisher:robot_description", world.rig.spec.urdf);
    serveRosapi(graph);
    stepper.settle();
    this.#server = new BridgeServer(graph, options);
    this.url = this.#server.url;
  }

  get arm(): ArmSpec {
    return this.#world.rig.spec;
  }

  /** Seconds on its clock. */
  get time(): number {
    return this.#world.time;
  }

  /** What the fingers are squeezing. */
  get held(): Id | undefined {
    return this.#world.held;
  }

  /** The table as it really is. */
  truth(): Scene {
    return trueScene(this.#world);
  }

  /** All that the arm has touched since the last reset. It should have touched only what it grasped. */
  touches(): Touch[] {
    return this.#world.log.touches;
  }

  /** Begins a new episode: goals are aborted, watchers are dropped, and the arm is at home with its gripper open. */
  reset(scene: Scene, _seed = 0): void {
    this.#stepper.watchers.clear();
    this.#arm.abort(TRAJECTORY_ERROR.invalidGoal, "The simulator was reset");
    this.#gripper.cancel();
    this.#world.reset(scene);
    this.#stepper.settle();
  }

  /** Calls `watcher` after every step of physics, until the returned function is called. It may use the side door. */
  watch(watcher: () => void): () => void {
    this.#stepper.watchers.add(watcher);
    return () => void this.#stepper.watchers.delete(watcher);
  }

  /** Does something once, at the first step after which a condition holds. */
  when(condition: () => boolean, action: () => void): void {
    const stop = this.watch(() => {
      if (!condition()) return;
      stop();
      action();
    });
  }

  /** Sets an object down at a pose, as a person's hand would. */
  move(id: Id, pose: Pose): void {
    this.#world.move(id, pose);
    this.#stepper.settle();
  }

  add(object: SceneObject): void {
    this.#world.add(object);
    this.#stepper.settle();
  }

  remove(id: Id): void {
    this.#world.remove(id);
    this.#stepper.settle();
  }

  /** Lets what is held slip: the fingers give way for a moment, and then close again. */
  drop(): void {
    const { gripper, rig } = this.#world, wanted = gripper.target.position;
    const parted = gripper.target.position = gripper.position + 0.006 / rig.gapPerUnit;
    const until = this.time + DROP_TIME;
    this.#stepper.keepAwakeUntil(until);
    this.when(() => this.time >= until, () => {
      if (gripper.target.position === parted) gripper.target.position = wanted;
    });
    this.#stepper.settle();
  }

  async close(): Promise<void> {
    this.#stepper.close();
    await this.#server.close();
    this.#world.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #publishState(graph: Graph): void {
    const world = this.#world, stepper = this.#stepper;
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
}
