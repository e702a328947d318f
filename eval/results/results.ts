import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { InputError } from "../../intents/errors.ts";
import type { Case, Episode } from "../suite.ts";
import { readLines } from "./files.ts";

/** What a folder of results holds. */
export const FILES = {
  manifest: "run.json",
  episodes: "episodes.jsonl",
  table: "episodes.csv",
  page: "report.html",
  recording: "recording.jsonl",
} as const;

const manifestSchema = z.object({
  suite: z.string(),
  commit: z.string(),
  source: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("none") }),
    z.object({ kind: z.enum(["live", "recording"]), name: z.string(), digest: z.string() }),
    z.object({ kind: z.literal("simulated"), errorRates: z.record(z.string(), z.number()) }),
  ]),
  settings: z.unknown(),
  path: z.string().optional(),
  method: z.string().optional(),
  seeds: z.int().positive(),
  /** Absent if they run from 0. */
  firstSeed: z.int().positive().optional(),
  /** The index runs from 1. A whole run is shard 1 of 1. */
  shard: z.object({ index: z.int().positive(), count: z.int().positive() }),
  /** Of all that the cases hold, so that a changed input file is noticed. */
  inputs: z.string(),
  cases: z.array(z.object({ name: z.string(), method: z.string() })),
});

/** What a run's results were made from. */
export type Manifest = z.infer<typeof manifestSchema>;
export type Shard = Manifest["shard"];

export const WHOLE: Shard = { index: 1, count: 1 };

export const episodeSchema: z.ZodType<Episode> = z.object({
  name: z.string(),
  method: z.string(),
  seed: z.int(),
  factors: z.record(z.string(), z.union([z.string(), z.number()])),
  status: z.enum(["done", "partial", "answered", "impossible", "declined", "failed", "stopped"]),
  reason: z.string().optional(),
  steps: z.number(),
  llmCalls: z.number(),
  planningMs: z.number(),
  answers: z.string(),
  metrics: z.record(z.string(), z.number()),
  details: z.unknown().optional(),
});

export interface Results {
  readonly manifest: Manifest;
  /** In the order of their jobs. */
  readonly episodes: readonly Episode[];
}

/** A run's jobs, seed by seed, so that a run that is cut short is still balanced. */
function jobsOf({ cases, seeds, firstSeed = 0, shard }: Manifest): Job[] {
  const all = Array.from({ length: seeds }, (_, n) => cases.map((_, index) => ({ index, seed: firstSeed + n }))).flat();
  return all.filter((_, place) => place % shard.count === shard.index - 1);
}

export const digestOf = (value: unknown): string => createHash("sha256").update(JSON.stringify(value)).digest("hex");

export const keyOfCase = ({ name, method }: Pick<Case, "name" | "method">): string => JSON.stringify([name, method]);

export const keyOfEpisode = (episode: Pick<Episode, "name" | "method" | "seed">): string =>
  `${keyOfCase(episode)} ${episode.seed}`;

/** Sorts a run's jobs into those that have an episode and those that are still to do. */
export function collate(manifest: Manifest, found: readonly Episode[]): Results & { readonly missing: Job[] } {
  const byKey = new Map(found.map((episode) => [keyOfEpisode(episode), episode]));
  const episodeOf = ({ index, seed }: Job) => byKey.get(keyOfEpisode({ ...manifest.cases[index]!, seed }));
  const jobs = jobsOf(manifest);
  return {
    manifest,
    episodes: jobs.flatMap((job) => episodeOf(job) ?? []),
    missing: jobs.filter((job) => !episodeOf(job)),
  };
}

export const hasResults = (folder: string): boolean => existsSync(join(folder, FILES.manifest));

export function readResults(folder: string): ReturnType<typeof collate> {
  const path = join(folder, FILES.manifest);
  if (!hasResults(folder)) throw new InputError(`${folder}: holds no results. Give the --out folder of a run.`);
  let manifest: Manifest;
  try {
    manifest = manifestSchema.parse(JSON.parse(new TextDecoder().decode(Deno.readFileSync(path))));
  } catch (cause) {
    throw new InputError(`${path}: is not the manifest of a run. Give the --out folder of one.`, { cause });
  }
  return collate(manifest, readLines(join(folder, FILES.episodes), episodeSchema));
}

/** In what two runs differ, in words, apart from their code. Undefined if they are the same run. */
export function mismatch(a: Manifest, b: Manifest): string | undefined {
  const keys = manifestSchema.keyof().options.filter((key) => key !== "commit");
  const key = keys.find((key) => !isDeepStrictEqual(a[key], b[key]));
  if (key === "inputs" || key === "cases") return "their cases, or the files that those come from";
  return key && differencesIn(key, a[key], b[key]).join(", ");
}

/** Every place at which two JSON values differ, in words. */
export function differencesIn(name: string, a: unknown, b: unknown): string[] {
  const mapping = z.record(z.string(), z.unknown());
  const [left, right] = [mapping.safeParse(a).data, mapping.safeParse(b).data];
  if (left && right) {
    return Object.keys({ ...left, ...right }).flatMap((key) => differencesIn(`${name}.${key}`, left[key], right[key]));
  }
  if (isDeepStrictEqual(a, b)) return [];
  return [`${name} (${JSON.stringify(a) ?? "not set"} and ${JSON.stringify(b) ?? "not set"})`];
}

/** An episode to run: a case, by its place among the experiment's, and a seed. */
export interface Job {
  readonly index: number;
  readonly seed: number;
}
