import { distance } from "../intents/geometry.ts";
import { type Option, POSITION_TOLERANCE } from "../intents/option.ts";
import type { Robot, RobotIdentity, SwingForecast } from "../intents/ports.ts";
import type { Id, Scene } from "../intents/scene.ts";
import { type Swing, type SwingPermit, swingsBeyond } from "../intents/swing.ts";
import type { Emit } from "./events.ts";
import { EMPTY_PLAN, type Plan } from "./planner.ts";

export interface ApprovalOptions {
  /** Approves beforehand, but never a doubted step on hardware or against the user's own intents. */
  readonly yes?: boolean;
  /** The user has added intents of their own. */
  readonly hasIntents?: boolean;
  /** Asks a person; a plan without steps only takes the arm home. Without it, what `yes` does not cover is declined. */
  readonly approve?: (plan: Plan, robot: RobotIdentity, signal: AbortSignal) => Promise<boolean>;
}

/** What has been approved in one run. */
export class Approvals {
  readonly #finalPlaces = new Map<Id, Option>();
  readonly #doubts = new Set<string>();
  readonly #swings: SwingApprovals;

  constructor(readonly robot: RobotIdentity, readonly options: ApprovalOptions, readonly emit: Emit) {
    this.#swings = new SwingApprovals(options, emit);
  }

  /** For the robot to ask as it moves. */
  get permit(): SwingPermit {
    return this.#swings.permit;
  }

  /** The plan with its large swings. Those that were refused since the last plan are among them, foreseen or not. */
  withSwings(plan: Plan, forecast: SwingForecast | undefined): Plan {
    // A forecast plans every motion once more. Where nobody will be asked, each swing is told as it begins instead.
    const isUnasked = this.options.yes && !this.robot.hardware && !this.options.hasIntents;
    const foreseen = isUnasked ? [] : forecast?.of(plan.steps) ?? [];
    return { ...plan, swings: [...foreseen, ...swingsBeyond(foreseen, this.#swings.takeRefused())] };
  }

  /** Undefined if the plan may be carried out, and otherwise why not. */
  async objection(plan: Plan, signal: AbortSignal): Promise<string | undefined> {
    const { yes, hasIntents, approve } = this.options, { swings = [] } = plan;
    const doubts = plan.steps.filter(({ doubted }) => doubted).map(({ belief, option }) =>
      belief?.words ?? option.object
    );
    const newDoubt = doubts.find((doubt) => !this.#doubts.has(doubt));
    if (yes && !(newDoubt && (this.robot.hardware || hasIntents))) return void this.#swings.add(swings);

    const finalPlaces = new Map(plan.steps.map(({ option }) => [option.object, option]));
    const isKnown = finalPlaces.values().every((option) => isSamePlace(option, this.#finalPlaces.get(option.object)));
    if (isKnown && !newDoubt && this.#swings.cover(swings)) return undefined;

    this.emit({ type: "awaiting approval", plan });
    if (!await approve?.(plan, this.robot, signal)) {
      return yes
        ? `the plan has a doubted step (${newDoubt}), which only a person at a terminal can approve`
        : whyUnapproved("the plan", this.options);
    }
    for (const [id, option] of finalPlaces) this.#finalPlaces.set(id, option);
    for (const doubt of doubts) this.#doubts.add(doubt);
    this.#swings.add(swings);
  }
}

/** The large swings that were shown and approved. Any other is refused, or under `yes` is told as it begins. */
export class SwingApprovals {
  readonly #approved: Swing[] = [];
  readonly #refused: Swing[] = [];

  constructor(private readonly options: Pick<ApprovalOptions, "yes">, private readonly emit: Emit | undefined) {}

  add(swings: readonly Swing[]): void {
    this.#approved.push(...swings);
  }

  cover(swings: readonly Swing[]): boolean {
    return swingsBeyond(this.#approved, swings).length === 0;
  }

  takeRefused(): Swing[] {
    return this.#refused.splice(0);
  }

  readonly permit: SwingPermit = (wanted) => {
    const swings = swingsBeyond(this.#approved, wanted);
    if (swings.length === 0) return true;
    if (this.options.yes) this.emit?.({ type: "swinging", swings });
    else this.#refused.push(...swings);
    return this.options.yes ?? false;
  };
}

export interface HomingOptions extends ApprovalOptions {
  readonly robot: Pick<Robot, "identity" | "swings" | "clearView">;
  readonly emit?: Emit;
  readonly signal: AbortSignal;
}

/** Takes the arm out of the camera's view, which needs approval as any motion does. Gives the objection, if any. */
export async function goHomeIfApproved(scene: Scene, options: HomingOptions): Promise<string | undefined> {
  const { robot, yes, approve, emit, signal } = options;
  const swings = robot.swings?.toHome(scene) ?? [], plan = { ...EMPTY_PLAN, swings };
  emit?.({ type: "homing", swings });
  if (!yes) {
    emit?.({ type: "awaiting approval", plan });
    if (!await approve?.(plan, robot.identity, signal)) return whyUnapproved("the move to the home pose", options);
  }
  signal.throwIfAborted();
  const shown = new SwingApprovals(options, emit);
  shown.add(swings);
  await robot.clearView?.(signal, shown.permit);
}

function whyUnapproved(what: string, { approve }: ApprovalOptions): string {
  return approve ? `${what} was not approved` : `nobody could be asked to approve ${what}; use a terminal or --yes`;
}

function isSamePlace(option: Option, approved: Option | undefined): boolean {
  return approved !== undefined && option.supports.join() === approved.supports.join() &&
    (option.supports.length > 0 || distance(option.pose.position, approved.pose.position) <= POSITION_TOLERANCE);
}
