/** Which questions a plan raises, and in what order they are asked. */
import type { SkillBeliefs } from "./beliefs.ts";
import { type Claim, conditionsOf, isRemote, lastingClaim } from "./claims.ts";
import { isDoubted, wholeClaim } from "./estimates.ts";
import type { Performed } from "./problem.ts";

/** Of a step that is less sure than this to be of use, the model is asked whether it can be undone. */
const SURELY_USEFUL = 0.95;

/** A longer list would take more time to read than the questions that it saves. */
const MOST_ALTERNATIVES = 100;

/** What a step relies on. A next state is asked for only where the kind is afforded, and states only if both hold. */
export function claimsOf({ skill, given, purpose }: Performed, { lists }: SkillBeliefs): Claim[] {
  const conditions = conditionsOf(lists, skill, given);
  if (!purpose) return conditions;
  const subject = { skill, parameter: purpose.parameter, kind: given[purpose.parameter]!.kind };
  return [
    { about: "kind", ...subject },
    { about: "next state", ...subject, fact: purpose.fact },
    ...conditions.filter(({ about, parameter }) => about === "kind" && parameter !== purpose.parameter),
    ...conditions.filter(({ about }) => about === "state"),
  ];
}

/**
 * What opens a thing works while it is closed, so that needs no question. That an object has no word of a list needs
 * one only if it is to be given such a word: a part that is to be deburred may have to be burred first.
 */
function isWorthAsking(claim: Claim, { purpose }: Performed, { lists }: SkillBeliefs): boolean {
  if (claim.about !== "state") return true;
  const isReplaced = claim.parameter === purpose?.parameter && claim.others.includes(purpose.fact);
  return isRemote(lists, claim) ? isReplaced : !(isReplaced && claim.others.length === 1);
}

/** The choice that would rank the alternatives to a claim. */
function choiceFor(claim: Claim, { purpose }: Performed, beliefs: SkillBeliefs, kinds: readonly string[]) {
  const { skill, parameter, kind } = claim;
  if (!purpose || !beliefs.isOpen(claim) || !beliefs.priors.isUnranked(claim)) return undefined;
  if (claim.about === "next state") {
    return { about: "skill", kind, fact: claim.fact, among: beliefs.options.lab.skills } as const;
  }
  const isFree = claim.about === "kind" && parameter !== purpose.parameter && kinds.length <= MOST_ALTERNATIVES;
  return isFree ? { about: "argument", skill, parameter, among: kinds } as const : undefined;
}

/** Asks about each step until an answer is against it, the last step first, since the others may be only for its sake. */
export async function confirm(
  steps: readonly Performed[],
  beliefs: SkillBeliefs,
  kinds: readonly string[],
  signal: AbortSignal,
): Promise<void> {
  async function stands(claim: Claim, expected = true): Promise<boolean> {
    if (!beliefs.isOpen(claim)) return true;
    await beliefs.ask(claim, signal);
    return isDoubted(beliefs.of(claim).probability) !== expected;
  }
  for (const step of steps.toReversed()) {
    const { skill, given, purpose } = step, claims = claimsOf(step, beliefs);
    const effect = claims.find(({ about }) => about === "next state");
    const ofSkills = effect && choiceFor(effect, step, beliefs, kinds);
    for (const claim of claims) {
      const choice = ofSkills ?? choiceFor(claim, step, beliefs, kinds);
      if (choice) return await beliefs.choose(choice, signal);
      if (isWorthAsking(claim, step, beliefs) && !await stands(claim)) return;
    }
    if (!purpose) continue;
    const { probability: makes } = beliefs.of(effect!);
    if (makes * purpose.need < SURELY_USEFUL && !await stands(lastingClaim(skill), false)) return;
    if (!beliefs.hasWorked(skill, given) && !await stands(wholeClaim(skill, given, purpose))) return;
  }
}
