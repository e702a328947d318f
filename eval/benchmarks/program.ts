import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { on, once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { InputError } from "../../intents/errors.ts";
import { lastLines } from "../../launch/install.ts";

export const pathOf = (relative: string): string => fileURLToPath(import.meta.resolve(relative));

export const DENO_FLAGS = ["-RWENS", "--allow-run", `--config=${pathOf("../../deno.json")}`];

/** A Deno program in a process of its own, in a folder that is also its `AFFORD_HOME`. */
export class Program implements AsyncDisposable {
  readonly process: ChildProcessWithoutNullStreams;
  readonly #lines: AsyncIterator<string[]>;
  readonly #closed: Promise<unknown>;

  /** `args` are those of `deno run`. */
  constructor(folder: string, args: readonly string[], private readonly endedBy: "SIGTERM" | "SIGKILL" = "SIGTERM") {
    const env = { ...Deno.env.toObject(), AFFORD_HOME: folder };
    this.process = spawn(Deno.execPath(), ["run", ...DENO_FLAGS, ...args], { cwd: folder, env });
    for (const input of [this.process.stdout, this.process.stderr]) {
      createInterface({ input }).on("line", (line) => this.process.emit("line", line));
    }
    this.#lines = on(this.process, "line", { close: ["close"] });
    this.#closed = once(this.process, "close");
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

  async [Symbol.asyncDispose](): Promise<void> {
    this.process.kill(this.endedBy);
    await this.#closed;
  }
}
