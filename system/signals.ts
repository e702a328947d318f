import { once } from "node:events";
import { Cancelled, Stopped } from "../intents/errors.ts";

const SIGNALS: readonly Deno.Signal[] = Deno.build.os === "windows"
  ? ["SIGINT", "SIGBREAK"]
  : ["SIGINT", "SIGTERM", "SIGHUP"];

/** Turns Ctrl-C and its kin into a stop. They do not end the process, which has the arm to bring to rest first. */
export class StopSignals implements Disposable {
  readonly #controller = new AbortController();
  readonly #listeners = SIGNALS.map((name) => [name, () => this.stop(name === "SIGINT" ? "Ctrl-C" : name)] as const);
  readonly signal: AbortSignal = this.#controller.signal;

  /** A signal that comes while `isIdle` only ends the program, and leaves no stop for a person to lift. */
  constructor(private readonly options: { isIdle?(): boolean } = {}) {
    for (const [name, listener] of this.#listeners) Deno.addSignalListener(name, listener);
  }

  stop(by: string): void {
    this.#controller.abort(new (this.options.isIdle?.() ? Cancelled : Stopped)(`Stopped by ${by}`));
  }

  async untilStopped(): Promise<void> {
    if (!this.signal.aborted) await once(this.signal, "abort");
  }

  [Symbol.dispose](): void {
    for (const [name, listener] of this.#listeners) Deno.removeSignalListener(name, listener);
  }
}
