import { type Findings, type Setup, under } from "./benchmark.ts";
import { affordWarm, cellsOf, COST_COLUMNS } from "./command_line.ts";
import { endingOf, PLAN, RUN, sceneFlags, towerOf } from "./tasks.ts";

export default async function commands(setup: Setup): Promise<Findings> {
  const { scratch, full } = setup, runs = full ? 11 : 3, tower = sceneFlags(towerOf(7), setup);
  const version = await affordWarm(scratch, ["--version"], runs);
  const plan = await affordWarm(scratch, [...PLAN, ...tower], runs);
  const run = await affordWarm(scratch, [...RUN, ...tower], runs);
  const ifDone = ({ output }: typeof run, figure: number) => endingOf(output).status === "done" ? figure : NaN;
  const rows = Object.entries({ "--version": version, "plan, a tower of 7": plan, "run, a tower of 7": run });
  return {
    title: "Commands, as whole processes",
    note: `Medians of ${runs} warm runs, with no model.`,
    table: { columns: ["command", ...COST_COLUMNS], rows: rows.map(([name, cost]) => [name, ...cellsOf(cost)]) },
    targets: [
      under(0.5, "warm plan for 7 blocks (s)", ifDone(plan, plan.wall)),
      under(300, "peak memory of a 7-block run (MB)", ifDone(run, run.megabytes)),
    ],
  };
}
