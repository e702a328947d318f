import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { breathing } from "../agent/breathing.ts";
import { Fault, InputError, messageOf } from "../intents/errors.ts";
import { type Bench, type Job, openBench } from "./bench.ts";
import type { Experiment } from "./experiment.ts";
import type { Episode } from "./suite.ts";
import type { Report } from "./worker.ts";

export interface PoolOptions {
  readonly workers: number;
  /** Called as each episode ends, in no fixed order. */
  onEpisode(episode: Episode): void;
  readonly signal: AbortSignal;
}

/** Runs jobs on some benches at once. The first error ends them all. */
export async function runJobs(experiment: Experiment, jobs: readonly Job[], options: PoolOptions): Promise<void> {
  const failed = new AbortController(), signal = AbortSignal.any([options.signal, failed.signal]);
  const queue = jobs.values(), count = Math.min(options.workers, jobs.length);

  async function work(): Promise<void> {
    await using bench = count === 1 ? await openBench(experiment, signal) : benchInWorker(experiment, signal);
    const breathe = breathing(signal);
    for (const job of queue) {
      options.onEpisode(await bench.run(job));
      await breathe();
    }
  }

  await Promise.all(Array.from({ length: count }, () => work().catch((error) => failed.abort(error))));
  signal.throwIfAborted();
}

function benchInWorker(experiment: Experiment, signal: AbortSignal): Bench {
  const worker = new Worker(new URL("worker.ts", import.meta.url), { workerData: experiment });
  return {
    async run(job) {
      worker.postMessage(job);
      const [report] = await once(worker, "message", { signal }) as [Report];
      if ("episode" in report) return report.episode;
      if (report.kind === "bug") throw report.error;
      throw revived(report.kind, messageOf(report.error));
    },
    [Symbol.asyncDispose]: async () => void await worker.terminate(),
  };
}

/** The message of a fault already ends with its cure. */
function revived(kind: "input" | "fault", message: string): Error {
  return kind === "input" ? new InputError(message) : Object.assign(new Fault("model_failed", message), { message });
}
