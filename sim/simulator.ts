import { BUILTIN_ARM } from "../arm/builtin.ts";
import { fingertipAt, jointValueAt, minWidthOf } from "../arm/grippers/gripper.ts";
import { limitsOf } from "../arm/kinematics/limits.ts";
import { TopDownIk } from "../arm/kinematics/top_down.ts";
import type { ArmSpec } from "../arm/spec.ts";
import { InputError, quoteAll } from "../intents/errors.ts";
import type { Pose, Vec3 } from "../intents/geometry.ts";
import type { SkillsFile } from "../intents/input/skills_file.ts";
import type { Id, Scene } from "../intents/scene.ts";
import { RgbdCamera, type TruePhotograph } from "./camera/camera.ts";
import { intrinsicsOf, mountOf } from "./camera/mount.ts";
import { Cell, type CellOptions, driverOf } from "./cell.ts";
import { cameraTopicsOf } from "./drivers/cameras.ts";
import { FaultScheduler } from "./faults/scheduler.ts";
import { slip } from "./faults/table.ts";
import { DetectorNode } from "./nodes/camera.ts";
import type { Touch } from "./physics/contacts.ts";
import { loadMujoco } from "./physics/engine.ts";
import { type Rig, rigOf } from "./physics/rig.ts";
import type { TrueObject } from "./physics/shapes.ts";
import { trueScene, World } from "./physics/world.ts";
import { BridgeServer, type ServerOptions } from "./rosbridge/server.ts";
import type { PlannedFault, Speed } from "./settings.ts";
import { Stepper } from "./stepper.ts";

export interface SimulatorOptions extends ServerOptions, CellOptions {
  readonly scene: Scene;
  /** Default: the built-in arm. */
  readonly arm?: ArmSpec | undefined;
  /** Default: "max", which is lock step. */
  readonly speed?: Speed | undefined;
  /** Holds lock step to this many simulated seconds for each real one, so that it can be watched. */
  readonly topSpeed?: number | undefined;
  /** Fixes all noise and faults. Default 0. */
  readonly seed?: number | undefined;
}

/** A client may pass an image back and forth between its threads before it reacts. Each pass takes one more ping. */
const IMAGE_PINGS = 6;

/** Starts a table with an arm, and serves it over the rosbridge protocol on loopback. */
export async function startSimulator(options: SimulatorOptions): Promise<Simulator> {
  const { speed = "max", arm = BUILTIN_ARM, scene, camera: { unseen = [] } = {} } = options;
  const factor = speed === "max" ? options.topSpeed : speed;
  if (factor !== undefined && !(factor > 0 && factor < Infinity)) {
    throw new InputError(`The speed ${factor} is no use. Give a factor above 0, or "max".`);
  }
  const ids = scene.objects.map(({ id }) => id), unknown = unseen.filter((id) => !ids.includes(id));
  if (unknown.length > 0) throw new InputError(`Cannot hide ${quoteAll(unknown)}. Valid ids: ${quoteAll(ids)}`);

  const Camera = options.camera?.rgbd ? (await import("./nodes/rgbd.ts")).RgbdNode : DetectorNode;
  const rig = rigOf(arm, driverOf(options, arm.home.length).gripper.force);
  const world = new World(await loadMujoco(), rig, withFixtures(scene, unseen));
  const stepper = new Stepper(world, speed, options.topSpeed);
  try {
    const cell = new Cell(world, stepper, options, Camera);
    const blocking = options.blocking || cell.driver.distro === "humble";
    return new Simulator(cell, await BridgeServer.listen(cell.graph, { ...options, blocking }), options);
  } catch (error) {
    stepper.close();
    world.close();
    throw error;
  }
}

function withFixtures(scene: Scene, ids: readonly Id[] = []): Scene {
  return { ...scene, objects: scene.objects.map((it) => ids.includes(it.id) ? { ...it, fixed: true } : it) };
}

/**
 * A running simulator. Clients know only its URL; its methods bypass ROS, for tests and evaluation.
 * @internal
 */
export class Simulator implements AsyncDisposable {
  readonly url: string;
  /** The value of the parameter `/afford_sim:identity`, by which a client tells it from any other bridge. */
  readonly identity: string;
  #faults: FaultScheduler;
  #seed = 0;
  #camera: RgbdCamera | undefined;

  constructor(readonly cell: Cell, private readonly server: BridgeServer, private readonly options: SimulatorOptions) {
    cell.stepper.clientsTurn = () => server.clientsTurn(options.camera?.rgbd && IMAGE_PINGS);
    this.url = server.url;
    this.identity = cell.identity;
    this.#faults = this.#begin(options.scene, options.seed ?? 0);
  }

  get arm(): ArmSpec {
    return this.cell.world.rig.spec;
  }

  /** Those of its RGB-D camera, if it has one. */
  get imageTopics(): ReturnType<typeof cameraTopicsOf> | undefined {
    const rgbd = this.options.camera?.rgbd;
    return rgbd && cameraTopicsOf(rgbd);
  }

