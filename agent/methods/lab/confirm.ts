/** Which questions a plan raises, and in what order they are asked. */
import type { SkillChoice } from "../../../intents/ports.ts";
import type { SkillBeliefs } from "./beliefs.ts";
import { type Claim, conditionsOf, isFirst, isRemote, lastingClaim, oppositeEffects } from "./claims.ts";
import { isDoubted, wholeClaim } from "./estimates.ts";
import type { Performed } from "./problem.ts";

/** Of a step that is less sure than this to be of use, the model is asked whether it can be undone. */
const SURELY_USEFUL = 0.95;

/** The least chance that an object fits another parameter for which that role is looked into. */
const POSSIBLE_ROLE = 0.15;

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

/** What tells which argument a fact goes to, if the object would do as several: as what is poured, or poured into. */
function rolesOf({ skill, given, purpose }: Performed, beliefs: SkillBeliefs): Claim[] {
  if (!purpose) return [];
  const { fact } = purpose, { kind } = given[purpose.parameter]!;
  const { source } = beliefs.of({ about: "next state", skill, parameter: purpose.parameter, kind, fact });
  if (source === "person" || source === "experience") return [];
  const roles = skill.parameters.map((parameter) => ({ skill, parameter, kind })).filter((role) =>
    role.parameter === purpose.parameter || beliefs.of({ about: "kind", ...role }).probability > POSSIBLE_ROLE
  );
  if (roles.length === 1) return [];
  return roles.flatMap((
    role,
  ) => [{ about: "next state", ...role, fact }, ...oppositeEffects(beliefs.lists, role, fact)]);
}

/**
 * What opens a thing works while it is closed, so that needs no question. That an object has no word of a list needs
 * one only if it is to be given such a word: a part that is to be deburred may have to be burred first.
 */
function isWorthAsking(claim: Claim, { purpose }: Performed, { lists }: SkillBeliefs): boolean {
  if (claim.about !== "state") return true;
  const isReplaced = claim.parameter === purpose?.parameter && claim.others.includes(purpose.fact);
  return isRemote(lists, claim) ? isReplaced : !isReplaced;
}

/**
 * The next choice that would rank the alternatives to a step: of its skill, and then of its arguments. The last comes
 * first, so that the tool is known, and is left out of the choice of what it is used on.
 */
function choiceFor(step: Performed, beliefs: SkillBeliefs, kinds: readonly string[]): SkillChoice | undefined {
  const { skill, given, purpose } = step, { rankings } = beliefs.priors;
  if (!purpose) return undefined;
  const isUnranked = (claim: Claim) => beliefs.isOpen(claim) && !rankings.has(claim);
  const { parameter, fact } = purpose, { kind } = given[parameter]!;
  if (isUnranked({ about: "next state", skill, parameter, kind, fact })) {
    return { about: "skill", kind, fact, among: beliefs.options.lab.skills };
  }
  if (kinds.length > MOST_ALTERNATIVES) return undefined;
  for (const parameter of skill.parameters.toReversed()) {
    const claimOf = (kind: string): Claim => ({ about: "kind", skill, parameter, kind });
    const among = kinds.filter((kind) => !rankings.hasOtherRole(claimOf(kind))), { kind } = given[parameter]!;
    const isChosen = parameter !== purpose.parameter || !isFirst({ skill, parameter });
    if (isChosen && among.includes(kind) && isUnranked(claimOf(kind))) {
      return { about: "argument", skill, parameter, among };
    }
  }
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
  const { skill, given, purpose } = step, asked = beliefs.priors.questions;
  // Where only a missing answer called for the step, that answer decides whether it stays.
  if (purpose?.against && !isRemote(beliefs.lists, purpose.against)) await holds(purpose.against);
  const choice = beliefs.priors.questions === asked && choiceFor(step, beliefs, kinds);
  if (choice) await beliefs.choose(choice, signal);
  else for (const claim of rolesOf(step, beliefs)) await holds(claim);
  if (beliefs.priors.questions > asked) return false;

  const claims = claimsOf(step, beliefs);
  for (const claim of claims) if (isWorthAsking(claim, step, beliefs) && !await holds(claim)) return false;
  if (!purpose) return true;
  const { probability: makes } = beliefs.of(claims.find(({ about }) => about === "next state")!);
  if (makes * purpose.need < SURELY_USEFUL && !await holds(lastingClaim(skill), false)) return false;
  return beliefs.hasWorked(skill, given) || await holds(wholeClaim(skill, given, purpose));
}

/** Asks about a plan's steps, the last first. Those that only prepare a step which has fallen are passed over. */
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
