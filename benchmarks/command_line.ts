import { EventEmitter, on, once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { InputError } from "../intents/errors.ts";
import { lastLines } from "../system/install.ts";
import { type Cost, median, timed } from "./benchmark.ts";

export const pathOf = (relative: string): string => fileURLToPath(import.meta.resolve(relative));

export const DENO_FLAGS = ["-RWENS", "--allow-run", `--config=${pathOf("../deno.json")}`];

/** A Deno program in a process of its own, in a folder that is also its `AFFORD_HOME`. */
export class Subprocess implements AsyncDisposable {
  readonly process: Deno.ChildProcess;
  readonly #lines: AsyncIterator<string[]>;

  /** `args` are those of `deno run`, unless another command is given. */
  constructor(
    folder: string,
    args: readonly string[],
    env: Record<string, string> = {},
    [program, ...first]: readonly string[] = [Deno.execPath(), "run", ...DENO_FLAGS],
  ) {
    this.process = new Deno.Command(program!, {
      args: [...first, ...args],
      cwd: folder,
      env: { AFFORD_HOME: folder, ...env },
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

  /** All that it says from now on. */
  async *lines(): AsyncIterable<string> {
    for (let next; !(next = await this.#lines.next()).done;) yield next.value[0]!;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.process[Symbol.asyncDispose]();
  }
}

export const CLI = pathOf("../launch/cli.ts");

/** The exit code of a task that was not reached, which is a result like any other. */
const NOT_REACHED = 1;

const usageSchema = z.object({ cpu: z.number(), megabytes: z.number() });

export interface ProcessCost extends Cost {
  /** Resident, at the peak. */
  readonly megabytes: number;
}

export const COST_COLUMNS = ["wall (s)", "CPU (s)", "peak (MB)"];

export const cellsOf = ({ wall, cpu, megabytes }: ProcessCost): number[] => [wall, cpu, megabytes];

/** Runs afford as a whole process, in a folder that is also its `AFFORD_HOME`. */
export async function afford(
  folder: string,
  args: readonly string[],
  env: Readonly<Record<string, string>> = {},
): Promise<ProcessCost & { output: string }> {
  const usageFile = join(folder, "usage.json");
  // A direct child would inherit this process's peak memory as its own. Deno's task runner stands between the two.
  const launcher = ["task", "--quiet", "--eval", "deno run"];
  const command = new Deno.Command(Deno.execPath(), {
    args: [...launcher, ...DENO_FLAGS, `--preload=${pathOf("./usage_at_exit.ts")}`, CLI, ...args],
    cwd: folder,
    env: { AFFORD_HOME: folder, AFFORD_USAGE: usageFile, ...env },
    stdin: "null",
  });
  const { value: { code, stdout, stderr }, wall } = await timed(() => command.output());
  const [output = "", errors = ""] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  if (code > NOT_REACHED || output === "") throw new InputError(`afford ${args[0]} failed:\n${lastLines(errors)}`);
  return { output, wall, ...usageSchema.parse(JSON.parse(await Deno.readTextFile(usageFile))) };
}

/** The medians of some runs, after one that fills Deno's caches and gives the output. */
export async function affordWarm(folder: string, args: readonly string[], runs: number): ReturnType<typeof afford> {
  const { output } = await afford(folder, args);
  const costs = await Array.fromAsync({ length: runs }, () => afford(folder, args));
  const medianOf = (key: keyof ProcessCost) => median(costs.map((cost) => cost[key]));
  return { output, wall: medianOf("wall"), cpu: medianOf("cpu"), megabytes: medianOf("megabytes") };
}

/** Starts afford, and does not wait for its end. */
export const startAfford = (folder: string, args: readonly string[]): Subprocess =>
  new Subprocess(folder, [args[0] === "stop" ? pathOf("../launch/stop.ts") : CLI, ...args]);
