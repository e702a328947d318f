import type { TableCell } from "../telemetry/pages/sections.ts";
import type { Findings, Setup } from "./benchmark.ts";
import { afford, cellsOf, COST_COLUMNS } from "./command_line.ts";
import { type BenchmarkTask, endingOf, GOALS, HARD_TASKS, PLAN, RUN, sceneFlags } from "./tasks.ts";

const SIZES = [7, 70];

export default async function objects(setup: Setup): Promise<Findings> {
  const rows: TableCell[][] = [];
  async function measure(goal: string, command: readonly string[], task: BenchmarkTask, usualCpu?: number) {
    const cost = await afford(setup.scratch, [...command, ...sceneFlags(task, setup)]);
    const { status, steps } = endingOf(cost.output), growth = usualCpu && cost.cpu / usualCpu;
    rows.push([goal, command[0], task.objects.length, status, steps.length, ...cellsOf(cost), growth]);
    return cost.cpu;
  }
  for (const [goal, taskOf] of Object.entries(GOALS)) {
    for (const command of [PLAN, RUN]) {
      let usualCpu: number | undefined;
      for (const size of SIZES) usualCpu = await measure(goal, command, taskOf(size), usualCpu);
    }
  }
  for (const [goal, task] of Object.entries(HARD_TASKS)) await measure(goal, PLAN, task);
  return {
    title: "Ten times the objects, as whole processes",
    note: "Blocks of 2.5 cm, into towers of three, boxes, or groups of seven; no model; one run each. " +
      "The last rows are tall towers on a full table, and two goals that cannot be reached.",
    table: { columns: ["goal", "command", "objects", "status", "moves", ...COST_COLUMNS, "growth of CPU"], rows },
  };
}
