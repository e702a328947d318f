/** The processor time that the built-in arm takes to judge and to plan putting one random block on another. */
import process from "node:process";
import { loadArm } from "../../arm/arm.ts";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { isRefusal } from "../../arm/plan.ts";
import { AT_HOME, onto, scattered } from "../../arm/test_scenes.ts";
import { seeded } from "../../intents/random.ts";

const arm = loadArm(BUILTIN_ARM);

/** In microseconds for each item, after a first round that warms the compiler. */
function timeEach<T>(items: readonly T[], rounds: number, work: (item: T) => unknown): number {
  items.forEach(work);
  const start = process.cpuUsage();
  for (let round = 0; round < rounds; round++) items.forEach(work);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / rounds / items.length;
}

console.table([7, 70].map((blocks) => {
  const tasks = Array.from({ length: 200 }, (_, seed) => scattered(seeded(seed), blocks, 0.048))
    .map((scene) => ({ scene, option: onto(scene, "b0", "b1") }));
  const passed = tasks.filter(({ scene, option }) => !arm.reach.screen(scene, option));
  const plan = ({ scene, option }: typeof tasks[number]) => arm.planOption(AT_HOME, scene, option);
  return {
    blocks,
    "screen (µs)": Math.round(timeEach(tasks, 200, ({ scene, option }) => arm.reach.screen(scene, option))),
    "plan (ms)": Math.round(timeEach(passed, 2, plan) / 100) / 10,
    "passed the screen": passed.length,
    "then planned": passed.filter((task) => !isRefusal(plan(task))).length,
  };
}));
