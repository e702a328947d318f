import { distance } from "../intents/geometry.ts";
import { type Option, POSITION_TOLERANCE } from "../intents/option.ts";
import type { RobotIdentity } from "../intents/ports.ts";
import type { Id } from "../intents/scene.ts";
import type { Emit } from "./events.ts";
import type { Plan } from "./planner.ts";

export interface ApprovalOptions {
  /** Approves beforehand, but never a doubted step on hardware or against the user's own intents. */
  readonly yes?: boolean;
  /** The user has added intents of their own. */
  readonly hasIntents?: boolean;
  /** Asks a person. Without it, what `yes` does not cover is declined. */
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
      if (yes) return `the plan has a doubted step (${newDoubt}), which only a person at a terminal can approve`;
      return approve
        ? "the plan was not approved"
        : "nobody could be asked to approve the plan; use a terminal or --yes";
    }
    for (const [id, option] of finalPlaces) this.#finalPlaces.set(id, option);
    for (const doubt of doubts) this.#doubts.add(doubt);
  }
}

function isSamePlace(option: Option, approved: Option | undefined): boolean {
  return approved !== undefined && option.supports.join() === approved.supports.join() &&
    (option.supports.length > 0 || distance(option.pose.position, approved.pose.position) <= POSITION_TOLERANCE);
}
