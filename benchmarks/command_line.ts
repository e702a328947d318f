import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../intents/errors.ts";
import { lastLines } from "../system/install.ts";
import { type Cost, median, timed } from "./cost.ts";
import { DENO_FLAGS, pathOf, Subprocess } from "./program.ts";

const CLI = pathOf("../launch/cli.ts");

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
export async function afford(folder: string, args: readonly string[]): Promise<ProcessCost & { output: string }> {
  const usageFile = join(folder, "usage.json");
  // A direct child would inherit this process's peak memory as its own. Deno's task runner stands between the two.
  const launcher = ["task", "--quiet", "--eval", "deno run"];
  const command = new Deno.Command(Deno.execPath(), {
    args: [...launcher, ...DENO_FLAGS, `--preload=${pathOf("./usage_at_exit.ts")}`, CLI, ...args],
    cwd: folder,
    env: { AFFORD_HOME: folder, AFFORD_USAGE: usageFile },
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
  new Subprocess(folder, [CLI, ...args]);
