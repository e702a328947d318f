/** Which questions a plan raises, and in what order they are asked. */
import type { SkillChoice } from "../../../intents/ports.ts";
import type { SkillBeliefs } from "./beliefs/beliefs.ts";
import { type Claim, conditionsOf, isInapplicable, lastingClaim } from "./beliefs/claims.ts";
import { attemptClaim, isDoubted } from "./estimates.ts";
import type { Performed } from "./problem.ts";

/** Below this probability that a step is useful, the model is asked whether it can be undone. */
const SURELY_USEFUL = 0.95;

/** Above this probability that a fact is harmless, no answer of a small model would change the plan. */
const HARMLESS = 0.975;

/** A longer list would take more time to read than the questions that it saves. */
const MOST_ALTERNATIVES = 100;

/** What a step relies on. A next state is asked for only where the kind is afforded, and states only if both hold. */
export function claimsOf({ skill, given, purpose }: Performed, { lists }: SkillBeliefs): Claim[] {
  const conditions = conditionsOf(lists, skill, given);
  if (!purpose) return conditions;
  const subject = { skill, parameter: purpose.parameter, kind: given[purpose.parameter]!.kind };
  return [
    { about: "kind", ...subject, isChanged: true },
    { about: "next state", ...subject, fact: purpose.fact },
    ...conditions.filter(({ about, parameter }) => about === "kind" && parameter !== purpose.parameter),
    ...conditions.filter(({ about }) => about === "state"),
  ];
}

/** A likely harmless fact is not asked about if no other object could take that argument's place. */
function isWorthAsking(claim: Claim, { purpose }: Performed, beliefs: SkillBeliefs): boolean {
  const isFixed = claim.about === "state" &&
    (claim.parameter === purpose?.parameter || isInapplicable(beliefs.lists, claim));
  return !isFixed || beliefs.of(claim).probability < HARMLESS;
}

/** The choice that would rank the alternatives to a claim of a step, if there is one that has not been put. */
function choiceFor(
  claim: Claim,
  step: Performed,
  beliefs: SkillBeliefs,
  kinds: readonly string[],
): SkillChoice | undefined {
  const { skill, purpose } = step, { parameter, kind } = claim, choices: SkillChoice[] = [];
  if (!purpose || claim.about === "state") return undefined;
  if (parameter === purpose.parameter) {
    const { fact } = purpose, effect = { about: "next state", skill, parameter, kind, fact } as const;
    const { source, probability } = beliefs.of(effect);
    if (beliefs.isOpen(effect)) choices.push({ about: "skill", kind, fact, among: beliefs.options.lab.skills });
    if (skill.parameters.length > 1 && !isDoubted(probability) && (beliefs.isOpen(effect) || source === "model")) {
      choices.push({ about: "parameter", skill, fact, among: skill.parameters });
    }
  } else if (beliefs.isOpen(claim) && kinds.length <= MOST_ALTERNATIVES) {
    choices.push({ about: "argument", skill, parameter, among: kinds });
  }
  return choices.find((choice) => beliefs.answers.willAsk && !beliefs.answers.hasChosen(choice));
}

/** Asks about a step until an answer is against it, or a choice may have shown a better one. True if it stands. */
async function stands(
  step: Performed,
  beliefs: SkillBeliefs,
  kinds: readonly string[],
  signal: AbortSignal,
): Promise<boolean> {
  async function holds(claim: Claim, expected = true): Promise<boolean> {
    if (!beliefs.isOpen(claim)) return true;
    await beliefs.ask(claim, signal);
    return isDoubted(beliefs.of(claim).probability) !== expected;
  }
  const { skill, given, purpose } = step, claims = claimsOf(step, beliefs);
  // The step is there only because a fact may be in the way. That is asked first, and the search repeated.
  if (purpose?.against && beliefs.isOpen(purpose.against) && !isInapplicable(beliefs.lists, purpose.against)) {
    await beliefs.ask(purpose.against, signal);
    return false;
  }
  for (const claim of claims) {
    const choice = choiceFor(claim, step, beliefs, kinds);
    if (choice) await beliefs.choose(choice, signal);
    if (choice || (isWorthAsking(claim, step, beliefs) && !await holds(claim))) return false;
  }
  if (!purpose) return true;
  const { probability: makes } = beliefs.of(claims.find(({ about }) => about === "next state")!);
  if ((purpose.isSpeculative || makes * purpose.need < SURELY_USEFUL) && !await holds(lastingClaim(skill), false)) {
    return false;
  }
  return beliefs.hasWorked(skill, given) || await holds(attemptClaim(skill, given, purpose));
}

/** Asks about a plan's steps, the last first. Those that only prepare a rejected step are skipped. */
export async function confirm(
  steps: readonly Performed[],
  beliefs: SkillBeliefs,
  kinds: readonly string[],
  signal: AbortSignal,
): Promise<void> {
  let isWanted = true;
  for (const step of steps.toReversed()) {
    if (isWanted || !step.purpose?.against) isWanted = await stands(step, beliefs, kinds, signal);
  }
}
