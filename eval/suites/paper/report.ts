import { GOAL_REWARD, rewardFor } from "../../../agent/paper/problem.ts";
import { differences } from "../../compare.ts";
import type { Chart } from "../../page/chart.ts";
import type { Cell, Section, Table } from "../../sections.ts";
import { type Estimate, groupsBy, mean, type Range, ratio, share, sum } from "../../statistics.ts";
import type { Episode, Setup } from "../../suite.ts";
import { isDone, rowsOf, valuesOf } from "../../summary.ts";
import type { Count } from "./audit.ts";
import { PUBLISHED } from "./published.ts";
import { REAL_STEPS, type Settings } from "./settings.ts";

type Group = readonly Episode[];
type Columns = Readonly<Record<string, (group: Group) => Cell>>;

const meanOf = (metric: string, range: Range) => (group: Group) => mean(valuesOf(group, metric), range);
const amountOf = (metric: string) => meanOf(metric, { least: 0 });
const doneOf = (group: Group) => share(group, isDone);
const stepsOf = (group: Group, most = REAL_STEPS) =>
  mean(group.filter(isDone).map(({ steps }) => steps), { least: 1, most });

/** A reward of the goal alone lies from 0 to the goal's. */
function rewardOf(metric: string, { reward }: Settings) {
  return (group: Group) => {
    const isGoalOnly = rewardFor(Number(group[0]?.factors.blocks), reward) === "goal";
    return meanOf(metric, isGoalOnly ? { least: 0, most: GOAL_REWARD } : {})(group);
  };
}

export function report(episodes: readonly Episode[], setup: Setup<Settings>): Section[] {
  const lifted = episodes.filter(({ method }) => method === "lifted");
  const paper = episodes.filter(({ method }) => method !== "lifted");
  const sections = paper.length === 0 ? [] : [
    firstTable(paper, setup),
    secondTable(paper, setup),
    ordering(paper, setup),
    affordances(paper),
    errorRates(paper),
    cost(paper, setup),
  ];
  return [...sections, liftedTable(lifted)].filter(({ table }) => table?.rows.length);
}

/** With one real step an episode is only its first search, and says nothing of how it would have ended. */
const isOnline = ({ real_steps }: Settings): boolean => real_steps > 1;
const notRun = (): Cell => "not run";

/** A mean of the successes alone would flatter a method that mostly fails. */
const unlessMostFail = (estimate: Estimate | undefined, group: Group, limit: number): Cell =>
  estimate && estimate.n >= group.length / 2 ? estimate : `>${limit}`;

function firstTable(episodes: Group, { settings, source }: Setup<Settings>): Section {
  const { simulations, real_steps: steps } = settings, online = isOnline(settings);
  const searchScore = rewardOf("searchScore", settings);
  const simulationsOf = meanOf("simulations", { least: 1, most: simulations });
  const columns: Columns = {
    "Search score": searchScore,
    "Simulations": (group) => unlessMostFail(simulationsOf(group), group, simulations),
    [source.kind === "simulated" ? "Simulated calls" : "LLM calls"]: amountOf("searchCalls"),
    "Steps to completion": online ? (group) => unlessMostFail(stepsOf(group, steps), group, steps) : notRun,
    "Goal found": (group) => share(group, ({ metrics }) => metrics.goalFound === 1),
    "Done": online ? doneOf : notRun,
  };
  const carrier = settings.online === "arm" ? "the arm in the simulator" : "the true rules, with no physics";
  const cut = steps < REAL_STEPS ? ` Episodes end after real step ${steps}, where the paper's have ${REAL_STEPS}.` : "";
  return {
    title: "Table 1: search",
    note: "Scores and calls are of each episode's first search. Simulations and steps are means over the episodes " +
      `that found the goal or were done, and show as > where most did not. Real steps are carried out by ${carrier}.${cut}`,
    charts: [
      chartOf(episodes, "Search score", searchScore, (row) => row.table1?.[0]),
      ...online ? [chartOf(episodes, "Done", doneOf)] : [],
    ],
    table: besidePublished(episodes, columns, "table1"),
  };
}

