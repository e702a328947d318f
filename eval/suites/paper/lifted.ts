import { lifted } from "../../../agent/methods/mod.ts";
import { together } from "../../../intents/goals/conditions/together.ts";
import { goalOf } from "../../../intents/goals/goal.ts";
import { actOn } from "../../acting.ts";
import type { EpisodeContext, EpisodeOutcome } from "../../suite.ts";
import { Audit } from "./audit.ts";
import { REAL_STEPS, type Settings } from "./settings.ts";
import { startOf } from "./start.ts";
import { sceneOf } from "./tables.ts";

export const BUDGETS = ["default", "paper's"] as const;

export interface LiftedCase {
  readonly method: "lifted";
  readonly factors: {
    readonly blocks: number;
    readonly budget: typeof BUDGETS[number];
    readonly model: "yes" | "none";
  };
}

/** One whole episode of `lifted`, with its guard, from the same first state as the paper's methods. */
export async function runLiftedEpisode(
  { factors }: LiftedCase,
  context: EpisodeContext<Settings>,
): Promise<EpisodeOutcome> {
  const { settings: { simulations, depth }, seed, model, signal, planWith } = context;
  const scene = sceneOf(startOf(factors.blocks, seed)), condition = together(scene.objects.map(({ id }) => id));
  const audit = new Audit();
  const budget = factors.budget === "default" ? {} : { simulations, depth };

  const simulator = await context.simulator(scene);
  const { reason, steps, llmCalls, planningMs } = await actOn(simulator, { ground: () => goalOf(condition) }, {
    method: planWith ?? lifted({ budget }),
    model,
    seed,
    onEvent: audit.emit,
    maxAttempts: REAL_STEPS,
    signal,
  });
  return {
    ...condition.holds(simulator.truth())
      ? { status: "done" }
      : { status: "failed", reason: reason ?? "the true poses are not together" },
    steps: steps.length,
    llmCalls,
    planningMs,
    metrics: audit.costs,
  };
}
