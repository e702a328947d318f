import { availableParallelism } from "node:os";
import type { Findings, Setup } from "./benchmark.ts";
import { afford, cellsOf, COST_COLUMNS } from "./command_line.ts";

export default async function workers({ scratch, full }: Setup): Promise<Findings> {
  if (availableParallelism() < 2) return { leftOut: "two workers against one: a second core" };
  const suite = ["eval", "paper", "--model", "none", "--seeds", full ? "200" : "20"];
  const withWorkers = (count: string) => afford(scratch, [...suite, "--workers", count, "--out", `results_${count}`]);
  const one = await withWorkers("1"), two = await withWorkers("2");
  return {
    sections: [{
      title: "Two workers against one",
      note: `The whole process of: ${suite.join(" ")}`,
      table: { columns: ["workers", ...COST_COLUMNS], rows: [[1, ...cellsOf(one)], [2, ...cellsOf(two)]] },
    }],
    targets: [{ figure: "two workers against one", measured: one.wall / two.wall, wanted: "at least", bound: 1.7 }],
  };
}
