import { availableParallelism } from "node:os";
import { atLeast, type Findings, type Setup } from "./benchmark.ts";
import { afford, cellsOf, COST_COLUMNS } from "./command_line.ts";

const SUITE = ["eval", "paper", "--model", "none"];

export default async function workers({ scratch, full }: Setup): Promise<Findings> {
  if (availableParallelism() < 2) return { leftOut: "two workers against one: a second core" };
  const seeds = full ? 200 : 20;
  const run = (workers: number, seeds: number) =>
    afford(scratch, [...SUITE, `--seeds=${seeds}`, `--workers=${workers}`, `--out=${workers}_${seeds}`]);
  // Otherwise the run with one worker would also pay for filling Deno's caches.
  await run(2, 1);
  const one = await run(1, seeds), two = await run(2, seeds);
  return {
    title: "Two workers against one",
    note: `The whole process of: ${SUITE.join(" ")} --seeds ${seeds}. V8 compiles on threads of its own, so one ` +
      "worker already keeps more than one core busy.",
    table: {
      columns: ["workers", ...COST_COLUMNS, "cores busy"],
      rows: [one, two].map((cost, i) => [i + 1, ...cellsOf(cost), cost.cpu / cost.wall]),
    },
    targets: [atLeast(1.7, "two workers against one", one.wall / two.wall)],
  };
}
