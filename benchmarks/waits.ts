import { join } from "node:path";
import { Store } from "../agent/experience/store.ts";
import { actOn } from "../eval/acting.ts";
import type { Speed } from "../sim/settings.ts";
import { startSimulator } from "../sim/simulator.ts";
import { quantile } from "../telemetry/statistics.ts";
import { type Findings, median, type Setup, under } from "./benchmark.ts";
import { setOut, towerOf } from "./tasks.ts";

/** How long the controllers of arm and gripper both stand idle while a tower of seven is built, in milliseconds. */
async function waitsAt(speed: Speed, { seed, scratch }: Setup): Promise<Record<"moves" | "legs", number[]>> {
  const { objects, goal } = towerOf(7), { scene } = setOut(objects, seed);
  await using simulator = await startSimulator({ scene, speed });
  await using store = new Store(join(scratch, `${speed}.sqlite`), { warn: console.error });
  const memory = { experience: await store.experienceOf("robot", () => "tower"), replies: store.replies };
  const moves: number[] = [], legs: number[] = [];
  let idleSince: number | undefined, wasBusy = false, newMove = false;
  simulator.watch(() => {
    const busy = simulator.cell.stepper.controllers.some(({ busy }) => busy);
    if (wasBusy && !busy) idleSince = performance.now();
    if (busy && !wasBusy) {
      if (idleSince !== undefined) (newMove ? moves : legs).push(performance.now() - idleSince);
      newMove = false;
    }
    wasBusy = busy;
  });
  const { status, reason } = await actOn(simulator, { goal }, {
    memory,
    seed,
    onEvent({ type }) {
      if (type === "moving") newMove = true;
      // A wait for a new plan is not one in which the table agrees with the plan.
      if (type === "thinking") idleSince = undefined;
    },
    signal: new AbortController().signal,
  });
  if (status !== "done") throw new Error(`The tower ended as ${status}: ${reason}`);
  return { moves, legs };
}

const worst = (waits: readonly number[]): number => quantile(waits, 1) ?? NaN;

export default async function waits(setup: Setup): Promise<Findings> {
  const clocks = { "lock step": await waitsAt("max", setup), "real time": await waitsAt(1, setup) };
  return {
    title: "The arm's waits, while the table agrees with the plan",
    note: "From the end of one goal at the simulator's controllers to the start of the next, over a tower of seven. " +
      "This includes looking, storing the outcome, the guard, and planning the next motion.",
    table: {
      columns: ["simulator", "between", "waits", "median (ms)", "worst (ms)"],
      rows: Object.entries(clocks).flatMap(([clock, waits]) =>
        Object.entries(waits).map(([kind, ms]) => [clock, kind, ms.length, median(ms), worst(ms)])
      ),
    },
    targets: Object.entries(clocks).map(([clock, { moves }]) =>
      under(50, `worst wait between moves, ${clock} (ms)`, worst(moves))
    ),
  };
}
