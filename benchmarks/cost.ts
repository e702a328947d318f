import process from "node:process";
import { quantile } from "../telemetry/statistics.ts";

/** In seconds. */
export interface Cost {
  readonly wall: number;
  /** Of all threads, user and system. A machine's other load changes it far less than `wall`. */
  readonly cpu: number;
}

/** What some work costs this process. */
export async function timed<T>(work: () => T | Promise<T>): Promise<Cost & { readonly value: T }> {
  const started = performance.now(), before = process.cpuUsage();
  const value = await work();
  const { user, system } = process.cpuUsage(before);
  return { value, wall: (performance.now() - started) / 1000, cpu: (user + system) / 1e6 };
}

export const median = (values: readonly number[]): number => quantile(values, 0.5) ?? NaN;
