import process from "node:process";
import { SingleBar } from "cli-progress";
import type { LanguageModel, ModelReply } from "../../intents/ports.ts";
import type { ModelUse } from "../suite.ts";

/** On a CPU, reading a token of the prompt takes about half as long as writing one. */
const costOf = (promptTokens: number, replyTokens: number): number => promptTokens / 2 + replyTokens;

/** How long a suite's usual call takes on a model, in seconds, from two short requests. The first loads the model. */
export async function secondsPerCall(model: LanguageModel, use: ModelUse, signal: AbortSignal): Promise<number> {
  const ask = (content: string, maxTokens: number): Promise<ModelReply> =>
    model.complete({ kind: "forecast", messages: [{ role: "user", content }], maxTokens }, signal);
  const first = await ask("Hello.", 1);
  const timed = await ask("Count from one to twenty in words, with a comma after each.", 8);
  // What the two prompts share is cached, and the chat template's closing tokens are read again.
  const uncached = Math.max(0, timed.promptTokens - first.promptTokens) + 10;
  return timed.seconds * costOf(...use.callTokens ?? [25, 1]) / costOf(uncached, timed.replyTokens);
}

export function describeDuration(seconds: number): string {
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
