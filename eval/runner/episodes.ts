import { loadMethod } from "../../agent/methods/mod.ts";
import { Fault } from "../../intents/errors.ts";
import type { LanguageModel } from "../../intents/ports.ts";
import type { Scene } from "../../intents/scene.ts";
import type { Simulator } from "../../sim/simulator.ts";
import type { Job } from "../results/results.ts";
import type { Case, Episode } from "../suite.ts";
import { casesOf, type Experiment, loadSuite, takesOver } from "./experiment.ts";
import { describeSource, modelOf } from "./model_source.ts";

/**
 * Jobs in memory that threads share, so that each takes its next one without waiting for another thread: how many have
 * been taken, and then the index and the seed of each.
 */
export function queueOf(jobs: readonly Job[]): Int32Array {
  const queue = new Int32Array(new SharedArrayBuffer((1 + 2 * jobs.length) * Int32Array.BYTES_PER_ELEMENT));
  jobs.forEach(({ index, seed }, place) => queue.set([index, seed], 1 + 2 * place));
  return queue;
}

/** Takes jobs until none is left. No other thread gets the same. */
function* takeJobs(queue: Int32Array): Generator<Job> {
  while (true) {
    const [index, seed] = queue.subarray(1 + 2 * Atomics.add(queue, 0, 1));
    if (index === undefined || seed === undefined) return;
    yield { index, seed };
  }
}

/** All that a thread needs to take part in a run. */
export interface Work {
  readonly experiment: Experiment & { readonly out: string };
  readonly queue: Int32Array;
}

/** Runs episodes one at a time, until no job is left. The model and the simulator are kept from one to the next. */
export async function* runEpisodes({ experiment, queue }: Work, signal: AbortSignal): AsyncGenerator<Episode> {
  const suite = await loadSuite(experiment.suite);
  const cases = await casesOf(suite, experiment), shared = await modelOf(experiment, signal);
  await using opened = new AsyncDisposableStack();
  let kept: Simulator | undefined;

  async function simulatorFor(scene: Scene, seed: number): Promise<Simulator> {
    const { startSimulator } = await import("../../sim/simulator.ts");
    kept ??= opened.use(await startSimulator({ scene, camera: { sparse: true } }));
    kept.reset(scene, seed);
    return kept;
  }

  async function runEpisode(one: Case, seed: number): Promise<Episode> {
    const { settings, path, method, out } = experiment;
    const source = one.calls === 0 ? { kind: "none" } as const : experiment.source;
    const model = shared && source.kind !== "none" ? watched(shared) : undefined;
    const simulator = (scene: Scene) => simulatorFor(scene, seed);
    const planWith = takesOver(suite, method) ? await loadMethod(method) : undefined;
    const context = { settings, source, path, method, out, planWith, seed, model, signal, simulator };
    const outcome = await suite.run(planWith ? { ...one, method: suite.plansWith! } : one, context);
    // The act loop reports a stop or a model's outage as a result, but neither says anything about the method.
    signal.throwIfAborted();
    if (model?.outage) throw model.outage;

    const { status, reason, steps, llmCalls, planningMs, details } = outcome;
    const metrics = Object.fromEntries(
      Object.entries(outcome.metrics ?? {}).filter(([, value]) => Number.isFinite(value)),
    );
    const origin = { name: one.name, method: one.method, seed, factors: one.factors ?? {} };
    const answers = describeSource(source);
    return { ...origin, status, reason, steps, llmCalls, planningMs, answers, metrics, details };
  }

  for (const { index, seed } of takeJobs(queue)) yield await runEpisode(cases[index]!, seed);
}

/** The same model, which notices when its server has failed. `outage` is the fault of the last call, if it had one. */
function watched(model: LanguageModel): LanguageModel & { outage: Fault | undefined } {
  const watcher: ReturnType<typeof watched> = {
    ...model,
    outage: undefined,
    async complete(request, signal) {
      try {
        const reply = await model.complete(request, signal);
        watcher.outage = undefined;
        return reply;
      } catch (error) {
        if (error instanceof Fault) watcher.outage = error;
        throw error;
      }
    },
  };
  return watcher;
}
