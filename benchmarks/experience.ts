import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { TableCell } from "../telemetry/pages/sections.ts";
import type { Findings, Setup } from "./benchmark.ts";
import { afford, affordWarm, cellsOf, COST_COLUMNS } from "./command_line.ts";
import { PLAN, RUN, sceneFlags, towerOf } from "./tasks.ts";

const SIZES = [10_000, 100_000];

/** Repeats the stored outcomes, each time as another task, until there are so many. One by one it would take minutes. */
function multiply(path: string, outcomes: number): void {
  using database = new DatabaseSync(path);
  const count = () => Number(database.prepare("SELECT count(*) AS n FROM trials").get()!.n);
  const repeat = database.prepare(
    "INSERT INTO trials SELECT robot, task || '.' || ?1, context, bands, outcome, time FROM trials LIMIT ?2",
  );
  if (count() === 0) throw new Error("The run stored no outcome to repeat");
  for (let stored = count(); stored < outcomes; stored = count()) repeat.run(stored, outcomes - stored);
}

export default async function experience(setup: Setup): Promise<Findings> {
  const { scratch, full } = setup, tower = sceneFlags(towerOf(7), setup), runs = full ? 5 : 1;
  await afford(scratch, [...RUN, ...tower]);
  const rows: TableCell[][] = [], usualCpu = new Map<string, number>();
  for (const outcomes of SIZES) {
    multiply(join(scratch, "experience.sqlite"), outcomes);
    for (const [name, args] of Object.entries({ experience: ["experience"], plan: [...PLAN, ...tower] })) {
      const cost = await affordWarm(scratch, args, runs), usual = usualCpu.get(name);
      rows.push([name, outcomes, ...cellsOf(cost), usual && cost.cpu / usual]);
      usualCpu.set(name, cost.cpu);
    }
  }
  return {
    title: "Ten times the stored outcomes",
    note: "The outcomes of one tower of seven, repeated as further tasks, so that every one bears on the plan.",
    table: { columns: ["command", "outcomes", ...COST_COLUMNS, "growth of CPU"], rows },
  };
}
