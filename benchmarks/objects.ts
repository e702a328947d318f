import { BUILTIN_ARM } from "../arm/builtin.ts";
import { simulatorProfile } from "../bridge/profile/simulator_profile.ts";
import { connectRobot } from "../bridge/robot.ts";
import { reach, simulate } from "../mod.ts";
import type { TableCell } from "../telemetry/pages/sections.ts";
import { type Cost, type Findings, type Setup, timed } from "./benchmark.ts";
import { afford, COST_COLUMNS, startAfford } from "./command_line.ts";
import { type BenchmarkTask, endingOf, GOALS, HARD_TASKS, PLAN, RUN, sceneFlags, setOut } from "./tasks.ts";

const SIZES = [7, 70];

type Measured = Cost & { readonly megabytes?: number; readonly ending: { status: string; steps: readonly unknown[] } };
type Interface = (task: BenchmarkTask, setup: Setup) => Promise<Measured>;

const byCommand = (command: readonly string[]): Interface => async (task, setup) => {
  const { output, ...cost } = await afford(setup.scratch, [...command, ...sceneFlags(task, setup)]);
  return { ...cost, ending: endingOf(output) };
};

async function byLibrary({ objects, goal }: BenchmarkTask, { seed }: Setup): Promise<Measured> {
  const { value: ending, ...cost } = await timed(async () => {
    await using table = await simulate({ objects }, { seed });
    return await reach(goal, { robot: table.robot, yes: true, seed });
  });
  return { ...cost, ending };
}

async function byRosbridge(task: BenchmarkTask, setup: Setup): Promise<Measured> {
  await using simulator = startAfford(setup.scratch, ["sim", ...sceneFlags(task, setup), "--port=0", "--speed=max"]);
  const url = await simulator.says(/ws:\S+$/);
  const { scene } = setOut(task.objects, setup.seed);
  const { value: ending, ...cost } = await timed(async () => {
    const profile = simulatorProfile({ url, arm: BUILTIN_ARM, truth: () => scene });
    await using robot = await connectRobot(profile, { signal: new AbortController().signal });
    return await reach(task.goal, { robot, yes: true, seed: setup.seed });
  });
  return { ...cost, ending };
}

const INTERFACES = { plan: byCommand(PLAN), run: byCommand(RUN), library: byLibrary, rosbridge: byRosbridge };

export default async function objects(setup: Setup): Promise<Findings> {
  const rows: TableCell[][] = [];
  for (const [goal, taskOf] of Object.entries(GOALS)) {
    for (const [name, through] of Object.entries(INTERFACES)) {
      let usualCpu: number | undefined;
      // The library and rosbridge do the work of `run` over again, which takes long at the larger size.
      const sizes = setup.full || name === "plan" || name === "run" ? SIZES : SIZES.slice(0, 1);
      for (const size of sizes) {
        const { ending: { status, steps }, wall, cpu, megabytes } = await through(taskOf(size), setup);
        rows.push([goal, name, size, status, steps.length, wall, cpu, megabytes, usualCpu && cpu / usualCpu]);
        usualCpu = cpu;
      }
    }
  }
  for (const [goal, task] of Object.entries(HARD_TASKS)) {
    const { ending: { status, steps }, wall, cpu, megabytes } = await INTERFACES.plan(task, setup);
    rows.push([goal, "plan", task.objects.length, status, steps.length, wall, cpu, megabytes, undefined]);
  }
  return {
    title: "Ten times the objects, through each interface",
    note: "Blocks of 2.5 cm, into towers of three, boxes, or groups of seven; no model; one run each. plan and run " +
      "are whole processes. rosbridge drives a simulator in another process, whose CPU time is not counted. " +
      "The last rows are tall towers on a full table, and two goals that cannot be reached.",
    table: { columns: ["goal", "through", "objects", "status", "moves", ...COST_COLUMNS, "growth of CPU"], rows },
    ...!setup.full && { leftOut: "70 objects through the library and rosbridge: --full" },
  };
}