  /** The skills that it serves, as their file gives them. */
  get skills(): SkillsFile {
    const { facts = [], devices = [] } = this.options.devices ?? {};
    return { facts: facts.map((list) => [...list]), skills: devices.map(({ skill }) => skill) };
  }

  /** The facts that no sensor of its lab tells of. */
  get unreportedFacts(): readonly string[] {
    return this.options.devices?.unreported ?? [];
  }

  /** Seconds on its clock. */
  get time(): number {
    return this.cell.world.time;
  }

  /** What the fingers are squeezing. */
  get held(): Id | undefined {
    return this.cell.world.held;
  }

  /** This episode's faults: those that have `struck`, and the means to plan more. */
  get faults(): FaultScheduler {
    return this.#faults;
  }

  /** The table as it really is. */
  truth(): Scene {
    return this.cell.devices?.truth() ?? trueScene(this.cell.world);
  }

  /** What the RGB-D camera of its settings, or else the default one, sees now. Each `shot` has noise of its own. */
  photograph(shot = 0): TruePhotograph {
    const { scene: { table }, camera: { rgbd = {} } = {} } = this.options;
    this.#camera ??= new RgbdCamera(this.cell.world, mountOf(rgbd, this.arm, table), intrinsicsOf(rgbd), rgbd.holes);
    this.#camera.seed = this.#seed;
    return this.#camera.photograph(`shot ${shot}`);
  }

  /** All that the arm has touched since the last reset. It should have touched only what it grasped. */
  touches(): Touch[] {
    return this.cell.world.log.touches;
  }

  /** Begins a new episode: goals end, watchers and faults are dropped, and the arm is at home with its gripper open. */
  reset(scene: Scene, seed = 0): void {
    const { stepper, world } = this.cell;
    this.#faults.close();
    stepper.watchers.clear();
    for (const controller of stepper.controllers) controller.interrupt();
    world.reset(withFixtures(scene, this.options.camera?.unseen));
    this.#faults = this.#begin(scene, seed);
  }

  /** Calls `watcher` after every step of physics, until the returned function is called. It may call these methods. */
  watch(watcher: () => void): () => void {
    this.cell.stepper.watchers.add(watcher);
    return () => void this.cell.stepper.watchers.delete(watcher);
  }

  /** Does something once, at the first step after which a condition holds. */
  when(condition: () => boolean, action: () => void): void {
    this.cell.stepper.when(condition, action);
  }

  /** Makes something go wrong, now or at the moment that the fault names. */
  inject(fault: PlannedFault): void {
    this.#faults.plan(fault);
  }

  /** Calls off the faults that are still to come, and mends the link and the nodes. */
  mend(): void {
    this.#change(() => this.#faults.close());
  }

  /** Sets an object down at a pose, as a person's hand would. */
  move(id: Id, pose: Pose): void {
    this.#change((world) => world.move(id, pose));
  }

  add(object: TrueObject): void {
    this.#change((world) => world.add(object));
  }

  remove(id: Id): void {
    this.#change((world) => world.remove(id));
  }

  /** Lets what is held slip: the fingers give way for a moment, and then close again. */
  drop(): void {
    this.#change(() => slip(this.cell));
  }

  /** Guides the arm by hand: home with its gripper open, or so that the shut fingers touch a point from above. */
  guide(to: Vec3 | "home"): void {
    const { rig } = this.cell.world;
    const joints = to === "home" ? rig.drives.map(({ home }) => home) : jointsTouching(rig, to);
    for (const controller of this.cell.stepper.controllers) controller.interrupt();
    this.#change((world) => world.placeArm(joints));
  }

  async close(): Promise<void> {
    this.cell.stepper.close();
    await this.server.close();
    this.#faults.close();
    this.cell.world.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #begin(scene: Scene, seed: number): FaultScheduler {
    this.#seed = seed;
    this.cell.devices?.reset(scene);
    this.cell.camera.reset(scene.objects.map(({ id }) => id), seed);
    this.cell.stepper.settle();
    return new FaultScheduler(this.cell, this.server, seed);
  }

  #change(change: (world: World) => void): void {
    change(this.cell.world);
    this.cell.stepper.settle();
  }
}

/** A touch is this light, in metres, so that it moves nothing. */
const HAIR = 0.0002;

/** The values of the arm's joints and then the gripper's, with the shut fingers pointing down at a point. */
function jointsTouching({ spec, chain }: Rig, [x, y, z]: Vec3): number[] {
  const { gripper, home } = spec;
  const solver = new TopDownIk({ chain, limits: limitsOf(chain.joints, spec) }, home);
  const position = [x, y, z + fingertipAt(gripper, minWidthOf(gripper)) + HAIR] as const;
  for (const quarters of [0, 1, -1, 2]) {
    const joints = solver.solve({ position, yaw: quarters * Math.PI / 2 });
    if (joints) return [...joints, jointValueAt(gripper, 0)];
  }
  throw new InputError(`The fingers cannot point down at (${x}, ${y}, ${z}). Choose a point within the arm's reach.`);
}
