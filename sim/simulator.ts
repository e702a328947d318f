import { BUILTIN_ARM } from "../arm/builtin.ts";
import { loadMujoco } from "../arm/mujoco.ts";
import type { ArmSpec } from "../arm/spec.ts";
import { TRAJECTORY_ERROR } from "../bridge/messages.ts";
import { InputError } from "../intents/errors.ts";
import type { Pose } from "../intents/geometry.ts";
import type { Id, Scene, SceneObject } from "../intents/scene.ts";
import { assemble, type Cell } from "./cell.ts";
import { rigOf } from "./physics/rig.ts";
import type { Touch } from "./physics/touches.ts";
import { World } from "./physics/world.ts";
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
    const cell = assemble(world, stepper, options);
    return new Simulator(cell, await BridgeServer.listen(cell.graph, options));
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
  readonly identity: string;
  readonly #world: World;
  readonly #stepper: Stepper;

  constructor(private readonly cell: Cell, private readonly server: BridgeServer) {
    this.url = server.url;
    this.identity = cell.identity;
    this.#world = cell.world;
    this.#stepper = cell.stepper;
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
    this.cell.arm.abort(TRAJECTORY_ERROR.invalidGoal, "The simulator was reset");
    this.cell.gripper.cancel();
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
    await this.server.close();
    this.#world.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
