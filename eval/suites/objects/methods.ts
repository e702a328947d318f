import type { LiftedOptions } from "../../../agent/methods/lifted/planner.ts";
import { lifted, type Method } from "../../../agent/methods/mod.ts";
import type { Context } from "../../../intents/context.ts";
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

export function methodOf({ answers, forgets, search }: Ablation): Method {
  return (dependencies) => {
    const judge = answers === "truth" ? { affords: truth, stays: truth } : dependencies.judge;
    const planner = lifted(search)({ ...dependencies, judge });
    return forgets ? { plan: planner.plan } : planner;
  };
}
