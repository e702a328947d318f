import type { PaperMethod } from "../../../agent/methods/paper/problem.ts";
import type { Chart } from "../../../telemetry/pages/chart.ts";
import { type Columns, type DataTable, tabulate } from "../../../telemetry/pages/sections.ts";
import { type EpisodeGroup, type Estimator, factorOf, methodOf, rowsOf } from "../../results/measures.ts";
import type { Episode } from "../../suite.ts";

/** One row of the paper's Tables 1 and 2, as printed: means over 4 seeds, with standard deviations in brackets. */
export interface Published {
  readonly blocks: number;
  readonly method: PaperMethod;
  /** Search score, simulations, LLM calls, steps to completion. */
  readonly table1?: readonly [string, string, string, string];
  /** Leaf score, tree score, accumulated reward, online evaluation. */
  readonly table2?: readonly [string, string, string, string];
}

const PUBLISHED: readonly Published[] = [
  { blocks: 3, method: "full", table1: ["0.0", ">4", "40.0", ">10"] },
  { blocks: 3, method: "partial", table1: ["3.75", "2.75", "43.25", "5"] },
  { blocks: 3, method: "oracle", table1: ["5.0", "2.5", "15.75", "2"] },
  {
    blocks: 5,
    method: "full",
    table1: ["0.087", ">4", "40", ">10"],
    table2: ["0.089 (±0.04)", "0.089 (±0.04)", "0.65 (±1.26)", "0.7895 (±0.25)"],
  },
  {
    blocks: 5,
    method: "partial",
    table1: ["0.2239", "2.215", "40", "5"],
    table2: ["0.235 (±0.087)", "0.2314 (±0.086)", "0.9212 (±0.709)", "1.56 (±0.45)"],
  },
  {
    blocks: 7,
    method: "full",
    table2: ["-0.01134 (±0.057)", "-0.01134 (±0.057)", "-0.1869 (±0.51)", "-0.836 (±0.1059)"],
  },
  { blocks: 7, method: "partial", table2: ["0.0180 (±0.12)", "0.020 (±0.12)", "0.386 (±0.57)", "0.2141 (±0.617)"] },
];

/** A row for each size, variant and method. */
export function tableOf(episodes: readonly Episode[], columns: Columns<EpisodeGroup>): DataTable {
  const origin = { Blocks: factorOf("blocks"), Variant: factorOf("variant"), Method: methodOf };
  return tabulate(rowsOf(episodes), { ...origin, ...columns });
}

type Which = "table1" | "table2";

const publishedIn = (which: Which, isWanted: (blocks: number) => boolean) =>
  PUBLISHED.flatMap(({ blocks, method, [which]: cells }) =>
    cells && isWanted(blocks) ? [{ blocks, method, cells }] : []
  );

const wasRun = (episodes: readonly Episode[], blocks: number): boolean =>
  episodes.some(({ factors }) => factors.blocks === blocks);

/** Our rows, with the paper's for the same number of blocks after them. */
export function besidePublished(episodes: readonly Episode[], which: Which, columns: Columns<EpisodeGroup>): DataTable {
  const ours = tableOf(episodes, columns);
  const theirs = publishedIn(which, (blocks) => wasRun(episodes, blocks))
    .map(({ blocks, method, cells }) => [blocks, "the paper", method, ...Object.keys(columns).map((_, i) => cells[i])]);
  const rows = [...ours.rows, ...theirs].sort((a, b) => Number(a[0]) - Number(b[0]));
  return { ...ours, rows, references: theirs.map((row) => rows.indexOf(row)) };
}

/** The paper's rows that have none of ours to stand beside. */
export function restOfPublished(episodes: readonly Episode[], which: Which, headings: readonly string[]): DataTable {
  return {
    columns: ["Blocks", "Method", ...headings],
    rows: publishedIn(which, (blocks) => !wasRun(episodes, blocks)).map((it) => [it.blocks, it.method, ...it.cells]),
  };
}

/** Bars of a share or, with the means to find the paper's figure for it, of a reward. */
export function chartOf(
  episodes: readonly Episode[],
  title: string,
  estimateOf: Estimator,
  printed?: (row: Published) => string | undefined,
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
  return {
    kind: "bars",
    title,
    caption: points.some((point) => "reference" in point) ? "Diamonds are the paper's figures." : "",
    x: { title: "blocks and variant" },
    y: { title: printed ? "reward" : "share" },
    points,
  };
}