function secondTable(episodes: Group, { settings }: Setup<Settings>): Section {
  const imagined = rewardOf("accumulatedReward", settings), earned = rewardOf("onlineReward", settings);
  const columns: Columns = {
    "Leaf score": rewardOf("leafScore", settings),
    "Tree score": rewardOf("treeScore", settings),
    "Accumulated reward": imagined,
    "Online evaluation": isOnline(settings) ? earned : notRun,
  };
  return {
    title: "Table 2: the tree, and what it earns",
    note: "The paper defines neither its task nor its scores, so only the ordering of the methods can be compared. " +
      "Its ± is a standard deviation over 4 seeds.",
    charts: [
      chartOf(episodes, "Accumulated reward", imagined, (row) => row.table2?.[2]),
      ...isOnline(settings) ? [chartOf(episodes, "Online evaluation", earned, (row) => row.table2?.[3])] : [],
    ],
    table: besidePublished(episodes, columns, "table2"),
  };
}

function ordering(episodes: Group, { settings, source }: Setup<Settings>): Section {
  const measures = { searchScore: "Search score", ...isOnline(settings) && { onlineReward: "Online evaluation" } };
  const found = [
    ...differences(episodes, episodes, ["full", "partial"]),
    ...differences(episodes, episodes, ["partial", "oracle"]),
  ];
  const rows = groupsBy(found, ({ factors, methods }) => [factors, methods]).map((group) => {
    const { factors, methods: [first, second] } = group[0];
    const cells = Object.keys(measures).flatMap((measure) => {
      const one = group.find((other) => other.measure === measure);
      return [one?.difference, one?.verdict];
    });
    return [factors.blocks, factors.variant, `${second} − ${first}`, ...cells];
  });
  const caveat = source.kind === "simulated"
    ? " The simulated model lists uniformly, so its partial is oracle with some wrong options. That says nothing of a real model's lists."
    : "";
  return {
    title: "The paper's ordering",
    note:
      `The paper has partial above full, and oracle above partial. These are paired differences, seed by seed.${caveat}`,
    table: {
      columns: ["Blocks", "Variant", "Difference", ...Object.values(measures).flatMap((name) => [name, "Verdict"])],
      rows,
    },
  };
}

const countOf = (key: Count) => ({ metrics }: Episode) => metrics[key] ?? 0;
const per = (top: Count, bottom: Count, range?: Range) => (group: Group) =>
  ratio(group, countOf(top), countOf(bottom), range);
const rate = (top: Count, bottom: Count) => per(top, bottom, { most: 1 });

