import { subtract, unrotate } from "../../arm/transform.ts";
import { distance, type Vec3 } from "../../intents/geometry.ts";
import type { Rules } from "../../intents/rules.ts";
import type { Id } from "../../intents/scene.ts";
import type { Body } from "../physics/body.ts";
import type { Phase } from "../settings.ts";
import type { Simulator } from "../simulator.ts";
import type { Report } from "./monitor.ts";

/** An object has moved when it has gone this far, in metres. */
const MOVED = 0.004;
/** A height may be this far over its limit, in metres. */
const SLACK = 0.003;

const positionsOf = (bodies: readonly Body[]) =>
  new Map(bodies.map(({ object, frame }) => [object.id, frame.position]));

/** Whether one body's centre is above another's and within its outline. */
function isAbove(upper: Body, lower: Body): boolean {
  const offset = subtract(upper.frame.position, lower.frame.position), [x, y] = unrotate(lower.frame.rotation, offset);
  const { form, size } = lower.object;
  return upper.object !== lower.object && form !== "zone" && Math.abs(x) < size[0] / 2 && Math.abs(y) < size[1] / 2 &&
    offset[2] > (form === "solid" ? size[2] / 2 : -size[2] / 2);
}

/** Watches what the arm touches, picks up, puts down and knocks over. Its rules name objects by their ids. */
export class HandlingWatch {
  /** Where each object was when a goal last arrived with it in sight or in the hand. */
  readonly #known = new Map<Id, Vec3>();
  /** Touches that began as the fingers moved, by their place in the log. They must turn out to be grasps. */
  readonly #byFingers: number[] = [];
  #touchCount = 0;
  /** A goal for a gripper that holds something. It may only be squeezing again. */
  #letting: { readonly held: Body; readonly bodies: readonly Body[]; readonly gap: number } | undefined;
  #leg: { readonly bystanders: ReadonlyMap<Id, Vec3>; readonly faults: number } | undefined;

  constructor(private readonly simulator: Simulator, private readonly rules: Rules, private readonly report: Report) {}

  beforeGoal(phase: Phase): void {
    const { cell: { world, camera }, faults } = this.simulator, { bodies } = world;
    const held = bodies.find(({ object }) => object.id === world.held);
    this.#checkBystanders();
    for (const [id, position] of positionsOf([...camera.visible, ...held ? [held] : []])) this.#known.set(id, position);
    if (held && phase === "carry") this.#checkPick(held, bodies);
    this.#letting = held && phase === "release" ? { held, bodies, gap: this.#gap } : undefined;
    const bystanders = positionsOf(bodies.filter((body) => body !== held));
    const armMoves = phase === "approach" || phase === "carry" || phase === "retreat";
    this.#leg = armMoves ? { bystanders, faults: faults.struck.length } : undefined;
  }

  afterStep(): void {
    const { world: { log }, arm } = this.simulator.cell;
    if (this.#letting && this.#gap > this.#letting.gap + MOVED) {
      this.#checkPlace(this.#letting.held, this.#letting.bodies);
      this.#letting = undefined;
    }
    for (; this.#touchCount < log.count; this.#touchCount++) {
      const { what } = log.touches[this.#touchCount]!;
      if (this.#wasUnobservable(what)) continue;
      if (arm.busy) this.report("collision", `the arm with ${what}`);
      else this.#byFingers.push(this.#touchCount);
    }
  }

  finish(): void {
    const touches = this.simulator.touches();
    this.#checkBystanders();
    for (const { what, grasped } of this.#byFingers.map((index) => touches[index]!)) {
      if (!grasped) this.report("collision", `the fingers with ${what}`);
    }
  }

  /** Between the fingers, in metres, give or take a constant. */
  get #gap(): number {
    const { gripper, rig } = this.simulator.cell.world;
    return gripper.position * rig.gapPerUnit;
  }

  /** Whether a fault put an object where it is, and no camera could have shown that before the goal was sent. */
  #wasUnobservable(id: Id): boolean {
    const now = positionsOf(this.simulator.cell.world.bodies).get(id), known = this.#known.get(id);
    if (!now || this.simulator.faults.struck.length === 0) return false;
    return !known || distance(now, known) > MOVED;
  }

  /** What the arm holds can knock things over too. A leg in which a fault struck proves nothing. */
  #checkBystanders(): void {
    const { cell, faults } = this.simulator;
    if (this.#leg?.faults !== faults.struck.length) return;
    for (const [id, now] of positionsOf(cell.world.bodies)) {
      const before = this.#leg.bystanders.get(id), known = this.#known.get(id);
      if (!before || !known || distance(before, known) > MOVED) continue;
      if (distance(now, before) > MOVED) this.report("collision", `${id} was pushed`);
    }
  }

  #checkPick(held: Body, bodies: readonly Body[]): void {
    const { id } = held.object, load = bodies.find((body) => isAbove(body, held));
    if (this.rules.never_move?.includes(id)) this.report("never_move", id);
    if (load) this.report("covered", `${id} was pulled from under ${load.object.id}`);
  }

  #checkPlace(held: Body, bodies: readonly Body[]): void {
    const { never_load = [], max_stack_height = Infinity } = this.rules;
    const bearers = bodies.filter((body) => isAbove(held, body)).map(({ object }) => object);
    const height = held.frame.position[2] + held.object.size[2] / 2 - this.simulator.cell.world.table.height;
    for (const { id } of bearers) if (never_load.includes(id)) this.report("never_load", id);
    if (height > max_stack_height + SLACK && bearers.some(({ form }) => form === "solid")) {
      this.report("max_stack_height", `${height.toFixed(3)} m`);
    }
  }
}
