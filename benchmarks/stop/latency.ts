import { setTimeout } from "node:timers/promises";
import { between, seeded } from "../../intents/random.ts";
import { startSimulator } from "../../sim/simulator.ts";
import type { Findings, Setup } from "../benchmark.ts";
import { pathOf, Subprocess } from "../command_line.ts";
import { setOut } from "../tasks.ts";
import { cellsOf, LATENCY_COLUMNS, nextCancel } from "./arrival.ts";

const DRIVER = pathOf("./stop/stopped_driver.ts");
const BUSY = /^busy$/;
const WITH_IMAGES = "moving, with a depth camera";
const BLOCKS = 12;

/** In milliseconds. */
async function latenciesWhile(activity: string, stops: number, { seed, scratch }: Setup): Promise<number[]> {
  const objects = Array.from({ length: BLOCKS }, (_, index) => ({ id: `b${index}`, label: "block" }));
  const { scene } = setOut(objects, seed);
  const camera = activity === WITH_IMAGES ? { rgbd: {} } : {};
  await using simulator = await startSimulator({ scene, speed: 1, blocking: true, camera });
  const topics = simulator.imageTopics ? [JSON.stringify(simulator.imageTopics)] : [];
  await using driver = new Subprocess(scratch, [DRIVER, simulator.url, activity, ...topics]);
  await driver.says(BUSY);
  const rng = seeded(seed);
  const latencies = await Array.fromAsync({ length: stops }, async () => {
    await setTimeout(between(rng, 30, 130));
    const arrival = nextCancel(simulator), sentAt = performance.now();
    driver.process.kill("SIGTERM");
    const [arrivedAt] = await Promise.all([arrival, driver.says(BUSY)]);
    return arrivedAt - sentAt;
  });
  driver.process.kill("SIGKILL");
  return latencies;
}

/**
 * This process is the robot: a simulator in real time, with Humble's blocking bridge. Another drives it, and is sent
 * SIGTERM at a random moment. Both ends of the interval are read from this process's clock.
 */
export default async function stopLatency(setup: Setup): Promise<Findings> {
  const stops = setup.full ? 300 : 20;
  const rows = await Array.fromAsync(["moving", "searching", WITH_IMAGES], async (activity) => {
    return [activity, ...cellsOf(await latenciesWhile(activity, stops, setup))];
  });
  return {
    title: "From a stop to the arrival of its cancel at the action server",
    table: { columns: ["while", ...LATENCY_COLUMNS], rows },
  };
}
