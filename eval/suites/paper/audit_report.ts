import type { Section } from "../../../telemetry/pages/sections.ts";
import { type Range, ratio, sum } from "../../../telemetry/statistics.ts";
import { amountOf, type Estimator } from "../../results/measures.ts";
import type { AnswerSource, Episode } from "../../suite.ts";
import type { Count } from "./audit.ts";
import { tableOf } from "./layout.ts";

const countOf = (key: Count) => ({ metrics }: Episode) => metrics[key] ?? 0;
const per = (top: Count, bottom: Count, range?: Range): Estimator => (episodes) =>
  ratio(episodes, countOf(top), countOf(bottom), range);
const rate = (top: Count, bottom: Count) => per(top, bottom, { most: 1 });

export function affordances(episodes: readonly Episode[]): Section {
  return {
    title: "Affordances",
    note: "The options that each method considers, judged by the true rules at every state of the first search, " +
      "imagined ones included. Real goals are the share of the simulations that reached the goal whose moves truly do.",
    table: tableOf(episodes, {
      "Branching factor": per("options", "states"),
      "Precision": rate("affordedOptions", "options"),
      "Recall": rate("affordedOptions", "trulyAfforded"),
      "Listed move length, cm": per("listedDistance", "listedPresent"),
      "Exact next states": rate("exactStates", "nextStateCalls"),
      "Real goals": rate("realGoals", "imaginedGoals"),
    }),
  };
}

const ERRORS: readonly (readonly [kind: string, words: string, wrong: Count, asked: Count])[] = [
  ["afforded", "next state after an afforded move", "affordedMisplaced", "affordedCalls"],
  ["blocked", "next state after a move that is covered or too near", "blockedMisplaced", "blockedCalls"],
  ["absent", "next state after a move of an absent colour", "absentMisplaced", "absentCalls"],
  ["listing", "listed move", "listedUnafforded", "listed"],
];

export function errorRates(episodes: readonly Episode[]): Section {
  // The variants of a method other than `full` mostly repeat the same calls, which must not count twice.
  const variant = episodes[0]?.factors.variant;
  const distinct = episodes.filter(({ method, factors }) => method === "full" || factors.variant === variant);
  const total = (count: Count) => sum(distinct.map(countOf(count)));
  return {
    title: "Error rates",
    note: "Over the first searches, in the kinds that --model simulated takes. A next state counts as wrong here " +
      "if a block is missing, extra or elsewhere, and not for a wrong level alone. " +
      "A listed move is wrong if it is not afforded.",
    table: {
      columns: ["Kind", "Of a", "Wrong", "Asked", "Rate"],
      rows: ERRORS.map(([kind, words, wrong, asked]) => {
        return [kind, words, total(wrong), total(asked), rate(wrong, asked)(distinct)];
      }),
    },
  };
}

export function cost(episodes: readonly Episode[], source: AnswerSource): Section {
  return {
    title: "Cost",
    note: "Calls are of the first search. Prompt tokens include the cached prefix, and seconds are what the model " +
      "took when it was asked. A spent step chose an unafforded option; at a miss, the arm did not bring about an " +
      "afforded one.",
    table: tableOf(episodes, {
      "Next-state calls": amountOf("nextStateCalls"),
      "Affordance calls": amountOf("affordanceCalls"),
      ...source.kind !== "simulated" && {
        "Unparsable replies": amountOf("unparsable"),
        "Prompt tokens": amountOf("promptTokens"),
        "Reply tokens": amountOf("replyTokens"),
        "Model seconds": amountOf("modelSeconds"),
      },
      "Spent steps": amountOf("spentSteps"),
      "Arm misses": amountOf("armMisses"),
    }),
  };
}
