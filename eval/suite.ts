import { z } from "zod";
import type { Status } from "../agent/events.ts";
import type { Method } from "../agent/methods/mod.ts";
import type { LanguageModel } from "../intents/ports.ts";
import type { Scene } from "../intents/scene.ts";
import type { Simulator } from "../sim/simulator.ts";
import type { Section } from "../telemetry/pages/sections.ts";

/** A setting that lists the values to sweep. */
export function listOf<T>(item: Schema<T>): Schema<T[]> {
  return z.array(item).min(1).max(100)
    .refine((items) => new Set(items).size === items.length, "must not repeat an entry");
}

/** Every way to take one value from each list. The last list varies fastest. */
export function combinations<const T extends object>(lists: { [Key in keyof T]: readonly T[Key][] }): T[] {
  return Object.entries<readonly unknown[]>(lists).reduce(
    (all, [key, values]) => all.flatMap((one) => values.map((value) => ({ ...one, [key]: value }))),
    [{} as T],
  );
}

/** @internal */
type Schema<T> = z.ZodType<T>;

/** @internal */
type Awaitable<T> = T | Promise<T>;

/** Where a run's answers come from. Every result names it. */
export type AnswerSource =
  | { readonly kind: "none" }
  | { readonly kind: "live" | "recording"; readonly name: string; readonly digest: string }
  /** No LLM: the suite answers from the truth, and is wrong at these rates. */
  | { readonly kind: "simulated"; readonly errorRates: Readonly<Record<string, number>> };

/** What a run was asked for. */
export interface RunSetup<Settings> {
  /** As the suite's schema parsed them. */
  readonly settings: Settings;
  /** Where answers come from. */
  readonly source: AnswerSource;
  /** The PATH argument, made absolute. */
  readonly path: string | undefined;
  /** `--method`. The runner drops the cases of other methods, so a suite needs it only to hold some back by default. */
  readonly method: string | undefined;
}

/** One thing to try. It is run once for each seed. */
export interface Case {
  /** With the method, it must be unique in the suite. */
  readonly name: string;
  /** What `--method` picks it by. */
  readonly method: string;
  /** What tables and charts may group by, such as the number of blocks. */
  readonly factors?: Readonly<Record<string, string | number>>;
  /** About how many LLM calls it makes, for the forecast. With 0 it is run and reported without a model. */
  readonly calls?: number;
}

/** What an episode may use. Its outcome must follow from these alone, and not from what ran before it. */
export interface EpisodeContext<Settings> extends RunSetup<Settings> {
  /** From 0, or from `--first-seed`. */
  readonly seed: number;
  /** There when the source is live or a recording. */
  readonly model: LanguageModel | undefined;
  /** The method that `--method` puts in the place of the suite's own. Give it to the agent. */
  readonly planWith: Method | undefined;
  /** The folder of the results, for files of the suite's own. */
  readonly out: string;
  /** Aborts when the run is stopped. */
  readonly signal: AbortSignal;
  /** This worker's simulator, with the built-in arm, reset to a scene. It is the runner's to close. */
  simulator(scene: Scene): Promise<Simulator>;
}

/** How an episode ended. */
export interface EpisodeOutcome {
  /** Judged by the truth, and not by what the agent believes. */
  readonly status: Status;
  /** Why it is not `done`. */
  readonly reason?: string | undefined;
  /** A count of options. */
  readonly steps: number;
  /** Those that reached the model. */
  readonly llmCalls: number;
  /** The model's answers included. */
  readonly planningMs: number;
  /** Each becomes a column of the CSV, and `compare` pairs it. Leave out one that does not apply. */
  readonly metrics?: Readonly<Record<string, number | undefined>>;
  /** Any JSON that the report needs, or that a reader of the JSON Lines may want. */
  readonly details?: unknown;
}

/** A case, run with one seed. */
export interface Episode extends EpisodeOutcome {
  /** The case's. */
  readonly name: string;
  /** The case's. */
  readonly method: string;
  /** It fixes all random choices. */
  readonly seed: number;
  /** The case's. */
  readonly factors: Readonly<Record<string, string | number>>;
  /** Those of the outcome that are finite. */
  readonly metrics: Readonly<Record<string, number | undefined>>;
  /** Where its answers came from, in words. */
  readonly answers: string;
}

/** A set of experiments. To add one, make it the default export of a file, and list that in suites/mod.ts. */
export interface Suite<Settings = unknown, C extends Case = Case> {
  /** One word, which also names its folders of results. */
  readonly name: string;
  /** One sentence. */
  readonly summary: string;
  /** Parses `--settings` and `--set`. It must accept `{}`, and give plain JSON. Default: there are none. */
  readonly settings?: Schema<Settings>;
  /** Default 1. */
  readonly seeds?: number;
  /** What the PATH argument is, if the suite needs one: "a folder of PDDL problems". */
  readonly path?: string;
  /** Whether it also runs without a PATH. */
  readonly pathIsOptional?: boolean;
  /** The method of the cases that any other can take over, by `planWith`. Absent if the suite cannot swap planners. */
  readonly plansWith?: string;
  /** Methods that it has cases for, and that so take over no others. */
  readonly ownMethods?: readonly string[];
  /** Absent if the suite asks no model. */
  readonly model?: ModelUse;
  /** The same setup must give the same cases, since each worker asks again. Bad input is an `InputError`. */
  cases(setup: RunSetup<Settings>): Awaitable<readonly C[]>;
  /** Throwing ends the whole run, which can then be resumed. An episode that goes badly is an outcome. */
  run(one: C, context: EpisodeContext<Settings>): Awaitable<EpisodeOutcome>;
  /** Tables, charts and notes for the terminal and the page, from any subset of the episodes. Default: a summary. */
  report?(episodes: readonly Episode[], setup: RunSetup<Settings>): readonly Section[];
}

/** How a suite uses a model. */
export interface ModelUse {
  /** What `--model` defaults to: "none", "recording" (eval/recordings/NAME.jsonl), or any other value that it takes. */
  readonly usual: string;
  /** The kinds of error that `--model simulated:RATE` sets. Absent if the suite has no simulated model. */
  readonly errorKinds?: readonly string[];
  /** The uncached prompt tokens and the reply tokens of a usual call, for the forecast. Default 25 and 1. */
  readonly callTokens?: readonly [prompt: number, reply: number];
  /** What the kept recording covers, if that is less than the suite's defaults. It replaces them for that source. */
  readonly recorded?: { readonly seeds?: number; readonly settings?: Readonly<Record<string, unknown>> };
}

/** Infers a suite's types from its parts. */
export function defineSuite<Settings, C extends Case>(suite: Suite<Settings, C>): Suite<Settings, C> {
  return suite;
}
