import { join } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import type { WrittenResults } from "../../eval/results/outputs.ts";
import type { Results, Shard } from "../../eval/results/results.ts";
import type { EvaluateOptions } from "../../eval/runner/evaluate.ts";
import { SUITES } from "../../eval/suites/mod.ts";
import { say, toJson } from "../../system/terminal.ts";
import { jsonOption, repeated, wholeNumber } from "../flags.ts";

interface Flags extends Omit<EvaluateOptions, "suite" | "signal"> {
  readonly execute?: true;
  readonly methods?: readonly [string, string];
  readonly json?: true;
}

const MOST_SHARDS = 10_000;
/** Workers share seeds as 32-bit integers. */
const HIGHEST_FIRST_SEED = 2_000_000_000;

function readShard(text: string): Shard {
  const [index = NaN, count = NaN] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return { index, count };
  throw new InvalidArgumentError(`Give I/N with I from 1 to N, such as 2/8, and N at most ${MOST_SHARDS}.`);
}

function readMethods(text: string): [string, string] {
  const [first, second, third] = text.split(",");
  if (first && second && third === undefined) return [first, second];
  throw new InvalidArgumentError("Give two methods with a comma between them, such as full,partial.");
}

/** What results were made from, without the list of cases. */
const originOf = ({ manifest: { cases: _, ...origin } }: Results): object => origin;

const mergeCommand = new Command("merge")
  .description("join the shards of one run")
  .argument("<folder...>", "the --out folder of each shard")
  .option("--out <dir>", "the folder for the whole")
  .option("--mix-commits", "join shards that different code made")
  .addOption(jsonOption())
  .action(async (folders: string[], _, command: Command) => {
    const flags = command.optsWithGlobals<Flags>();
    const { merge } = await import("../../eval/results/merge.ts");
    await show(await merge(folders, flags), flags);
  });

const compareCommand = new Command("compare")
  .description("show the paired differences between two runs, with 95 % intervals")
  .argument("<a>", "the --out folder of a run")
  .argument("<b>", "that of another, or the same with --methods")
  .option("--methods <x,y>", "pair A's episodes of one method with B's of another", readMethods)
  .addOption(jsonOption())
  .action(async (a: string, b: string, _, command: Command) => {
    const { methods, json } = command.optsWithGlobals<Flags>();
    const { compare } = await import("../../eval/results/compare.ts");
    const { readResults } = await import("../../eval/results/results.ts");
    const { textOf } = await import("../../telemetry/pages/text.ts");
    const [first, second] = [readResults(a), readResults(b)];
    const { found, sections } = compare(first, second, methods);
    console.log(json ? toJson({ a: originOf(first), b: originOf(second), differences: found }) : textOf(sections));
  });

export const evalCommand: Command = new Command("eval")
  .description("run a suite of experiments; with no arguments, the paper's, from the kept recording of a real model")
  .argument("[suite]", `${Object.keys(SUITES).join(", ")}, or a .ts file of your own`, "paper")
  .argument("[path]", "the suite's input, if it takes one")
  .option("--model <source>", "an Ollama model, openai:NAME, none, recording, recording:FILE or simulated:ERROR_RATE")
  .option("--method <name|file>", "run only this method, or plan with a .ts file of your own")
  .option("--seeds <n>", "how many seeds", wholeNumber(1))
  .option("--first-seed <n>", "the seed to start from (default: 0)", wholeNumber(0, HIGHEST_FIRST_SEED))
  .option("--settings <file>", "the suite's settings, in YAML")
  .option("--set <key=value>", "one setting; may be repeated", repeated)
  .option("--execute", "also carry plans out with the arm, in a suite that can; the same as --set execute=true")
  .option("--out <dir>", "the folder for the results; a run that was cut short there goes on")
  .option("--mix-commits", "go on from episodes that other code made; the results name every commit")
  .option("--record <file>", "where to keep a live model's replies (default: with the results)")
  .option("--workers <n>", "episodes at a time (default: one a core, or one with a live model)", wholeNumber(1, 256))
  .option("--shard <i/n>", "run only the Ith of N equal parts, I from 1", readShard)
  .addOption(jsonOption())
  .addCommand(mergeCommand)
  .addCommand(compareCommand)
  .action(runSuite);

async function runSuite(suite: string, path: string | undefined, flags: Flags): Promise<void> {
  const { evaluate } = await import("../../eval/runner/evaluate.ts");
  const { ProgressBar } = await import("../../eval/runner/forecast.ts");
  const { StopSignals } = await import("../../system/signals.ts");

  using stops = new StopSignals();
  using progress = new ProgressBar();
  const set = [...flags.set ?? [], ...flags.execute ? ["execute=true"] : []];
  const onProgress = (done: number, total: number) => progress.show(done, total);
  await show(await evaluate({ ...flags, suite, path, set, say, onProgress, signal: stops.signal }), flags);
}

async function show(results: WrittenResults, { json }: Flags): Promise<void> {
  const { describeRun } = await import("../../eval/results/outputs.ts");
  const { FILES } = await import("../../eval/results/results.ts");
  const { textOf } = await import("../../telemetry/pages/text.ts");

  const { episodes, sections, folder } = results;
  const legend = { title: describeRun(results), note: "Beneath a figure is its 95 % interval." };
  console.log(json ? toJson({ ...originOf(results), episodes }) : textOf([...sections, legend]));
  say(`Page: ${join(folder, FILES.page)}. Beside it: ${FILES.episodes}, ${FILES.table} and ${FILES.manifest}.`);
}
