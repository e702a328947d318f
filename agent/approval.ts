import { distance } from "../intents/geometry.ts";
import { type Option, POSITION_TOLERANCE } from "../intents/option.ts";
import type { Robot, RobotIdentity } from "../intents/ports.ts";
import type { Id } from "../intents/scene.ts";
import type { Emit } from "./events.ts";
import type { Plan } from "./planner.ts";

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

  constructor(readonly robot: RobotIdentity, readonly options: ApprovalOptions, readonly emit: Emit) {}

  /** Undefined if the plan may be carried out, and otherwise why not. */
  async objection(plan: Plan, signal: AbortSignal): Promise<string | undefined> {
    const { yes, hasIntents, approve } = this.options;
    const doubts = plan.steps.filter(({ doubted }) => doubted).map(({ belief, option }) =>
      belief?.words ?? option.object
    );
    const newDoubt = doubts.find((doubt) => !this.#doubts.has(doubt));
    if (yes && !(newDoubt && (this.robot.hardware || hasIntents))) return undefined;

    const finalPlaces = new Map(plan.steps.map(({ option }) => [option.object, option]));
    const isKnown = finalPlaces.values().every((option) => isSamePlace(option, this.#finalPlaces.get(option.object)));
    if (isKnown && !newDoubt) return undefined;

    this.emit({ type: "awaiting approval", plan });
    if (!await approve?.(plan, this.robot, signal)) {
      return yes
        ? `the plan has a doubted step (${newDoubt}), which only a person at a terminal can approve`
        : whyUnapproved("the plan", this.options);
    }
    for (const [id, option] of finalPlaces) this.#finalPlaces.set(id, option);
    for (const doubt of doubts) this.#doubts.add(doubt);
  }
}

export interface LookOptions extends ApprovalOptions {
  readonly robot: Pick<Robot, "identity" | "blocksView" | "clearView">;
  readonly emit?: Emit;
  readonly signal: AbortSignal;
}

/** A plan that moves the arm and no object. */
const HOMING: Plan = {
  steps: [],
  simulations: 0,
  tree: { label: "now", visits: 0, value: 0, children: [] },
  refusals: [],
};

/** Takes the arm out of the camera's view, which needs approval as any motion does. Gives the objection, if any. */
export async function lookFromHome(options: LookOptions): Promise<string | undefined> {
  const { robot, yes, approve, emit, signal } = options;
  if (!robot.blocksView?.()) return undefined;
  emit?.({ type: "homing" });
  if (!yes) {
    emit?.({ type: "awaiting approval", plan: HOMING });
    const approved = await approve?.(HOMING, robot.identity, signal);
    if (!approved) return whyUnapproved("the move to the home pose", options);
  }
  signal.throwIfAborted();
  await robot.clearView?.(signal);
}

function whyUnapproved(what: string, { approve }: ApprovalOptions): string {
  return approve ? `${what} was not approved` : `nobody could be asked to approve ${what}; use a terminal or --yes`;
}

function isSamePlace(option: Option, approved: Option | undefined): boolean {
  return approved !== undefined && option.supports.join() === approved.supports.join() &&
    (option.supports.length > 0 || distance(option.pose.position, approved.pose.position) <= POSITION_TOLERANCE);
}
