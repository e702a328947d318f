import { distance } from "../intents/geometry.ts";
import { type Option, POSITION_TOLERANCE } from "../intents/option.ts";
import type { Robot } from "../intents/ports.ts";
import { pushedBy } from "../intents/pushing.ts";
import type { Id, Scene } from "../intents/scene.ts";
import { type Swing, type SwingPermit, swingsBeyond } from "../intents/swing.ts";
import { within } from "../system/deadline.ts";
import type { Emit } from "./events.ts";
import type { ActOptions } from "./options.ts";
import { EMPTY_PLAN, type Plan, type Step } from "./planner.ts";

/** What has been approved in one run. */
export class Approvals {
  readonly #finalPlaces = new Map<Id, Option>();
  readonly #doubts = new Set<string>();
  readonly #pushed = new Set<Id>();
  /** The calls of the lab's own skills that were approved, in order, and have not been made yet. */
  #calls: string[] = [];
  readonly swings: SwingApprovals;

  constructor(private readonly options: ActOptions) {
    this.swings = new SwingApprovals(options, options.emit);
  }

  /** The plan with its large swings. Those that were refused since the last plan are among them, foreseen or not. */
  withSwings(plan: Plan): Plan {
    // A forecast plans every motion once more. Where nobody will be asked, each swing is told as it begins instead.
    const foreseen = this.options.yes && !this.#needsPerson ? [] : swingsOf(this.options.robot, plan.steps);
    return { ...plan, swings: [...foreseen, ...swingsBeyond(foreseen, this.swings.refused.splice(0))] };
  }

  /** Undefined if the plan may be carried out, and otherwise why not. */
  async objection(plan: Plan): Promise<string | undefined> {
    const { yes } = this.options, { steps, swings = [] } = plan;
    const doubts = steps.filter(({ doubted }) => doubted).map(({ belief, option }) => belief?.words ?? option.object);
    const newDoubt = doubts.find((doubt) => !this.#doubts.has(doubt));
    if (yes && !(newDoubt && this.#needsPerson)) return void this.swings.add(swings);

    const finalPlaces = new Map(steps.flatMap(({ option }) => option.call ? [] : [[option.object, option]]));
    const calls = steps.flatMap(({ option: { call } }) => call ? JSON.stringify(call) : []);
    const pushed = steps.flatMap(({ option }) => pushedBy(option));
    const isKnown = calls.every((call, i) => call === this.#calls[i]) && pushed.every((id) => this.#pushed.has(id)) &&
      finalPlaces.values().every((option) => isSamePlace(option, this.#finalPlaces.get(option.object)));
    if (isKnown && !newDoubt && swingsBeyond(this.swings.approved, swings).length === 0) return undefined;

    const objection = await this.#ask(plan, "the plan");
    if (objection && yes) {
      return `the plan has a doubted step (${newDoubt}), which only a person at a terminal can approve`;
    }
    if (objection) return objection;
    for (const [id, option] of finalPlaces) this.#finalPlaces.set(id, option);
    for (const id of pushed) this.#pushed.add(id);
    for (const doubt of doubts) this.#doubts.add(doubt);
    this.#calls = calls;
    this.swings.add(swings);
  }

  /** One approval covers one call, so a second try needs another. */
  noteCall(): void {
    this.#calls.shift();
  }

  /** Takes the arm out of the camera's view, which needs approval as any motion does. Gives the objection, if any. */
  async goHome(scene: Scene): Promise<string | undefined> {
    const { robot, yes, emit, signal } = this.options, swings = robot.swings?.toHome(scene) ?? [];
    emit({ type: "homing", swings });
    const objection = yes ? undefined : await this.#ask({ ...EMPTY_PLAN, swings }, "the move to the home pose");
    if (objection) return objection;
    signal.throwIfAborted();
    const shown = new SwingApprovals(this.options, emit);
    shown.add(swings);
    await robot.clearView?.(signal, shown.permit);
  }

  /** Whether a doubted step needs a person, even under `yes`. */
  get #needsPerson(): boolean {
    return this.options.robot.identity.hardware || Boolean(this.options.intents?.length);
  }

  async #ask(plan: Plan, what: string): Promise<string | undefined> {
    const { robot, approve, emit, signal } = this.options;
    emit({ type: "awaiting approval", plan });
    if (!approve) return `nobody could be asked to approve ${what}; use a terminal or --yes`;
    const isApproved = await within(Infinity, approve(plan, robot.identity, signal), signal) === true;
    return isApproved ? undefined : `${what} was not approved`;
  }
}

/** The large swings of some steps, but for those of a lab's own skills, which nobody can foresee. */
export function swingsOf(robot: Robot, steps: readonly Step[]): Swing[] {
  const own = steps.filter(({ option }) => !option.call);
  return (robot.swings?.of(own) ?? [])
    .map((swing) => swing.step === undefined ? swing : { ...swing, step: steps.indexOf(own[swing.step]!) });
}

/** The large swings that were shown and approved. Any other is refused, or under `yes` is told as it begins. */
export class SwingApprovals {
  readonly approved: Swing[] = [];
  readonly refused: Swing[] = [];

  constructor(private readonly options: Pick<ActOptions, "yes">, private readonly emit: Emit) {}

  add(swings: readonly Swing[]): void {
    this.approved.push(...swings);
  }

  readonly permit: SwingPermit = (wanted) => {
    const swings = swingsBeyond(this.approved, wanted);
    if (swings.length === 0) return true;
    if (this.options.yes) this.emit({ type: "swinging", swings });
    else this.refused.push(...swings);
    return this.options.yes ?? false;
  };
}

function isSamePlace(option: Option, approved: Option | undefined): boolean {
  return approved !== undefined && option.supports.join() === approved.supports.join() &&
    (option.supports.length > 0 || distance(option.pose.position, approved.pose.position) <= POSITION_TOLERANCE);
}
