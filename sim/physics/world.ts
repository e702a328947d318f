import { toolPoseOf } from "../../arm/kinematics/forward.ts";
import { fromQuaternion, type Transform } from "../../arm/kinematics/transform.ts";
import { distance, mayLieOnItsSide, type Pose, type Vec3 } from "../../intents/geometry.ts";
import { type Id, type Scene, type SceneObject, type Table, withSupports } from "../../intents/scene.ts";
import { holdAt, restingJoint, type ServoJoint } from "../controllers/joints.ts";
import { type Body, bodyOf, boxOf } from "./body.ts";
import { type Contact, contactsIn, TouchLog } from "./contacts.ts";
import { Engine, Models, type Mujoco, mujocoQuaternion } from "./engine.ts";
import { bodyName, modelText, STEP } from "./model.ts";
import type { Rig } from "./rig.ts";
import { Servos } from "./servos.ts";
import type { TrueObject } from "./shapes.ts";

/** Below these a thing is at rest, in m/s and rad/s. */
const REST = { joint: 0.002, linear: 0.001, angular: 0.02 };
/** Long enough for a body that nothing bears to pick up speed. */
const AWAKE_STEPS = 3;

/** A body as it was compiled, and its place among those that can move. */
interface Slot extends Body {
  readonly free: number | undefined;
}

/** The arm and the objects, under MuJoCo's physics. Nothing holds an object but friction. */
export class World {
  /** One for each of the rig's drives. They outlast a reset, so controllers may keep them. */
  readonly joints: readonly ServoJoint[];
  readonly gripper: ServoJoint;
  readonly log = new TouchLog();
  /** Told of each object that a person or a fault is about to move, add or take away. */
  readonly disturbanceWatchers = new Set<(id: Id) => void>();
  table: Table;
  /** What the fingers are squeezing. */
  held: Id | undefined;
  readonly #models: Models;
  /** By its place among the bodies that can move, the step until which each may not sleep. */
  readonly #awakeUntil = new Map<number, number>();
  #steps = 0;
  #zones: readonly Body[] = [];
  #slots: readonly Slot[] = [];
  /** By the number of its body in MuJoCo. */
  #names: ReadonlyMap<number, string> = new Map();
  #engine: Engine | undefined;
  #servos!: Servos;

  constructor(private readonly mujoco: Mujoco, readonly rig: Rig, scene: Scene) {
    this.#models = new Models(mujoco);
    this.joints = rig.drives.map(({ joint, home, maxEffort }) => restingJoint(joint.name, home, maxEffort));
    this.gripper = this.joints[rig.armJointCount]!;
    this.table = scene.table;
    this.reset(scene);
  }

  /** Seconds. It runs on across a reset, since clients take a clock that goes back for a fault. */
  get time(): number {
    return this.#steps * STEP;
  }

  get isOpen(): boolean {
    return this.#engine !== undefined;
  }

