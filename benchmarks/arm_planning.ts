import { loadArm } from "../arm/arm.ts";
import { BUILTIN_ARM } from "../arm/builtin.ts";
import { AT_HOME, onto, scattered } from "../arm/test_scenes.ts";
import { isRefusal } from "../intents/ports.ts";
import { seeded } from "../intents/random.ts";
import { type Findings, type Setup, timed } from "./benchmark.ts";

const SCENES = 200;

/** Seconds of CPU time for each item, after a first round that warms the compiler. */
async function timeEach<T>(items: readonly T[], rounds: number, work: (item: T) => unknown): Promise<number> {
  items.forEach(work);
  const { cpu } = await timed(() => {
    for (let round = 0; round < rounds; round++) items.forEach(work);
  });
  return cpu / rounds / items.length;
}

export default async function armPlanning({ seed }: Setup): Promise<Findings> {
  const arm = loadArm(BUILTIN_ARM);
  const rows = await Array.fromAsync([7, 70], async (blocks) => {
    const tasks = Array.from({ length: SCENES }, (_, i) => scattered(seeded(seed + i), blocks, 0.048))
      .map((scene) => ({ scene, option: onto(scene, "b0", "b1") }));
    const screen = ({ scene, option }: typeof tasks[number]) => arm.reach.screen(scene, option);
    const plan = ({ scene, option }: typeof tasks[number]) => arm.planOption(AT_HOME, scene, option);
    const passed = tasks.filter((task) => !screen(task)), planned = passed.filter((task) => !isRefusal(plan(task)));
    const [screening, planning] = [await timeEach(tasks, 200, screen), await timeEach(passed, 2, plan)];
    return [blocks, 1e6 * screening, 1e3 * planning, passed.length, planned.length];
  });
  return {
    title: "The built-in arm's planning",
    note: `CPU time to judge, and to plan, putting one block on another in ${SCENES} random scenes, warm.`,
    table: { columns: ["blocks", "screen (µs)", "plan (ms)", "passed the screen", "then planned"], rows },
  };
}
