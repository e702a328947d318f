import { join, resolve } from "node:path";
import { z } from "zod";
import { InputError } from "../../intents/errors.ts";
import { appendLine, prepareLines } from "../results/files.ts";
import { claimFolder, currentCommit, usualFolder } from "../results/folder.ts";
import { writeResults, type WrittenResults } from "../results/outputs.ts";
import { digestOf, episodeSchema, FILES, type Manifest, readResults, type Shard, WHOLE } from "../results/results.ts";
import type { Case, Episode, Suite } from "../suite.ts";
import { casesOf, isBuiltIn, loadSuite, resolveExperiment } from "./experiment.ts";
import type { Experiment, ExperimentRequest } from "./experiment.ts";
import { forecast } from "./forecast.ts";
import { describeSource } from "./model_source.ts";
import { runJobs } from "./pool.ts";
import { prepareRecording } from "./recording.ts";

export interface EvaluateOptions extends ExperimentRequest {
  /** The folder for the results. Default: one under results/. */
  readonly out?: string | undefined;
  /** Where a live model's replies are kept. Default: in that folder. */
  readonly record?: string | undefined;
  /** Default 0. */
  readonly firstSeed?: number | undefined;
  readonly shard?: Shard | undefined;
  /** Go on from episodes that other code made. The results then name every commit. */
  readonly mixCommits?: boolean | undefined;
  /** Default: one for each core, or one in all with a live model, which answers one request at a time. */
  readonly workers?: number | undefined;
  readonly say?: (line: string) => void;
  /** Called before the first episode and after each, with the counts of those that were left to run. */
  readonly onProgress?: (done: number, total: number) => void;
  readonly signal: AbortSignal;
}

const MOST_EPISODES = 1_000_000;

/** Runs a suite, or what is left of it, and writes its results. */
export async function evaluate(options: EvaluateOptions): Promise<WrittenResults> {
  const { say = () => {}, onProgress, signal } = options;
  const asked = await resolveExperiment(options, signal), isLive = asked.source.kind === "live";
  if (options.record !== undefined && !isLive) throw new InputError("--record needs a live model: add --model NAME.");
  if (options.mixCommits && options.out === undefined) {
    throw new InputError("--mix-commits needs --out, with the folder of the run to go on from.");
  }
  const suite = await loadSuite(asked.suite), cases = await casesOf(suite, asked);
  const manifest = manifestOf(suite, cases, asked, options);

  const folder = options.out ?? usualFolder(manifest), path = join(folder, FILES.episodes);
  using _claim = claimFolder(folder, manifest, options.mixCommits);
  const recording = isLive ? resolve(options.record ?? join(folder, FILES.recording)) : undefined;
  if (recording) prepareRecording(recording);
  prepareLines(path, episodeSchema);
  const { episodes: earlier, missing: jobs } = readResults(folder);

  say(`Suite ${suite.name}, with ${describeSource(asked.source)}.`);
  say(`${jobs.length} episodes to run${earlier.length ? `, after ${earlier.length} from before` : ""}, into ${folder}`);
  if (isLive) say(await forecast(suite, jobs.map(({ index }) => cases[index]!), asked, signal));

  let done = 0;
  onProgress?.(done, jobs.length);
  await runJobs({ ...asked, out: resolve(folder), ...recording && { recording } }, jobs, {
    workers: options.workers ?? (isLive ? 1 : navigator.hardwareConcurrency),
    signal,
    onEpisode(episode) {
      appendLine(path, checked(episode));
      onProgress?.(++done, jobs.length);
    },
  });
  return await writeResults(folder, readResults(folder), suite);
}

function manifestOf(suite: Suite, cases: readonly Case[], experiment: Experiment, part: EvaluateOptions): Manifest {
  const { shard = WHOLE } = part, firstSeed = part.firstSeed || undefined;
  const { source, settings, path, method, seeds } = experiment;
  if (seeds * cases.length > MOST_EPISODES) {
    throw new InputError(`${seeds} seeds of ${cases.length} cases are past the limit of ${MOST_EPISODES} episodes.`);
  }
  const names = cases.map(({ name, method }) => ({ name, method }));
  const manifest = { suite: suite.name, commit: currentCommit(), source, settings, path, method, seeds, shard };
  // The commit says nothing of a user's own suite.
  const ownCode = isBuiltIn(experiment.suite) ? "" : Deno.readTextFileSync(experiment.suite);
  // As it will be read back, so that the two can be compared.
  return JSON.parse(JSON.stringify({ ...manifest, firstSeed, inputs: digestOf([cases, ownCode]), cases: names }));
}

function checked(episode: Episode): Episode {
  const { data, error } = episodeSchema.safeParse(episode);
  if (data) return data;
  throw new InputError(`The suite gave a malformed outcome for ${episode.name}:\n${z.prettifyError(error)}`);
}
