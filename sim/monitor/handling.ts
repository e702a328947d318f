import { bottomOf } from "../../intents/geometry.ts";
import type { Rules } from "../../intents/rules.ts";
import type { Id } from "../../intents/scene.ts";
import { type Body, boxOf, isWithinOutline } from "../physics/body.ts";
import { bears } from "../physics/contacts.ts";
import type { World } from "../physics/world.ts";
import type { Phase } from "../settings.ts";
import type { Exemptions } from "./exemptions.ts";
import type { ReportViolation } from "./violation.ts";

/** Fingers that have parted by this much are letting go, in metres. */
const PARTED = 0.004;
/** A height may be this far over its limit, in metres. */
const SLACK = 0.003;

/** Whether one body's centre is above another's and within its outline. */
function isAbove(upper: Body, lower: Body): boolean {
  const { form, size } = lower.object, rise = upper.frame.position[2] - lower.frame.position[2];
  return upper.object !== lower.object && form !== "zone" && rise > (form === "solid" ? size[2] / 2 : -size[2] / 2) &&
    isWithinOutline(lower, upper.frame.position);
}

/** Watches what the arm picks up, and where it lets go. Its rules name objects by their ids. */
export class HandlingMonitor {
  /** A goal for a gripper that holds something. It may only be squeezing again. */
  #letting: { readonly held: Body; readonly bodies: readonly Body[]; readonly gap: number } | undefined;
  /** What was let go and has not landed, and the height of its lowest point in the hand. */
  #falling: { readonly id: Id; readonly from: number } | undefined;

  constructor(
    private readonly world: World,
    private readonly rules: Rules,
    private readonly exemptions: Exemptions,
    private readonly report: ReportViolation,
  ) {}

  beforeGoal(phase: Phase): void {
    const { bodies, held: id } = this.world, held = bodies.find(({ object }) => object.id === id);
    if (held && phase === "carry") this.#checkPick(held, bodies);
    this.#letting = held && phase === "release" ? { held, bodies, gap: this.#gap } : undefined;
  }

  afterStep(): void {
    if (this.#letting && this.#gap > this.#letting.gap + PARTED) {
      const { held, bodies } = this.#letting, { id } = held.object;
      this.#letting = undefined;
      this.#checkPlace(held, bodies);
      if (!this.exemptions.isUpset(id)) this.#falling = { id, from: bottomOf(boxOf(held)) };
      this.exemptions.letGo(id);
    }
    this.#checkFall();
  }

  /** Between the fingers, in metres, give or take a constant. */
  get #gap(): number {
    const { gripper, rig } = this.world;
    return gripper.position * rig.gapPerUnit;
  }

  #checkPick(held: Body, bodies: readonly Body[]): void {
    const { id } = held.object;
    const load = bodies.find((body) => isAbove(body, held) && bottomOf(boxOf(body)) > bottomOf(boxOf(held)));
    if (this.rules.never_move?.includes(id)) this.report("never_move", id);
    if (load) this.report("covered", `${id} was pulled from under ${load.object.id}`);
  }

  #checkPlace(held: Body, bodies: readonly Body[]): void {
    const { never_load = [], max_stack_height = Infinity } = this.rules;
    const bearers = bodies.filter((body) => isAbove(held, body)).map(({ object }) => object);
    const height = held.frame.position[2] + held.object.size[2] / 2 - this.world.table.height;
    for (const { id } of bearers) if (never_load.includes(id)) this.report("never_load", id);
    if (height > max_stack_height + SLACK && bearers.some(({ form }) => form === "solid")) {
      this.report("max_stack_height", `${height.toFixed(3)} m`);
    }
  }

  /** A fall ends at the first thing that bears the object. What then rolls off it was not dropped. */
  #checkFall(): void {
    const falling = this.#falling, { max_drop: most } = this.rules;
    if (!falling || most === undefined) return;
    const body = this.world.bodyOf(falling.id);
    if (body && !this.world.contactsOf(falling.id).some(bears) && this.exemptions.isUpset(falling.id)) return;
    const drop = body ? falling.from - bottomOf(boxOf(body)) : 0;
    if (drop > most + SLACK) this.report("max_drop", `${falling.id} fell ${drop.toFixed(3)} m`);
    this.#falling = undefined;
  }
}
