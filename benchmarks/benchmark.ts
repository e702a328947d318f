import type { Section } from "../telemetry/pages/sections.ts";

/** What the command line gives every benchmark. */
export interface Setup {
  /** Decides the scenes. */
  readonly seed: number;
  /** Take the larger samples that the documented figures rest on. */
  readonly full: boolean;
  /** An empty folder of the benchmark's own. */
  readonly scratch: string;
  readonly model?: string | undefined;
  /** A Python that has the package pybullet. */
  readonly pybullet?: string | undefined;
  /** A Python that has the package up-fast-downward. */
  readonly fastDownward?: string | undefined;
  readonly domain?: string | undefined;
  readonly problems?: string | undefined;
  readonly urdf?: string | undefined;
  readonly tip?: string | undefined;
  readonly packages?: string | undefined;
}

/** A figure that afford is held to. NaN, for work that did not succeed, never meets it. */
export interface Target {
  readonly figure: string;
  readonly measured: number;
  readonly wanted: "under" | "at least";
  readonly bound: number;
}

export interface Findings {
  readonly sections?: readonly Section[];
  readonly targets?: readonly Target[];
  /** What was not measured, and the flags that it takes. */
  readonly leftOut?: string;
}

export type Benchmark = (setup: Setup) => Promise<Findings>;

export const isMet = ({ measured, wanted, bound }: Target): boolean =>
  wanted === "under" ? measured < bound : measured >= bound;
