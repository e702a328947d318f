import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openModel } from "../agent/models/providers.ts";
import { sum } from "../telemetry/statistics.ts";
import { atLeast, type Findings, type Setup, timed, under } from "./benchmark.ts";
import { pathOf, Subprocess } from "./command_line.ts";
import { sceneFlags } from "./tasks.ts";

const BLOCKS = ["red block", "green block", "blue block"];
const OBJECTS = [...BLOCKS, "bowl", "plate", "apple"].map((label) => ({ label }));

const INSTRUCTIONS = [
  "set the blue block on top of the red one",
  "the green block goes in the bowl",
  "please move the apple onto the plate",
];

/** From the prompt's appearing until the person has typed. */
const PAUSE_SECONDS = 30;

const PATIENCE_SECONDS = 900;

const HELLO = { kind: "probe", messages: [{ role: "user", content: "Hello" }], maxTokens: 1 } as const;

type Trial = Setup & { readonly model: string; readonly checkout: string };

const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/** Starts `run` at a terminal, with nothing stored, and with the model loaded but holding no prompt of afford's. */
async function startRun(args: readonly string[], trial: Trial, objects = OBJECTS): Promise<Subprocess> {
  const { model, checkout, scratch } = trial;
  await (await openModel(model)).complete(HELLO, new AbortController().signal);
  const deno = [Deno.execPath(), "run", "-A", "--config", resolve(checkout, "deno.json")];
  const run = [resolve(checkout, "launch/cli.ts"), "run", ...args, "--yes", "--model", model];
  const line = [...deno, ...run, ...sceneFlags({ objects }, trial)].map(quoted).join(" ");
  const terminal = ["script", "--quiet", "--flush", "--command", `exec ${line}`, "/dev/null"];
  return new Subprocess(await Deno.makeTempDir({ dir: scratch }), [], { NO_COLOR: "1" }, terminal);
}

/** An instruction that is declined has no time, and makes the figure NaN. */
async function secondsToMotion(run: Subprocess): Promise<number> {
  const patience = sleep(PATIENCE_SECONDS * 1000, NaN, { ref: false });
  return await Promise.race([timed(() => run.says(/Move 1:/)).then(({ wall }) => wall, () => NaN), patience]);
}

const WAYS = {
  async "one command"(instruction: string, trial: Trial): Promise<number> {
    await using run = await startRun([instruction], trial);
    return await secondsToMotion(run);
  },
  async "a conversation"(instruction: string, trial: Trial): Promise<number> {
    await using run = await startRun([], trial);
    await run.says(/"quit"/);
    await sleep(PAUSE_SECONDS * 1000);
    await run.process.stdin.getWriter().write(new TextEncoder().encode(`${instruction}\r`));
    return await secondsToMotion(run);
  },
};

async function againstRelease(ours: Trial): Promise<Findings> {
  const { model, against } = ours, checkouts = [ours.checkout, ...against === undefined ? [] : [against]];
  const measured = await Array.fromAsync(Object.entries(WAYS), async ([way, time]) => {
    const seconds = await Array.fromAsync(
      INSTRUCTIONS,
      (instruction) => Array.fromAsync(checkouts, (checkout) => time(instruction, { ...ours, checkout })),
    );
    const [mine, theirs] = checkouts.map((_, i) => sum(seconds.map((pair) => pair[i]!)));
    return { way, seconds, ratio: mine! / theirs! };
  });
  const section = {
    title: "Seconds from an instruction to the first motion",
    note: `${model} is loaded, and nothing is stored. In a conversation, the person types after ${PAUSE_SECONDS} s.`,
    table: {
      columns: ["given in", "instruction", "this checkout", ...checkouts.slice(1)],
      rows: measured.flatMap(({ way, seconds }) => seconds.map((pair, i) => [way, INSTRUCTIONS[i], ...pair])),
    },
  };
  if (against === undefined) return { ...section, leftOut: "another release beside it: --against FOLDER" };
  return { ...section, targets: measured.map(({ way, ratio }) => under(0.5, `share of its time, in ${way}`, ratio)) };
}

/** `partial` reads no instruction, so it is given the goal. */
async function againstPartial(trial: Trial): Promise<Findings> {
  const goal = ["--goal", JSON.stringify({ together: BLOCKS })];
  const tasks = {
    "lifted, instruction": ["bring the three blocks together"],
    "lifted, goal": goal,
    "partial, goal": [...goal, "--method", "partial"],
  };
  const rows = await Array.fromAsync(Object.entries(tasks), async ([name, args]) => {
    await using run = await startRun(args, trial, OBJECTS.slice(0, BLOCKS.length));
    return [name, await secondsToMotion(run)] as const;
  });
  return {
    title: "Seconds to the first motion, in bringing three blocks together",
    table: { columns: ["method and task", "seconds"], rows },
    targets: [atLeast(10, "instruction to first motion, times sooner than partial", rows[2]![1] / rows[0]![1])],
  };
}

export default async function firstMotion(setup: Setup): Promise<Findings | Findings[]> {
  const { model, full } = setup;
  if (model === undefined) return { leftOut: "the time to the first motion: --model NAME" };
  const trial = { ...setup, model, checkout: pathOf("../") };
  return [await againstRelease(trial), full ? await againstPartial(trial) : { leftOut: "the paper's partial: --full" }];
}
