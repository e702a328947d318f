import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { between, seeded } from "../../intents/random.ts";
import { startSimulator } from "../../sim/simulator.ts";
import { within } from "../../system/deadline.ts";
import { findProgram } from "../../system/install.ts";
import { say } from "../../system/terminal.ts";
import { type Findings, type Setup, under } from "../benchmark.ts";
import { writeProfile } from "../service.ts";
import { setOut } from "../tasks.ts";
import { cellsOf, LATENCY_COLUMNS, nextCancel } from "./arrival.ts";
import { PAGE, type Way, WAYS } from "./ways.ts";

const TARGET_MS = 50;
/** So slow that every stop finds the arm on its way to the first grasp. */
const ARM_SPEED = 0.02;

/** In milliseconds. */
async function latenciesBy(way: Way, folder: string, { seed, full }: Setup): Promise<number[]> {
  const { scene } = setOut(["a", "b"].map((id) => ({ id, label: "block" })), seed);
  await using simulator = await startSimulator({ scene, speed: 1, blocking: true });
  await using opened = new AsyncDisposableStack();
  mkdirSync(folder);
  const profile = writeProfile(folder, { url: simulator.url, arm: { ...simulator.arm, speed: ARM_SPEED } });
  const driver = await way({ folder, profile, goal: { stack: ["a", "b"] }, opened }), rng = seeded(seed);
  const { stepper } = simulator.cell;
  return await Array.fromAsync({ length: full ? 200 : 20 }, async () => {
    await driver.begin();
    // A short motion may be over by the chosen moment.
    do {
      await within(60, new Promise<void>((resolve) => simulator.when(() => stepper.isBusy, resolve)));
      await sleep(between(rng, 30, 130));
    } while (!stepper.isBusy);
    const arrival = nextCancel(simulator), sentAt = performance.now();
    const [arrivedAt] = await within(60, Promise.all([arrival, driver.stop()]));
    return arrivedAt - sentAt;
  });
}

/** This process is the robot, as in `latency.ts`, and also the one who stops it. afford drives it from another. */
export default async function stopByWay(setup: Setup): Promise<Findings> {
  const hasBrowser = findProgram("chromium") !== undefined;
  const ways = Object.entries(WAYS).filter(([name]) => hasBrowser || name !== PAGE);
  const measured = await Array.fromAsync(ways, async ([name, way], i) => {
    say(`  ${name}`, "dim");
    return { name, cells: cellsOf(await latenciesBy(way, join(setup.scratch, `${i}`), setup)) };
  });
  return {
    title: "From a stop by each way in to the arrival of its cancel at the action server",
    table: { columns: ["by", ...LATENCY_COLUMNS], rows: measured.map(({ name, cells }) => [name, ...cells]) },
    targets: measured.map(({ name, cells: [, , p99] }) => under(TARGET_MS, `stop by ${name}, p99 (ms)`, p99!)),
    ...!hasBrowser && { leftOut: "a stop by the page: chromium on PATH" },
  };
}
