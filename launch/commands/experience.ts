import { Command, Option } from "commander";
import type { Filter } from "../../agent/store.ts";
import { InputError } from "../../intents/errors.ts";
import { refuseStorage } from "../../intents/storage_errors.ts";
import { jsonOption } from "../flags.ts";
import { toJson } from "../terminal.ts";

interface Flags extends Filter {
  readonly json?: true;
  readonly export?: string;
  readonly forget?: true;
  readonly forgetAnswers?: true;
  readonly all?: true;
}

export const experienceCommand: Command = new Command("experience")
  .description("show what was learnt: each context with the model's belief, attempts, ζ and δ")
  .option("--robot <text>", "only robots whose name contains this")
  .option("--context <text>", "only contexts that contain this")
  .addOption(jsonOption().conflicts(["export", "forget", "forgetAnswers"]))
  .option("--export <file>", "write every attempt to a new JSON Lines file")
  .option("--forget", "delete the experience that --robot and --context select")
  .addOption(new Option("--all", "with --forget: all of it").conflicts(["robot", "context"]))
  .option("--forget-answers", "delete the stored answers of models")
  .action((flags: Flags) => experience(flags).catch(refuseStorage));

async function experience(flags: Flags): Promise<void> {
  if (flags.forget && !flags.all && !flags.robot && !flags.context) {
    throw new InputError("Say what to forget: --robot TEXT, --context TEXT or --all.");
  }
  const { openStore } = await import("../experience/stored.ts");
  await using store = openStore();
  if (flags.export !== undefined) {
    const { writeNewFile } = await import("../files.ts");
    const trials = await store.trials(flags);
    writeNewFile(flags.export, trials.map((trial) => `${toJson(trial)}\n`).join(""));
    console.log(`Exported ${trials.length} attempts.`);
  }
  if (flags.forget) console.log(`Forgot ${await store.forget(flags)} attempts.`);
  if (flags.forgetAnswers) console.log(`Forgot ${await store.forgetReplies()} answers.`);
  if (flags.export !== undefined || flags.forget || flags.forgetAnswers) return;

  const { describeSummaries, summarise } = await import("../experience/summary.ts");
  const contexts = await summarise(store, flags);
  console.log(flags.json ? toJson({ contexts }) : describeSummaries(contexts));
}
