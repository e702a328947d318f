import type { PaperMethod } from "../../../agent/paper/problem.ts";

/** One row of the paper's Tables 1 and 2, as printed: means over 4 seeds, with standard deviations in brackets. */
export interface Published {
  readonly blocks: number;
  readonly method: PaperMethod;
  /** Search score, simulations, LLM calls, steps to completion. */
  readonly table1?: readonly [string, string, string, string];
  /** Leaf score, tree score, accumulated reward, online evaluation. */
  readonly table2?: readonly [string, string, string, string];
}

export const PUBLISHED: readonly Published[] = [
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
