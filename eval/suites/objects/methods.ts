import { Beliefs } from "../../../agent/experience/beliefs.ts";
import type { Experience } from "../../../agent/experience/experience.ts";
import { type LiftedOptions, liftedPlanner } from "../../../agent/methods/lifted/planner.ts";
import type { ModelClient } from "../../../agent/models/client.ts";
import { languageJudge } from "../../../agent/models/questions.ts";
import type { Planner } from "../../../agent/planner.ts";
import type { Context } from "../../../intents/context.ts";
import type { Guard } from "../../../intents/guard.ts";
import type { Rng } from "../../../intents/random.ts";
import { UNSTEADY } from "./tasks.ts";
import { unguidedProblem } from "./unguided.ts";

/** `lifted`, with one thing changed. */
export interface Ablation {
  readonly answers: "model" | "none" | "truth";
  readonly shuffledLabels?: true;
  readonly forgets?: true;
  readonly unguarded?: true;
  readonly search?: Pick<LiftedOptions, "correction" | "problemOf">;
}

export const CONTROLS: Readonly<Record<string, Ablation>> = {
  "lifted": { answers: "model" },
  "no LLM": { answers: "none" },
  "shuffled labels": { answers: "model", shuffledLabels: true },
  "true affordances": { answers: "truth" },
};

export const ABLATIONS: Readonly<Record<string, Ablation>> = {
  "no experience": { answers: "model", forgets: true },
  "no correction": { answers: "model", search: { correction: false } },
  "uniform rollouts": { answers: "model", search: { problemOf: unguidedProblem } },
  "LLM alone": { answers: "model", unguarded: true, search: { problemOf: unguidedProblem } },
};

const truth = ({ target }: Context): Promise<number> => Promise.resolve(UNSTEADY.includes(target ?? "table") ? 0 : 1);

export interface Parts {
  readonly llm: ModelClient | undefined;
  readonly experience: Experience;
  readonly guard: Guard;
  readonly rng: Rng;
}

export function plannerOf({ answers, forgets, search }: Ablation, { llm, experience, guard, rng }: Parts): Planner {
  const models = answers === "truth" ? { affords: truth, stays: truth } : llm && languageJudge(llm);
  const planner = liftedPlanner({
    ...search,
    guard,
    rng,
    beliefs: new Beliefs({ models, experience }),
  });
  return forgets ? { plan: planner.plan } : planner;
}
