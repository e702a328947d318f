import { GOAL_REWARD, rewardFor } from "../../../agent/methods/paper/problem.ts";
import { type Section, type TableCell, tabulate } from "../../../telemetry/pages/sections.ts";
import { groupsBy, share } from "../../../telemetry/statistics.ts";
import { type Difference, differences } from "../../results/compare.ts";
import { amountOf, doneOf, factorOf, isDone, meanOf, rowsOf } from "../../results/measures.ts";
import type { EpisodeGroup, Estimator } from "../../results/measures.ts";
import type { Episode, RunSetup } from "../../suite.ts";
import { affordances, cost, errorRates } from "./audit_report.ts";
import { besidePublished, chartOf, restOfPublished } from "./layout.ts";
import { REAL_STEPS, type Settings } from "./settings.ts";
import { terms, verdict } from "./verdict.ts";

export function report(episodes: readonly Episode[], setup: RunSetup<Settings>): Section[] {
  const lifted = episodes.filter(({ method }) => method === "lifted");
  const paper = episodes.filter(({ method }) => method !== "lifted");
  const sections = paper.length === 0 ? [] : [
    verdict(comparisons(paper, setup.settings), setup.source),
    terms,
    firstTable(paper, setup),
    secondTable(paper, setup),
    ordering(paper, setup),
    ...otherSizes(paper),
    affordances(paper),
    errorRates(paper),
    cost(paper, setup.source),
  ];
  return [...sections, liftedTable(lifted)].filter(({ table }) => !table || table.rows.length > 0);
}

/** With one real step an episode is only its first search, and says nothing of how it would have ended. */
const isOnline = ({ real_steps }: Settings): boolean => real_steps > 1;
const notRun = (): TableCell => "not run";

const stepsToCompletion = (most: number): Estimator => (episodes) =>
  meanOf("steps", { least: 1, most })(episodes.filter(isDone));

/** A reward of the goal alone lies from 0 to the goal's. */
const rewardOf = (metric: string, { reward }: Settings): Estimator => (episodes) => {
  const isGoalOnly = rewardFor(Number(episodes[0]?.factors.blocks), reward) === "goal";
  return meanOf(metric, isGoalOnly ? { least: 0, most: GOAL_REWARD } : {})(episodes);
};

/** A mean of the successes alone would flatter a method that mostly fails. */
const unlessMostFail = (ofSuccesses: Estimator, limit: number) => (group: EpisodeGroup): TableCell => {
  const estimate = ofSuccesses(group);
  return estimate && estimate.n >= group.length / 2 ? estimate : `>${limit}`;
};

function firstTable(episodes: readonly Episode[], { settings, source }: RunSetup<Settings>): Section {
  const { simulations, real_steps: steps } = settings, online = isOnline(settings);
  const searchScore = rewardOf("searchScore", settings);
  const carrier = settings.online === "arm" ? "the arm in the simulator" : "the true rules, with no physics";
  const cut = steps < REAL_STEPS ? ` Episodes end after real step ${steps}, where the paper's have ${REAL_STEPS}.` : "";
  return {
    title: "Table 1: search",
    note: "Scores and calls are of each episode's first search. Simulations and steps are means over the episodes " +
      "that found the goal or were done, and show as > where most did not. " +
      `Real steps are carried out by ${carrier}.${cut}`,
    charts: [
      chartOf(episodes, "Search score", searchScore, (row) => row.table1?.[0]),
      ...online ? [chartOf(episodes, "Done", doneOf)] : [],
    ],
    table: besidePublished(episodes, "table1", {
      "Search score": searchScore,
      "Simulations": unlessMostFail(meanOf("simulations", { least: 1, most: simulations }), simulations),
      [source.kind === "simulated" ? "Simulated calls" : "LLM calls"]: amountOf("searchCalls"),
      "Steps to completion": online ? unlessMostFail(stepsToCompletion(steps), steps) : notRun,
      "Goal found": (group) => share(group, ({ metrics }) => metrics.goalFound === 1),
      "Done": online ? doneOf : notRun,
    }),
  };
}

