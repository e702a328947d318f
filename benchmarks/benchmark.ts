import process from "node:process";
import type { PresetName } from "../arm/grippers/gripper.ts";
import type { Section } from "../telemetry/pages/sections.ts";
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

/** What the command line gives every benchmark. */
export interface Setup {
  /** Decides the scenes. */
  readonly seed: number;
  /** Take the larger samples that the documented figures rest on. */
  readonly full: boolean;
  /** An empty folder of the benchmark's own. */
  readonly scratch: string;
  readonly model?: string | undefined;
  /** A checkout of another release. */
  readonly against?: string | undefined;
  /** A Python that has the package pybullet. */
  readonly pybullet?: string | undefined;
  /** A Python that has the package up-fast-downward. */
  readonly fastDownward?: string | undefined;
  readonly domain?: string | undefined;
  readonly problems?: string | undefined;
  readonly urdf?: string;
  readonly tip?: string;
  readonly gripper?: PresetName;
  readonly packages?: string | undefined;
}

/** A figure that afford is held to. NaN, for work that did not succeed, never meets it. */
export interface Target {
  readonly figure: string;
  readonly measured: number;
  readonly wanted: string;
  readonly isMet: boolean;
}

/** A table with its title, if anything was measured. */
export interface Findings extends Partial<Section> {
  readonly targets?: readonly Target[];
  /** What was not measured, and the flags that it takes. */
  readonly leftOut?: string;
}

export type Benchmark = (setup: Setup) => Promise<Findings | Findings[]>;

export function under(bound: number, figure: string, measured: number): Target {
  return { figure, measured, wanted: `under ${bound}`, isMet: measured < bound };
}

export function atLeast(bound: number, figure: string, measured: number): Target {
  return { figure, measured, wanted: `at least ${bound}`, isMet: measured >= bound };
}
