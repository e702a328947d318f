/**
 * What is believed of a lab's skills before they are tried. Each prior is a base rate, which follows from how labs are
 * set up, and the model's answers add their log-odds to it. The rates are those of the tuning domains of the suite `skills`.
 */
import { describes } from "../../../../intents/catalogue.ts";
import { excludedBy, type LabSkill } from "../../../../intents/lab_skills.ts";
import { logit, sigmoid } from "../../../../intents/log_odds.ts";
import type { Said } from "./answers.ts";
import { type Claim, isFirst, isForModel, isLack } from "./claims.ts";
import { hindranceRate, RARE } from "./hindrance_rates.ts";
import { changes, type Knowledge, type Opinion } from "./knowledge.ts";

/** The share of kinds that fit a parameter, and of facts that a skill gives its first argument. */
const RATES = { kind: 0.17, effect: 0.06 };

/** Added to the log-odds of a kind that has a fact which the skill changes: what is dirty is for washing. */
const CONCERNED = 2;

/** Added to the log-odds of a kind that a parameter is named for, as {can} is for a watering can. */
const NAMED = 1.5;

/** A factor on the rate of effects for a later argument, which is mostly a tool or a place. */
const LATER_EFFECT = 0.7;

/** The optimistic prior of a claim that can still be asked about, since a question costs less than a failure. */
const OPTIMISTIC = 0.9;

/** The log-odds that stand in for such an answer, once a multiple-choice question has ranked the claim. */
const OPTIMISTIC_ANSWER = 2.3;

/** Scales the odds of a claim that has a likelier rival, since a lab seldom has two skills or tools for one job. */
const SECOND = 0.2;

/** The weight of a multiple-choice answer when the claim also has a yes-or-no one, since the two are correlated. */
const OVERLAP = 0.75;

/** The chance that a skill needs a fact that a person left out of its `needs`. */
const SLIGHT = 0.02;

/** The chance that a skill cannot be undone, if neither a person nor a model has said what it does. */
const UNKNOWN_HARM = 0.5;

const guess = (probability: number): Opinion => ({ probability, source: "guess" });

export function priorOf(known: Knowledge, claim: Claim): Opinion {
  const { lists, answers, memo } = known;
  if (!isForModel(lists, claim)) {
    if (claim.about !== "state") return guess(0);
    return guess(1 - (isLack(lists, claim.fact) ? RARE : SLIGHT));
  }
  const said = answers.on(claim), { answer } = said, source = answer === undefined ? "guess" : "model";
  if (claim.about === "state") {
    const rate = hindranceRate(known, claim, (kind) => priorOf(known, kind).probability);
    return { probability: sigmoid((answer ?? 0) - logit(rate)), source };
  }
  if (claim.about === "lasting") {
    if (cannotUndo(known, claim.skill)) return { probability: 1, source: "person" };
    if (answer !== undefined) return { probability: sigmoid(answer), source };
    return guess(answers.willAsk || claim.skill.makes ? 0 : UNKNOWN_HARM);
  }
  if (claim.about === "next state" && claim.given) {
    return answer === undefined
      ? guess(answers.willAsk ? OPTIMISTIC : RATES.effect)
      : { probability: sigmoid(answer), source };
  }
  if (answer === undefined && answers.willAsk && said.chosen === undefined) {
    return guess(OPTIMISTIC ** (isFirst(claim) ? 1 : 2));
  }
  const own = logOddsOf(known, claim, said);
  const rivals = claim.about === "kind" && isConcerned(known, claim, said) ? [] : answers.rivalsOf(claim);
  const rival = Math.max(...rivals.map((it) => memo.once(["rival", it], () => logOddsOf(known, it, answers.on(it)))));
  return { probability: sigmoid(own + (rival > own ? Math.log1p((SECOND - 1) * sigmoid(rival)) : 0)), source };
}

/** The log-odds of a claim about a kind or an effect, before its rivals are considered. */
function logOddsOf(known: Knowledge, claim: Claim, said: Said): number {
  const { answer, chosen = 0 } = said, own = answer ?? (known.answers.willAsk ? OPTIMISTIC_ANSWER : 0);
  if (claim.about !== "kind") return logit(RATES.effect * (isFirst(claim) ? 1 : LATER_EFFECT)) + chosen + own;
  const isNamed = describes(claim.parameter, claim.kind.split(" ").at(-1)!);
  return logit(RATES.kind) + (isConcerned(known, claim, said) ? CONCERNED : 0) + (isNamed ? NAMED : 0) +
    chosen * (answer === undefined ? 1 : OVERLAP) + own;
}

/** Whether the skill changes a fact of this kind. The model's effects are left out, as it often mixes up arguments. */
const isConcerned = (known: Knowledge, claim: Claim, { wasChanged }: Said): boolean =>
  wasChanged ||
  !!known.listsOf(claim.kind)?.some((list) => changes(known, claim, list) === "known");

/** By a person's `makes`, whether a skill replaces a word that no skill brings back. */
function cannotUndo({ skills, lists }: Knowledge, { makes = {} }: LabSkill): boolean {
  const made = skills.flatMap(({ makes = {} }) => Object.values(makes).flat());
  return Object.values(makes).flat().some((fact) => !excludedBy(lists, fact).some((it) => made.includes(it)));
}