function secondTable(episodes: readonly Episode[], { settings }: RunSetup<Settings>): Section {
  const imagined = rewardOf("accumulatedReward", settings), earned = rewardOf("onlineReward", settings);
  return {
    title: "Table 2: the tree, and what it earns",
    note: "The paper defines neither its task nor its scores, so only the ordering of the methods can be compared. " +
      "Its ± is a standard deviation over 4 seeds.",
    charts: [
      chartOf(episodes, "Accumulated reward", imagined, (row) => row.table2?.[2]),
      ...isOnline(settings) ? [chartOf(episodes, "Online evaluation", earned, (row) => row.table2?.[3])] : [],
    ],
    table: besidePublished(episodes, "table2", {
      "Leaf score": rewardOf("leafScore", settings),
      "Tree score": rewardOf("treeScore", settings),
      "Accumulated reward": imagined,
      "Online evaluation": isOnline(settings) ? earned : notRun,
    }),
  };
}

function otherSizes(episodes: readonly Episode[]): Section[] {
  return [{
    title: "The paper's Table 1, at sizes that were not run here",
    table: restOfPublished(episodes, "table1", ["Search score", "Simulations", "LLM calls", "Steps to completion"]),
  }, {
    title: "The paper's Table 2, at sizes that were not run here",
    table: restOfPublished(episodes, "table2", ["Leaf score", "Tree score", "Accumulated reward", "Online evaluation"]),
  }];
}

const measuresIn = (settings: Settings) => (
  { searchScore: "Search score", ...isOnline(settings) && { onlineReward: "Online evaluation" } }
);

function comparisons(episodes: readonly Episode[], settings: Settings): Difference[] {
  return [
    ...differences(episodes, episodes, ["full", "partial"]),
    ...differences(episodes, episodes, ["partial", "oracle"]),
  ]
    .filter(({ measure }) => measure in measuresIn(settings));
}

function ordering(episodes: readonly Episode[], { settings, source }: RunSetup<Settings>): Section {
  const measures = measuresIn(settings), found = comparisons(episodes, settings);
  const rows = groupsBy(found, ({ factors, methods }) => [factors, methods]).map((group) => {
    const { factors, methods: [first, second] } = group[0];
    const cells = Object.keys(measures).flatMap((measure) => {
      const one = group.find((other) => other.measure === measure);
      return [one?.difference, one?.verdict];
    });
    return [factors.blocks, factors.variant, `${second} − ${first}`, ...cells];
  });
  const caveat = " The simulated model lists uniformly, so its partial is oracle with some wrong options. " +
    "That says nothing of a real model's lists.";
  return {
    title: "The paper's ordering",
    note: "The paper has partial above full, and oracle above partial. These are paired differences, seed by seed." +
      (source.kind === "simulated" ? caveat : ""),
    table: {
      columns: ["Blocks", "Variant", "Difference", ...Object.values(measures).flatMap((name) => [name, "Verdict"])],
      rows,
    },
  };
}

function liftedTable(episodes: readonly Episode[]): Section {
  return {
    title: "The method lifted",
    note: "Whole episodes with the arm. It knows the goal and has the guard, so it is no part of the comparison " +
      "of the paper's methods. Rules solve plain blocks: what it does with no model is not the LLM's doing.",
    table: tabulate(rowsOf(episodes), {
      "Blocks": factorOf("blocks"),
      "Budget": factorOf("budget"),
      "Model": factorOf("model"),
      "Done": doneOf,
      "Steps to completion": stepsToCompletion(REAL_STEPS),
      "LLM calls": amountOf("llmCalls"),
      "Model seconds": amountOf("modelSeconds"),
      "Planning, ms": amountOf("planningMs"),
    }),
  };
}
