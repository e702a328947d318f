import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { cancelServiceOf, STANDARD_NAME } from "../../bridge/messages.ts";
import { sourceOf } from "../../intents/parse.ts";
import { between, seeded } from "../../intents/random.ts";
import { setOut } from "../../launch/tabletop.ts";
import { type Simulator, startSimulator } from "../../sim/simulator.ts";
import { quantile } from "../statistics.ts";
import type { Findings, Setup } from "./benchmark.ts";

const DRIVER = fileURLToPath(new URL("./stopped_driver.ts", import.meta.url));
const BLOCKS = 12;

/** Resolves to the time at which a request to cancel every goal next reaches the arm's action server. */
function nextCancel({ cell: { graph: { services } } }: Simulator): Promise<number> {
  const name = cancelServiceOf(STANDARD_NAME.armAction), service = services.get(name)!;
  return new Promise((resolve) => {
    const call = (request: unknown) => {
      if (Object.keys(request ?? {}).length === 0) {
        resolve(performance.now());
        services.set(name, service);
      }
      return service.call(request);
    };
    services.set(name, { ...service, call });
  });
}

/** In milliseconds. */
async function latenciesWhile(activity: string, stops: number): Promise<number[]> {
  const objects = Array.from({ length: BLOCKS }, (_, index) => ({ id: `b${index}`, label: "block" }));
  const { scene } = setOut(sourceOf({ objects }, "scene"), { seed: 1 });
  await using simulator = await startSimulator({ scene, speed: 1, blocking: true });
  const args = ["run", "-A", DRIVER, simulator.url, activity];
  const driver = new Deno.Command(Deno.execPath(), { args, stdout: "piped" }).spawn();
  const rng = seeded(1), latencies: number[] = [];
  try {
    for await (const _busy of driver.stdout) {
      if (latencies.length === stops) {
        driver.kill("SIGKILL");
        return latencies;
      }
      await setTimeout(between(rng, 30, 130));
      const arrival = nextCancel(simulator), sentAt = performance.now();
      driver.kill("SIGTERM");
      latencies.push(await arrival - sentAt);
    }
    throw new Error(`The driver ended after ${latencies.length} stops`);
  } finally {
    await driver.status;
  }
}

/**
 * This process is the robot: a simulator in real time, with Humble's blocking bridge. Another drives it, and is sent
 * SIGTERM at a random moment. Both ends of the interval are read from this process's clock.
 */
export default async function stopLatency({ full }: Setup): Promise<Findings> {
  const stops = full ? 300 : 20;
  const rows = await Array.fromAsync(["moving", "searching"], async (activity) => {
    const latencies = await latenciesWhile(activity, stops);
    return [activity, stops, ...[0.5, 0.99, 1].map((share) => quantile(latencies, share))];
  });
  return {
    sections: [{
      title: "From a stop to the arrival of its cancel at the action server",
      table: { columns: ["while", "stops", "median (ms)", "99th percentile (ms)", "worst (ms)"], rows },
    }],
  };
}
