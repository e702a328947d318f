import type { Fact, LabSkill } from "../../../../intents/lab_skills.ts";
import type { Answers } from "./answers.ts";
import type { Claim, Subject } from "./claims.ts";
import type { Memo } from "./memo.ts";

/** What is believed of a claim, and on whose word. Each source outranks those after it. */
export interface Opinion {
  readonly probability: number;
  readonly source: "person" | "experience" | "model" | "guess";
}

export type About<T extends Claim["about"]> = Extract<Claim, { about: T }>;

/** What the priors rest on. */
export interface Knowledge {
  readonly skills: readonly LabSkill[];
  readonly lists: readonly (readonly Fact[])[];
  readonly answers: Answers;
  /** Caches what is derived from the other members. */
  readonly memo: Memo;
  /** The lists of facts that apply to a kind. */
  listsOf(kind: string): readonly (readonly Fact[])[] | undefined;
  /** The belief in a next state, experience included. */
  effectOf(claim: About<"next state">): Opinion;
  /** Whether a person or a success has said if a kind fits. */
  isKnownToFit(claim: About<"kind">): boolean | undefined;
}

/** Whether a skill gives an argument one of some facts: "known" from a person or a trial, "believed" from a model. */
export function changes(
  { memo, effectOf }: Knowledge,
  { skill, parameter }: Omit<Subject, "kind">,
  words: readonly Fact[],
): "known" | "believed" | undefined {
  const sources = words.map((fact) =>
    memo.once(["changes", skill, parameter, fact], () => {
      const { probability, source } = effectOf({ about: "next state", skill, parameter, kind: "", fact });
      return probability > 0.5 ? source : "guess";
    })
  );
  if (sources.includes("person") || sources.includes("experience")) return "known";
  return sources.includes("model") ? "believed" : undefined;
}
