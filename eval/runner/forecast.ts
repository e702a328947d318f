import process from "node:process";
import { SingleBar } from "cli-progress";
import type { LanguageModel, ModelReply } from "../../intents/ports.ts";
import { sum } from "../../telemetry/statistics.ts";
import type { Case, ModelUse, Suite } from "../suite.ts";
import { modelOf, type ModelSource } from "./model_source.ts";

/** On a CPU, reading a token of the prompt takes about half as long as writing one. */
const costOf = (promptTokens: number, replyTokens: number): number => promptTokens / 2 + replyTokens;

/** How long a live model will take over the episodes of some cases, in words. */
export async function forecast(suite: Suite, due: Case[], source: ModelSource, signal: AbortSignal): Promise<string> {
  const calls = Math.ceil(sum(due.map(({ calls }) => calls ?? 1)));
  if (calls === 0) return "None of them calls the model.";
  const seconds = await secondsPerCall((await modelOf(source, signal))!, suite.model!, signal);
  return `Expect up to about ${calls} calls of ${seconds.toFixed(1)} s: ${describeDuration(calls * seconds)}. ` +
    "Ctrl-C loses no reply, and the same command goes on from there.";
}

/** How long a suite's usual call takes on a model, in seconds, from two short requests. The first loads the model. */
async function secondsPerCall(model: LanguageModel, use: ModelUse, signal: AbortSignal): Promise<number> {
  const ask = (content: string, maxTokens: number): Promise<ModelReply> =>
    model.complete({ kind: "forecast", messages: [{ role: "user", content }], maxTokens }, signal);
  const first = await ask("Hello.", 1);
  const timed = await ask("Count from one to twenty in words, with a comma after each.", 8);
  // What the two prompts share is cached, and the chat template's closing tokens are read again.
  const uncached = Math.max(0, timed.promptTokens - first.promptTokens) + 10;
  return timed.seconds * costOf(...use.callTokens ?? [25, 1]) / costOf(uncached, timed.replyTokens);
}

function describeDuration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** A bar with the time left on standard error, or a line every half minute where that is no terminal. */
export class ProgressBar implements Disposable {
  readonly #bar = new SingleBar({
    format: "{bar} {value}/{total} episodes{left}",
    barCompleteChar: "█",
    barIncompleteChar: "░",
    barsize: 30,
    stream: process.stderr,
    noTTYOutput: true,
    notTTYSchedule: 30_000,
  });
  #startedAt = 0;

  show(done: number, total: number): void {
    if (done === 0) {
      this.#startedAt = performance.now();
      if (total > 0) this.#bar.start(total, 0, { left: "" });
      return;
    }
    const seconds = (performance.now() - this.#startedAt) / 1000 * (total - done) / done;
    this.#bar.update(done, { left: done < total ? `, about ${describeDuration(seconds)} left` : "" });
    if (done === total) this.#bar.stop();
  }

  [Symbol.dispose](): void {
    this.#bar.stop();
  }
}
