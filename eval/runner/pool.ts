import { Worker } from "node:worker_threads";
import { cooperativeYield } from "../../agent/search/cooperative_yield.ts";
import { Fault, InputError, messageOf } from "../../intents/errors.ts";
import type { Job } from "../results/results.ts";
import type { Episode } from "../suite.ts";
import { queueOf, runEpisodes, type Work } from "./episodes.ts";
import type { WorkerMessage } from "./worker.ts";

/** Runs jobs on this thread and others, so that episodes end in no fixed order. The first error ends them all. */
export async function runJobs(
  experiment: Work["experiment"],
  jobs: readonly Job[],
  options: { workers: number; onEpisode(episode: Episode): void; signal: AbortSignal },
): Promise<void> {
  options.signal.throwIfAborted();
  if (jobs.length === 0) return;
  const failed = new AbortController(), signal = AbortSignal.any([options.signal, failed.signal]);
  const work = { experiment, queue: queueOf(jobs) }, ended = Promise.withResolvers<void>();
  signal.addEventListener("abort", () => ended.resolve());
  let left = jobs.length;

  function accept(episode: Episode): void {
    signal.throwIfAborted();
    options.onEpisode(episode);
    if (--left === 0) ended.resolve();
  }

  async function workHere(): Promise<void> {
    const yieldIfDue = cooperativeYield(signal);
    for await (const episode of runEpisodes(work, signal)) {
      accept(episode);
      await yieldIfDue();
    }
  }

  const fail = (error: unknown) => failed.abort(error);
  await using threads = new AsyncDisposableStack();
  for (let i = 1; i < Math.min(options.workers, jobs.length); i++) threads.use(startThread(work, accept, fail));
  await workHere().catch(fail);
  // A thread that is still loading when the last episode ends is not waited for.
  await ended.promise;
  signal.throwIfAborted();
}

function startThread(work: Work, accept: (episode: Episode) => void, fail: (error: unknown) => void): AsyncDisposable {
  const worker = new Worker(new URL("worker.ts", import.meta.url), { workerData: work });
  worker.on("error", fail);
  worker.on("message", (report: WorkerMessage) => {
    try {
      accept(episodeIn(report));
    } catch (error) {
      fail(error);
    }
  });
  return { [Symbol.asyncDispose]: async () => void await worker.terminate() };
}

function episodeIn(report: WorkerMessage): Episode {
  if ("episode" in report) return report.episode;
  const { error, kind } = report, message = messageOf(error);
  if (kind === "bug") throw error;
  // The message of a fault already ends with its cure.
  throw kind === "input"
    ? new InputError(message, { code: report.code })
    : Object.assign(new Fault(kind, message), { message });
}
