/**
 * `deno task bench [NAME...]`: runs benchmarks one after the other, and holds what they measure against the targets.
 * @module
 */
import { mkdtempDisposableSync } from "node:fs";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { GRIPPER_PRESETS } from "../arm/grippers/gripper.ts";
import { InputError, quoteAll } from "../intents/errors.ts";
import { wholeNumber } from "../launch/flags.ts";
import { runProgram } from "../launch/program.ts";
import { findProgram } from "../system/install.ts";
import { say } from "../system/terminal.ts";
import { formatNumber, type Section } from "../telemetry/pages/sections.ts";
import { textOf } from "../telemetry/pages/text.ts";
import type { Findings, Setup } from "./benchmark.ts";
import { BENCHMARKS } from "./mod.ts";

const NAMES = Object.keys(BENCHMARKS);

async function bench(names: readonly string[], flags: Omit<Setup, "scratch">): Promise<void> {
  const unknown = names.filter((name) => !NAMES.includes(name));
  if (unknown.length > 0) {
    throw new InputError(`There is no benchmark ${quoteAll(unknown)}. Valid names: ${NAMES.join(", ")}`);
  }
  const all: Findings[] = [];
  for (const name of names.length > 0 ? names : NAMES) {
    say(`${name}…`, "dim");
    using scratch = mkdtempDisposableSync(join(tmpdir(), "afford-"));
    const { default: measure } = await BENCHMARKS[name]!();
    const findings = [await measure({ ...flags, scratch: scratch.path })].flat();
    for (const { title, ...section } of findings) if (title) console.log(`${textOf([{ title, ...section }])}\n`);
    all.push(...findings);
  }
  console.log(textOf([summaryOf(all, flags.seed)]));
  for (const { leftOut } of all) if (leftOut) console.log(`Left out, ${leftOut}`);
}

function summaryOf(all: readonly Findings[], seed: number): Section {
  const rows = all.flatMap(({ targets = [] }) => targets)
    .map(({ figure, measured, wanted, isMet }) => [figure, measured, wanted, isMet ? "met" : "MISSED"]);
  const [lastMinute, lastFive] = loadavg().map(formatNumber);
  return {
    title:
      `Seed ${seed}, on ${availableParallelism()} cores. Load: ${lastMinute} over one minute, ${lastFive} over five.`,
    ...rows.length > 0 && { table: { columns: ["figure", "measured", "target", ""], rows } },
  };
}

/** As a full path, since benchmarks run it in folders of their own. */
function program(name: string): string {
  const path = findProgram(name);
  if (path === undefined) throw new InvalidArgumentError("There is no such program.");
  return resolve(path);
}

await runProgram(
  new Command("deno task bench")
    .description("Time afford's features, and print the ratios that one run measures.")
    .argument("[name...]", `default: all of ${NAMES.join(", ")}`)
    .option("--seed <n>", "decides the scenes", wholeNumber(0), 1000)
    .option("--full", "take larger samples", false)
    .option("--model <name>", "first-motion: an Ollama model")
    .option("--against <folder>", "first-motion: a checkout of another release")
    .option("--pybullet <python>", "picks: a Python with the package pybullet", program)
    .option("--fast-downward <python>", "fast-downward: a Python with the package up-fast-downward", program)
    .option("--domain <file>", "fast-downward: Blocksworld's domain, in PDDL")
    .option("--problems <folder>", "fast-downward: Blocksworld problems")
    .option("--urdf <file>", "stand-ins: an arm with collision meshes; chores: another arm")
    .option("--tip <link>", "stand-ins, chores: its last link")
    .addOption(new Option("--gripper <preset>", "chores: its gripper").choices(Object.keys(GRIPPER_PRESETS)))
    .option("--packages <folder>", "stand-ins: the folder of the packages that it names")
    .action(bench),
);
