import { EventEmitter, on, once } from "node:events";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { InputError } from "../intents/errors.ts";
import { lastLines } from "../system/install.ts";

export const pathOf = (relative: string): string => fileURLToPath(import.meta.resolve(relative));

export const DENO_FLAGS = ["-RWENS", "--allow-run", `--config=${pathOf("../deno.json")}`];

/** A Deno program in a process of its own, in a folder that is also its `AFFORD_HOME`. */
export class Subprocess implements AsyncDisposable {
  readonly process: Deno.ChildProcess;
  readonly #lines: AsyncIterator<string[]>;

  /** `args` are those of `deno run`. */
  constructor(folder: string, args: readonly string[]) {
    this.process = new Deno.Command(Deno.execPath(), {
      args: ["run", ...DENO_FLAGS, ...args],
      cwd: folder,
      env: { AFFORD_HOME: folder },
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    const both = new EventEmitter();
    const readers = [this.process.stdout, this.process.stderr].map((stream) =>
      createInterface({ input: Readable.from(stream) }).on("line", (line) => both.emit("line", line))
    );
    Promise.all(readers.map((reader) => once(reader, "close"))).then(() => both.emit("close"));
    this.#lines = on(both, "line", { close: ["close"] });
  }

  /** Waits for the next line of its output or its errors that has a pattern, and gives the part that matches. */
  async says(pattern: RegExp): Promise<string> {
    const passed: string[] = [];
    while (true) {
      const { done, value } = await this.#lines.next();
      if (done) throw new InputError(`A process ended before it said ${pattern}:\n${lastLines(passed.join("\n"))}`);
      const [line = ""] = value, match = pattern.exec(line);
      if (match) return match[0];
      passed.push(line);
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.process[Symbol.asyncDispose]();
  }
}
