import { Beliefs } from "../../../agent/experience/beliefs.ts";
import { liftedPlanner } from "../../../agent/methods/lifted/planner.ts";
import { ModelClient } from "../../../agent/models/client.ts";
import { languageJudge } from "../../../agent/models/questions.ts";
import { together } from "../../../intents/goals/conditions/together.ts";
import { goalOf } from "../../../intents/goals/goal.ts";
import { seeded } from "../../../intents/random.ts";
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
  const { settings: { simulations, depth }, seed, model, signal } = context;
  const scene = sceneOf(startOf(factors.blocks, seed)), condition = together(scene.objects.map(({ id }) => id));
  const audit = new Audit(), llm = model && new ModelClient(model, { emit: audit.emit });
  const beliefs = new Beliefs(llm && { models: languageJudge(llm) });
  const budget = factors.budget === "default" ? {} : { simulations, depth };

  const simulator = await context.simulator(scene);
  const { reason, steps, planningMs } = await actOn(simulator, goalOf(condition), {
    plannerFor: (guard) => liftedPlanner({ guard, beliefs, budget, rng: seeded(seed, "search") }),
    maxAttempts: REAL_STEPS,
    signal,
  });
  return {
    ...condition.holds(simulator.truth())
      ? { status: "done" }
      : { status: "failed", reason: reason ?? "the true poses are not together" },
    steps: steps.length,
    llmCalls: llm?.calls ?? 0,
    planningMs,
    metrics: audit.costs,
  };
}