function affordances(episodes: Group): Section {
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

function errorRates(episodes: Group): Section {
  const kinds: readonly (readonly [kind: string, words: string, errors: Count, chances: Count])[] = [
    ["afforded", "next state after an afforded move", "affordedMisplaced", "affordedCalls"],
    ["blocked", "next state after a move that is covered or too near", "blockedMisplaced", "blockedCalls"],
    ["absent", "next state after a move of an absent colour", "absentMisplaced", "absentCalls"],
    ["listing", "listed move", "listedUnafforded", "listed"],
  ];
  // The variants of a method other than `full` mostly repeat the same calls, which must not count twice.
  const variant = episodes[0]?.factors.variant;
  const distinct = episodes.filter(({ method, factors }) => method === "full" || factors.variant === variant);
  const rows = kinds.map(([kind, words, errors, chances]) => [
    ...[kind, words, sum(distinct.map(countOf(errors))), sum(distinct.map(countOf(chances)))],
    rate(errors, chances)(distinct),
  ]);
  return {
    title: "Error rates",
    note: "Over the first searches, in the kinds that --model simulated takes. A next state counts as wrong here " +
      "if a block is missing, extra or elsewhere, and not for a wrong level alone. A listed move is wrong if it is not afforded.",
    table: { columns: ["Kind", "Of a", "Wrong", "Asked", "Rate"], rows },
  };
}

const COSTS: Columns = {
  "Prompt tokens": amountOf("promptTokens"),
  "Reply tokens": amountOf("replyTokens"),
  "Model seconds": amountOf("modelSeconds"),
};

function cost(episodes: Group, { source }: Setup<Settings>): Section {
  return {
    title: "Cost",
    note: "Calls are of the first search. Prompt tokens include the cached prefix, and seconds are what the model " +
      "took when it was asked. A spent step chose an unafforded option; at a miss, the arm did not bring about an " +
      "afforded one.",
    table: tableOf(episodes, {
      "Next-state calls": amountOf("nextStateCalls"),
      "Affordance calls": amountOf("affordanceCalls"),
      ...source.kind !== "simulated" && { "Unparsable replies": amountOf("unparsable"), ...COSTS },
      "Spent steps": amountOf("spentSteps"),
      "Arm misses": amountOf("armMisses"),
    }),
  };
}

function liftedTable(episodes: Group): Section {
  const rows = rowsOf(episodes).map((group) => [
    ...Object.values(group[0].factors),
    doneOf(group),
    stepsOf(group),
    mean(group.map(({ llmCalls }) => llmCalls), { least: 0 }),
    amountOf("modelSeconds")(group),
    mean(group.map(({ planningMs }) => planningMs), { least: 0 }),
  ]);
  return {
    title: "The method lifted",
    note: "Whole episodes with the arm. It knows the goal and has the guard, so it is no part of the comparison " +
      "of the paper's methods. Rules solve plain blocks: what it does with no model is not the LLM's doing.",
    table: {
      columns: [
        "Blocks",
        "Budget",
        "Model",
        "Done",
        "Steps to completion",
        "LLM calls",
        "Model seconds",
        "Planning, ms",
      ],
      rows,
    },
  };
}

function tableOf(episodes: Group, columns: Columns): Table {
  const rows = rowsOf(episodes).map((group) => {
    const { factors, method } = group[0];
    return [factors.blocks, factors.variant, method, ...Object.values(columns).map((cellOf) => cellOf(group))];
  });
  return { columns: ["Blocks", "Variant", "Method", ...Object.keys(columns)], rows };
}

/** Our rows, with all of the paper's after those for the same number of blocks. */
function besidePublished(episodes: Group, columns: Columns, which: "table1" | "table2"): Table {
  const ours = tableOf(episodes, columns);
  const theirs = PUBLISHED.flatMap(({ blocks, method, [which]: cells }) =>
    cells ? [[blocks, "the paper", method, ...Object.keys(columns).map((_, i) => cells[i])]] : []
  );
  const rows = [...ours.rows, ...theirs].sort((a, b) => Number(a[0]) - Number(b[0]));
  return { ...ours, rows, references: theirs.map((row) => rows.indexOf(row)) };
}

function chartOf(
  episodes: Group,
  title: string,
  estimateOf: (group: Group) => Estimate | undefined,
  printed?: (row: typeof PUBLISHED[number]) => string | undefined,
): Chart {
  const points = rowsOf(episodes).flatMap((group) => {
    const { factors: { blocks, variant }, method } = group[0], place = { x: `${blocks} ${variant}`, series: method };
    const row = PUBLISHED.find((other) => other.blocks === blocks && other.method === method);
    const theirs = row && printed?.(row);
    return [
      { ...place, y: estimateOf(group) },
      ...theirs ? [{ ...place, y: parseFloat(theirs), reference: true }] : [],
    ];
  });
  const caption = points.some((point) => "reference" in point) ? "Diamonds are the paper's figures." : "";
  return {
    kind: "bars",
    title,
    caption,
    x: { title: "blocks and variant" },
    y: { title: printed ? "reward" : "share" },
    points,
  };
}
