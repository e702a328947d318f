/**
 * What is believed of a lab's skills before they are tried. Each prior is a base rate, which follows from how labs are
 * set up, and the model's answers add their log-odds to it. The rates are those of the tuning domains of the suite `skills`.
 */
import { describes } from "../../../../intents/catalogue.ts";
import { excludedBy, type LabSkill } from "../../../../intents/lab_skills.ts";
import { logit, sigmoid } from "../../../../intents/log_odds.ts";
import { type Claim, isFirst, isForModel, isLack } from "./claims.ts";
import { hindranceRate, REMOTE } from "./hindrance_rates.ts";
import { changes, type Knowledge, type Opinion } from "./knowledge.ts";

/** The share of kinds that fit a parameter, and of facts that a skill gives its first argument. */
const RATES = { kind: 0.17, effect: 0.06 };

/** Added to the log-odds of a kind that has a fact which the skill changes: what is dirty is for washing. */
const CONCERNED = 2;

/** Added to the log-odds of a kind that a parameter is named for, as {can} is for a watering can. */
const NAMED = 1.5;

/** A factor on the rate of effects for a later argument, which is mostly a tool or a place. */
const LATER_EFFECT = 0.7;

/** A claim that has yet to be asked about is hoped to be true, as a question costs less than a failed attempt. */
const HOPED = 0.9;

/** The same once a choice has ranked it, as the log-odds of the answer. */
const HOPED_ANSWER = 2.3;

/** A factor on the odds of a second skill for a fact, or a second tool for a skill, beside a likelier one that is sure. */
const SECOND = 0.2;

/** A choice among kinds and the answer on one of them say much the same, so with both the choice counts this much. */
const OVERLAP = 0.75;

/** The chance that a fact matters which a person has left out. */
const SLIGHT = 0.02;

/** The chance that a skill cannot be undone, if neither a person nor a model has said what it does. */
const UNKNOWN_HARM = 0.5;

const guess = (probability: number): Opinion => ({ probability, source: "guess" });

export function priorOf(known: Knowledge, claim: Claim): Opinion {
  const { lists, answers, memo } = known;
  if (!isForModel(lists, claim)) {
    return guess(claim.about !== "state" ? 0 : isLack(lists, claim.fact) ? 1 - REMOTE : 1 - SLIGHT);
  }
  const answer = answers.to(claim), source = answer === undefined ? "guess" : "model";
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
      ? guess(answers.willAsk ? HOPED : RATES.effect)
      : { probability: sigmoid(answer), source };
  }
  if (answer === undefined && answers.willAsk && answers.leaningTo(claim) === undefined) {
    return guess(HOPED ** (isFirst(claim) ? 1 : 2));
  }
  const own = logOddsOf(known, claim);
  const rivals = claim.about === "kind" && isConcerned(known, claim) ? [] : answers.rivalsOf(claim);
  const rival = Math.max(...rivals.map((it) => memo.once(["rival", it], () => logOddsOf(known, it))));
  return { probability: sigmoid(own + (rival > own ? Math.log1p((SECOND - 1) * sigmoid(rival)) : 0)), source };
}

/** Of a kind or an effect, without regard to its rivals. */
function logOddsOf(known: Knowledge, claim: Claim): number {
  const { answers } = known, answer = answers.to(claim), leaning = answers.leaningTo(claim) ?? 0;
  const said = answer ?? (answers.willAsk ? HOPED_ANSWER : 0);
  if (claim.about !== "kind") return logit(RATES.effect * (isFirst(claim) ? 1 : LATER_EFFECT)) + leaning + said;
  const isNamed = describes(claim.parameter, claim.kind.split(" ").at(-1)!);
  return logit(RATES.kind) + (isConcerned(known, claim) ? CONCERNED : 0) + (isNamed ? NAMED : 0) +
    leaning * (answer === undefined ? 1 : OVERLAP) + said;
}

/** A model often gives an effect to the wrong argument, so its word on that is not enough. */
const isConcerned = (known: Knowledge, claim: Claim): boolean =>
  known.answers.wasChanged(claim) ||
  !!known.listsOf(claim.kind)?.some((list) => changes(known, claim, list) === "known");

/** By a person's `makes`, whether a skill replaces a word that no skill brings back. */
function cannotUndo({ skills, lists }: Knowledge, { makes = {} }: LabSkill): boolean {
  const made = skills.flatMap(({ makes = {} }) => Object.values(makes).flat());
  return Object.values(makes).flat().some((fact) => !excludedBy(lists, fact).some((it) => made.includes(it)));
}
