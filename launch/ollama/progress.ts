import { SingleBar } from "cli-progress";

const MEGABYTE = 1e6;
const MILLISECONDS_BETWEEN_LOG_LINES = 10_000;

/** Shows, on standard error, how far a transfer has come. */
export class TransferProgress implements Disposable {
  readonly #bar = new SingleBar({
    format: "{name} [{bar}] {value} of {total} MB, {eta_formatted} left",
    barsize: 20,
    etaBuffer: 1000,
    // Leaves the terminal's wrapping alone, since Ctrl-C would not restore it.
    linewrap: true,
    noTTYOutput: true,
    notTTYSchedule: MILLISECONDS_BETWEEN_LOG_LINES,
  });
  #name: string | undefined;

  /** Sizes are in bytes. A new name begins a new line, and what is under a megabyte is not shown. */
  update(name: string, done: number, total: number): void {
    if (total < MEGABYTE) return;
    if (name !== this.#name) {
      this.#bar.stop();
      this.#bar.start(Math.round(total / MEGABYTE), 0, { name });
      this.#name = name;
    }
    this.#bar.update(Math.round(done / MEGABYTE));
  }

  [Symbol.dispose](): void {
    this.#bar.stop();
  }
}
