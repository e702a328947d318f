import { cancelServiceOf, STANDARD_NAME } from "../../bridge/rosbridge/messages.ts";
import type { Simulator } from "../../sim/simulator.ts";
import { quantile } from "../../telemetry/statistics.ts";

/** Resolves to the time at which a request to cancel every goal next reaches the arm's action server. */
export function nextCancel({ cell: { graph: { services } } }: Simulator): Promise<number> {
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

export const LATENCY_COLUMNS = ["stops", "median (ms)", "99th percentile (ms)", "worst (ms)"];

export const cellsOf = (latencies: readonly number[]): number[] => [
  latencies.length,
  ...[0.5, 0.99, 1].map((share) => quantile(latencies, share) ?? NaN),
];
