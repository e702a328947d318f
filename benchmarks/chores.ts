import { Agent } from "../agent/agent.ts";
import { connectTo } from "../eval/acting.ts";
import { type Chore, CHORE_NAMES, type ChoreName, choreOf } from "../eval/suites/chores/generator.ts";
import { simulatorFor } from "../eval/suites/chores/suite.ts";
import type { ArmSpec } from "../arm/spec.ts";
import { armOf } from "../sim/chosen_arm.ts";
import { type Findings, median, type Setup, timed, under } from "./benchmark.ts";

/** The generator's most, which is 13 for `everything`. */
const THINGS = 20, FOR_EVERYTHING = 13;

function* fullTables(name: ChoreName, arm: ArmSpec, firstSeed: number): Generator<{ chore: Chore; seed: number }> {
  for (let seed = firstSeed;; seed++) {
    const chore = choreOf(name, arm.table, seed, "benchmark");
    if (chore.things.length >= (name === "everything" ? FOR_EVERYTHING : THINGS)) yield { chore, seed };
  }
}

/** Seconds of CPU time, from the look at the table to a plan with all its paths checked. NaN if there is no plan. */
async function timeToPlan(chore: Chore, arm: ArmSpec, seed: number): Promise<number> {
  await using simulator = await simulatorFor(chore, arm, seed);
  await using robot = await connectTo(simulator, new AbortController().signal);
  const agent = new Agent({ robot, seed });
  const { cpu, value: { steps } } = await timed(() => agent.plan({ goal: chore.goal }));
  return steps.length > 0 ? cpu : NaN;
}

export default async function chores({ seed, full, ...flags }: Setup): Promise<Findings> {
  const arm = await armOf(flags), count = full ? 25 : 5;
  const timesOf = (name: ChoreName, first: number, count: number) =>
    Array.fromAsync(fullTables(name, arm, first).take(count), ({ chore, seed }) => timeToPlan(chore, arm, seed));
  // Other tables warm the compiler.
  for (const name of CHORE_NAMES) await timesOf(name, seed + 1_000_000, 2);

  const rows = await Array.fromAsync(CHORE_NAMES, async (name) => {
    const times = await timesOf(name, seed, count);
    return [name, median(times), Math.max(...times)] as const;
  });
  return {
    title: "Planning a chore",
    note: `CPU time to plan each of ${count} tables of ${THINGS} things (${FOR_EVERYTHING} for everything), warm, ` +
      "with no model. Each table is new to the planner.",
    table: { columns: ["chore", "median (s)", "worst (s)"], rows },
    targets: [under(1, "seconds to plan a chore, at worst", Math.max(...rows.map(([, , worst]) => worst)))],
    ...!full && { leftOut: "20 more tables of each chore: --full" },
  };
}
