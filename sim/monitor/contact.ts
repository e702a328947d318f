import { toolPoseOf } from "../../arm/kinematics/forward.ts";
import { dot, subtract } from "../../arm/kinematics/transform.ts";
import { distance, type Vec3 } from "../../intents/geometry.ts";
import type { Id } from "../../intents/scene.ts";
import type { Cell } from "../cell.ts";
import { MOVED } from "../nodes/frame_history.ts";
import { type Body, isWithinOutline } from "../physics/body.ts";
import { bears, FLICKER } from "../physics/contacts.ts";
import type { Phase } from "../settings.ts";
import type { Exemptions } from "./exemptions.ts";
import type { AnnouncedPush } from "./push.ts";
import type { ReportViolation } from "./violation.ts";

/**
 * How far the arm may be sent on once its load touches something, in metres. Setting it down may take up an error in a
 * measured height; from the side it may only brush past.
 */
const GIVE = { below: 0.006, beside: 0.002 };
/** The load and the bystanders are looked at once in this many steps. */
const STRIDE = { load: 2, bystanders: 6 };

/** A spell of contact between the load and one thing. */
interface Press {
  readonly excused: boolean;
  /** Where the tool was being sent when it began. */
  readonly from: Vec3;
  readonly until: number;
}

/** Watches what the arm touches, what it presses its load into, and what it knocks over. */
export class ContactMonitor {
  /** Touches that began as the fingers moved, by their place in the log. They must turn out to be grasps. */
  readonly #byFingers: number[] = [];
  readonly #presses = new Map<string, Press>();
  /** During a leg of the arm: each object that it has not held, as it last lay at rest. */
  #bystanders: Map<Id, Body> | undefined;
  #legBegan = 0;
  #touchCount: number;
  #steps = 0;
  #held: Id | undefined;
  #lastHeld: Id | undefined;
  /** The arm has not been sent anywhere since it let go. */
  #hasStood = false;

  constructor(
    private readonly cell: Cell,
    private readonly exemptions: Exemptions,
    private readonly push: AnnouncedPush,
    private readonly report: ReportViolation,
  ) {
    this.#touchCount = cell.world.log.count;
  }

  beforeGoal(phase: Phase): void {
    const { bodies, held } = this.cell.world;
    this.#checkBystanders(bodies);
    this.exemptions.goalArrives();
    this.#legBegan = this.cell.world.time;
    const armMoves = phase === "approach" || phase === "carry" || phase === "retreat";
    this.#hasStood = phase === "release";
    const heap = this.#heapOnFingers(bodies);
    const standing = bodies.filter((body) => body.object.id !== held && !heap.includes(body));
    this.#bystanders = armMoves ? new Map(standing.map((body) => [body.object.id, body])) : undefined;
  }

  afterStep(): void {
    const { world, gripper } = this.cell;
    if (world.held !== this.#held) {
      if (world.held !== undefined && gripper.busy) this.exemptions.grasped(world.held);
      this.#held = world.held;
      this.#lastHeld = world.held ?? this.#lastHeld;
    }
    this.#checkTouches();
    if (this.#steps % STRIDE.load === 0) this.#checkLoad();
    if (this.#steps++ % STRIDE.bystanders !== 0) return;
    const { bodies } = world;
    this.exemptions.follow(bodies);
    this.#checkBystanders(bodies);
  }

  finish(): void {
    const { touches } = this.cell.world.log;
    for (const { what, grasped } of this.#byFingers.map((index) => touches[index]!)) {
      if (!grasped) this.report("collision", `the fingers with ${what}`);
    }
  }

  /** An arm that has neither touched nor held anything in this leg has pushed nothing: a pile may settle for long. */
  get #hasTouched(): boolean {
    return this.cell.world.log.touches.some(({ until }) => until > this.#legBegan);
  }

  /** What is let go onto a heap in a container may tip against a finger. The heap then settles as the fingers leave. */
  #heapOnFingers(bodies: readonly Body[]): Body[] {
    const { log, time, held } = this.cell.world, container = this.#containerUnderLoad;
    const leans = held === undefined &&
      log.touches.some((it) => it.what === this.#lastHeld && time - it.until <= FLICKER);
    return leans && container
      ? bodies.filter((it) => it !== container && isWithinOutline(container, it.frame.position))
      : [];
  }

  /** What has just been let go onto a heap in a container may tumble back against the fingers, before the arm leaves. */
  #isTumbling(id: Id): boolean {
    const { held } = this.cell.world;
    return id === this.#lastHeld && held === undefined && this.#hasStood && this.#containerUnderLoad !== undefined;
  }

  get #containerUnderLoad(): Body | undefined {
    const { bodies } = this.cell.world, load = bodies.find(({ object }) => object.id === this.#lastHeld);
    return load && bodies.find((it) => it.object.form === "container" && isWithinOutline(it, load.frame.position));
  }

  get #sentTo(): Vec3 {
    const { rig, joints } = this.cell.world;
    return toolPoseOf(rig.chain, joints.map(({ target }) => target.position)).position;
  }

  /** An exempt contact has just knocked the hand off its path, so what it meets there is not the client's doing. */
  get #isDeflected(): boolean {
    return this.exemptions.isJolted && distance(this.cell.world.tool.position, this.#sentTo) > MOVED;
  }

  #checkTouches(): void {
    const { world, arm } = this.cell;
    for (; this.#touchCount < world.log.count; this.#touchCount++) {
      const { what } = world.log.touches[this.#touchCount]!;
      if (this.exemptions.covers(world.bodyOf(what))) this.exemptions.strike(what);
      else if (this.#isDeflected) this.exemptions.knock(what);
      else if (this.push.excuses(what)) continue;
      else if (arm.busy) this.report("collision", `the arm with ${what}`);
      else if (!this.#isTumbling(what)) this.#byFingers.push(this.#touchCount);
    }
  }

  /** It goes by where the arm is sent, since a load that is pressed slides in the fingers or holds the arm back. */
  #checkLoad(): void {
    const { world, arm } = this.cell, { held, time } = world;
    if (held === undefined || !arm.busy) return;
    const sentTo = this.#sentTo;
    for (const contact of world.contactsOf(held)) {
      const { what, normal } = contact, side = bears(contact) ? "below" : "beside", key = `${held} ${side} ${what}`;
      const last = this.#presses.get(key);
      const press = last && time - last.until <= FLICKER ? last : {
        from: sentTo,
        // A load that has slid in the fingers is as little known as an object that was moved.
        excused: [held, what].some((id) => this.exemptions.covers(world.bodyOf(id))),
      };
      this.#presses.set(key, { ...press, until: time });
      if (press.excused) this.exemptions.strike(what);
      else if (dot(subtract(press.from, sentTo), normal) > GIVE[side]) {
        this.report("collision", `${held}, which the arm holds, with ${what}`);
      }
    }
  }

  #checkBystanders(bodies: readonly Body[]): void {
    for (const body of bodies) {
      const { id } = body.object, before = this.#bystanders?.get(id);
      if (id === this.#held) this.#bystanders?.delete(id);
      else if (this.exemptions.isUpset(id) || this.push.excuses(id)) this.#bystanders?.set(id, body);
      else if (before && distance(body.frame.position, before.frame.position) > MOVED) {
        if (this.exemptions.covers(before)) this.exemptions.knock(id);
        else if (this.#hasTouched) this.report("collision", `${id} was pushed`);
        else this.#bystanders?.set(id, body);
      }
    }
  }
}