  get engine(): Engine {
    if (!this.#engine) throw new Error("The simulator is closed");
    return this.#engine;
  }

  /** Every object as it is now. */
  get bodies(): Body[] {
    const objects = this.#slots.slice(this.rig.spec.obstacles?.length ?? 0);
    return [...objects.map((slot) => ({ ...slot, frame: this.#frameOf(slot) })), ...this.#zones];
  }

  get tool(): Transform {
    return toolPoseOf(this.rig.chain, this.joints.map(({ position }) => position));
  }

  get isAtRest(): boolean {
    const first = this.rig.mjcf.joints.length;
    return this.engine.arrays.qvel.every((speed, dof) =>
      Math.abs(speed) < (dof < first ? REST.joint : (dof - first) % 6 < 3 ? REST.linear : REST.angular)
    );
  }

  /** MuJoCo's numbers for the shapes of the arm, and for those of each object and obstacle. */
  get geoms(): { arm: number[]; objects: Map<string, number[]> } {
    const bodies: Int32Array = this.engine.model.geom_bodyid;
    const objects = Map.groupBy(bodies.keys(), (geom) => this.#names.get(bodies[geom]!) ?? ""), arm = objects.get("")!;
    for (const name of ["", "table"]) objects.delete(name);
    return { arm, objects };
  }

  bodyOf(id: Id): Body | undefined {
    return this.bodies.find(({ object }) => object.id === id);
  }

  /** Where an object touches anything but the arm. MuJoCo finds none for one that has long been at rest. */
  contactsOf(id: Id): Contact[] {
    return contactsIn(this.engine, this.#names, id);
  }

  /** Puts the arm at home with its gripper open, and lays out a scene. */
  reset({ table, objects }: Scene): void {
    this.rig.drives.forEach(({ joint, home, maxEffort }, i) => {
      Object.assign(this.joints[i]!, restingJoint(joint.name, home, maxEffort));
    });
    this.table = table;
    this.held = undefined;
    this.log.clear();
    this.#build(objects.map(bodyOf));
  }

  step(): void {
    this.#servos.drive();
    this.engine.step();
    this.#servos.sense();
    this.#steps++;
    this.#feel();
  }

  /** Says that something other than the arm is about to act on an object. */
  disturb(id: Id): void {
    for (const watcher of this.disturbanceWatchers) watcher(id);
  }

  /** Sets an object down at rest, as a person's hand would. */
  move(id: Id, pose: Pose): void {
    this.disturb(id);
    const slot = this.#slots.find(({ object }) => object.id === id), body = bodyOf({ ...this.#objectOf(id), pose });
    if (slot?.free === undefined) return this.#build([...this.#others(id), body]);
    this.#setDown(slot.free, body.frame);
  }

  /** Gives an object a velocity, as a knock would. */
  push(id: Id, velocity: Vec3): void {
    this.disturb(id);
    const free = this.#slots.find(({ object }) => object.id === id)?.free;
    if (free !== undefined) this.engine.arrays.qvel.set(velocity, this.rig.mjcf.joints.length + 6 * free);
  }

  add(object: TrueObject): void {
    this.disturb(object.id);
    this.#build([...this.#others(object.id), bodyOf(object)]);
  }

  remove(id: Id): void {
    this.disturb(id);
    this.#build(this.#others(this.#objectOf(id).id));
  }

  /** Puts the first of the joints at other values, at rest. */
  placeArm(positions: readonly number[]): void {
    positions.forEach((position, i) => holdAt(Object.assign(this.joints[i]!, { position, velocity: 0 }), position));
    this.#servos.restore();
    this.engine.forward();
  }

  close(): void {
    this.#engine?.close();
    this.#engine = undefined;
    this.#models.close();
  }

  #setDown(free: number, frame: Transform): void {
    const { qpos, qvel } = this.engine.arrays, first = this.rig.mjcf.joints.length;
    qpos.set([...frame.position, ...mujocoQuaternion(frame)], first + 7 * free);
    qvel.fill(0, first + 6 * free, first + 6 * free + 6);
  }

  #others(id: Id): Body[] {
    return this.bodies.filter(({ object }) => object.id !== id);
  }

  #objectOf(id: Id): TrueObject {
    const body = this.bodyOf(id);
    if (!body) throw new Error(`The simulator has no object ${JSON.stringify(id)}`);
    return body.object;
  }

  /** MuJoCo cannot change a model, so a change of objects takes another. */
  #build(bodies: readonly Body[]): void {
    const obstacles = (this.rig.spec.obstacles ?? []).map(({ name, pose, size }) =>
      bodyOf({ id: name, label: "", pose, size, form: "solid", fixed: true, supports: [], sighting: "seen", seenAt: 0 })
    );
    const solid = [...obstacles, ...bodies.filter(({ object }) => object.form !== "zone")];
    const engine = new Engine(this.mujoco, this.#models.of(modelText(this.rig, this.table, solid)));
    this.#engine?.close();
    this.#engine = engine;
    this.#awakeUntil.clear();
    let free = 0;
    this.#slots = solid.map((body) => ({ ...body, free: body.object.fixed ? undefined : free++ }));
    const numberOf = (name: string) => this.mujoco.mj_name2id(engine.model, this.mujoco.mjtObj.mjOBJ_BODY.value, name);
    this.#names = new Map(solid.map(({ object }, i) => [numberOf(bodyName(i)), object.id])).set(0, "table");
    this.#zones = bodies.filter(({ object }) => object.form === "zone");
    this.#servos = new Servos(engine, this.rig.drives, this.joints);
    this.#servos.restore();
    for (const { free, frame } of this.#slots) if (free !== undefined) this.#setDown(free, frame);
    engine.forward();
  }

  #frameOf({ frame, free }: Slot): Transform {
    if (free === undefined) return frame;
    const [x, y, z, qw, qx, qy, qz] = this.engine.arrays.qpos.subarray(this.rig.mjcf.joints.length + 7 * free);
    return fromQuaternion([x!, y!, z!], [qx!, qy!, qz!, qw!]);
  }

  /** Notes what the arm touches, and which of it is held. */
  #feel(): void {
    const { sensordata } = this.engine.arrays, { effort, maxEffort, velocity } = this.gripper;
    const touched = this.#slots.filter((_, i) => sensordata[i]! > 0);
    const squeezing = effort * Math.sign(this.rig.gapPerUnit) < -maxEffort / 2;
    if (!squeezing || !touched.some(({ object }) => object.id === this.held)) this.held = undefined;
    if (squeezing && this.held === undefined && Math.abs(velocity * this.rig.gapPerUnit) < 0.01) {
      this.held = this.#nearestTool(touched)?.object.id;
    }
    for (const { object: { id } } of touched) this.log.note(id, this.time, id === this.held);
    if (sensordata[this.#slots.length]! > 0) this.log.note("table", this.time, false);
    this.#keepAwake(touched);
  }

  /** A body at rest in the fingers would fall asleep in mid-air as they part. A force of -0 keeps it awake. */
  #keepAwake(touched: readonly Slot[]): void {
    for (const { free } of touched) if (free !== undefined) this.#awakeUntil.set(free, this.#steps + AWAKE_STEPS);
    for (const [free, until] of this.#awakeUntil) {
      this.engine.arrays.qfrc_applied[this.rig.mjcf.joints.length + 6 * free] = this.#steps < until ? -0 : 0;
      if (this.#steps >= until) this.#awakeUntil.delete(free);
    }
  }

  #nearestTool(slots: readonly Slot[]): Slot | undefined {
    if (slots.length < 2) return slots[0];
    const { position } = this.tool, gap = (slot: Slot): number => distance(this.#frameOf(slot).position, position);
    return slots.reduce((a, b) => gap(b) < gap(a) ? b : a);
  }
}

/** The table as it really is. */
export function trueScene({ bodies, table, time, held }: World): Scene {
  const objects = bodies.map((body): SceneObject => {
    const { id, form, round, size } = body.object, box = boxOf(body);
    const hasToppled = form === "solid" && round && mayLieOnItsSide(box.size) && !mayLieOnItsSide(size);
    return {
      ...body.object,
      ...box,
      ...hasToppled && { round: false },
      sighting: id === held ? "held" : "seen",
      seenAt: time,
    };
  });
  return { table, time, objects: withSupports(objects) };
}
