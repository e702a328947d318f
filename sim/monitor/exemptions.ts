import { norm } from "../../arm/kinematics/transform.ts";
import { distance, type Vec3 } from "../../intents/geometry.ts";
import type { Id } from "../../intents/scene.ts";
import type { Cell } from "../cell.ts";
import { type Body, isWithinOutline } from "../physics/body.ts";

/**
 * From a frame to an arm at rest, in simulated seconds: a few more frames to tell an object from noise (0.1), the
 * check and the cancel's way to the controller (0.1), and the braking of a real arm from full speed (0.3).
 */
const REACTION = 0.5;
/** A camera that has sent nothing for this many seconds is plainly dead. */
export const DEAD = 2;
/** A contact this many seconds after an object was set down, or sooner, means that it was put against the arm. */
const AT_ONCE = 0.1;
/** An excused contact may throw the arm about for this many seconds. */
const JOLT = 1;
/** An object is at rest when it has stayed within this many metres for this many seconds. */
const REST = { distance: 0.0005, time: 0.25 };

/** An object that moves, or has only just stopped, for a reason that is known. */
interface Unsettled {
  readonly from: Vec3;
  readonly reach: number;
  /** A person, a fault or an excused contact set it off, and not the arm by letting go. */
  readonly byOthers: boolean;
  position: Vec3;
  movedAt: number;
}

const reachOf = ({ object }: Body): number => norm(object.size) / 2;

/** Keeps track of what the client cannot be blamed for: what others moved, until a frame has shown it in time. */
export class Exemptions {
  /** What others have moved since the arm last grasped it, and when they last laid hands on it, if they did. */
  readonly #disturbedAt = new Map<Id, number>();
  readonly #upsets = new Map<Id, Unsettled>();
  #earlier: ReadonlyMap<Id, Vec3> = new Map();
  #goalAt = -Infinity;
  #struckAt = -Infinity;

  constructor(private readonly cell: Cell) {
    cell.world.disturbanceWatchers.add(this.#disturb);
  }

  /** Whether the arm's speed may be the doing of an excused contact. */
  get isJolted(): boolean {
    return this.cell.world.time - this.#struckAt < JOLT;
  }

  /** The arm or its load is in an excused contact with an object. */
  strike(id: Id): void {
    this.#struckAt = this.cell.world.time;
    this.knock(id);
  }

  /** An object was set moving in a way that is excused. */
  knock(id: Id): void {
    if (!this.#disturbedAt.has(id)) this.#disturbedAt.set(id, -Infinity);
    this.#upset(id, true);
  }

  letGo(id: Id): void {
    this.#upset(id, false);
  }

  grasped(id: Id): void {
    this.#disturbedAt.delete(id);
  }

  goalArrives(): void {
    // Only in lock step is it sure that no frame crossed the goal on its way.
    if (this.cell.stepper.speed === "max") this.#goalAt = this.cell.world.time;
  }

  /** A run that begins cannot know what a hidden container holds, and has to reckon with anything below its rim. */
  runBegins(): void {
    const { world: { bodies }, camera } = this.cell, inSight = camera.inSight(bodies).map(({ object }) => object);
    const hidden = bodies.filter(({ object }) => object.form === "container" && !inSight.includes(object));
    for (const { object, frame } of bodies) {
      if (hidden.some((container) => isWithinOutline(container, frame.position))) this.#disturbedAt.delete(object.id);
    }
  }

  /** Whether an object is falling, rolling or settling for a known reason. */
  isUpset(id: Id): boolean {
    return this.#upsets.has(id);
  }

  /** Whether a contact now, with an object that lies as `body` has it, is one that no client could have avoided. */
  covers(body: Body | undefined): boolean {
    const { camera: { on, shown }, world: { time } } = this.cell;
    const disturbedAt = body && this.#disturbedAt.get(body.object.id);
    if (!body || disturbedAt === undefined) return false;
    if (time - disturbedAt <= AT_ONCE) return true;
    if (!on && time - shown.lastFrame > DEAD) return false;
    const since = shown.since(body) ?? Infinity;
    return time - since < REACTION && since > this.#goalAt;
  }

  /** Follows what is upset until it rests. What begins to move beside it, or beside where it was, is upset too. */
  follow(bodies: readonly Body[]): void {
    const { time, held } = this.cell.world, causes = [...this.#upsets.values()];
    const positions = new Map(bodies.map(({ object, frame }) => [object.id, frame.position]));
    for (const [id, upset] of this.#upsets) {
      const position = positions.get(id) ?? upset.position;
      const hasMoved = id !== held && distance(position, upset.position) > REST.distance;
      if (hasMoved) Object.assign(upset, { position, movedAt: time });
      else if (time - upset.movedAt > REST.time) this.#upsets.delete(id);
    }
    for (const body of causes.length > 0 ? bodies : []) {
      const { object: { id }, frame: { position } } = body;
      if (id === held || this.isUpset(id) || distance(position, this.#earlier.get(id) ?? position) < REST.distance) {
        continue;
      }
      const cause = causes.find((it) =>
        [it.from, it.position].some((point) => distance(point, position) < it.reach + reachOf(body))
      );
      if (cause?.byOthers) this.knock(id);
      else if (cause) this.#upset(id, false);
    }
    this.#earlier = positions;
  }

  close(): void {
    this.cell.world.disturbanceWatchers.delete(this.#disturb);
  }

  readonly #disturb = (id: Id): void => {
    this.#disturbedAt.set(id, this.cell.world.time);
    this.#upset(id, true);
  };

  #upset(id: Id, byOthers: boolean): void {
    const { world } = this.cell, body = world.bodyOf(id), from = body?.frame.position ?? [0, 0, 0];
    this.#upsets.set(id, { from, position: from, reach: body ? reachOf(body) : 0, byOthers, movedAt: world.time });
  }
}
