import { format, parse } from "node:path";
import { Command, Option } from "commander";
import type { Filter } from "../../agent/experience/store.ts";
import { InputError, quoteAll } from "../../intents/errors.ts";
import { refuseStorage } from "../../system/file_errors.ts";
import { preferenceStore } from "../../system/home.ts";
import { printable, toJson } from "../../system/terminal.ts";
import { jsonOption } from "../flags.ts";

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
    const { writeNewFile } = await import("../../system/files.ts");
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

export const reportCommand: Command = new Command("report")
  .description("turn a recording into one self-contained page")
  .argument("<file>", "an MCAP file that afford recorded")
  .option("--out <file>", "where to write the page (default: beside the recording, as .html)")
  .option("--force", "replace a page that is there already")
  .action(async (recording: string, flags: { out?: string; force?: true }) => {
    const { out = pageBeside(recording), force = false } = flags;
    if (await isSameFile(recording, out)) throw new InputError(`${out} is the recording. Name another with --out.`);
    const { writeReport } = await import("../../telemetry/report/page.ts");
    await writeReport(recording, out, { replace: force });
    console.log(printable(out));
  });

function pageBeside(recording: string): string {
  const { dir, name } = parse(recording);
  return format({ dir, name, ext: ".html" });
}

async function isSameFile(...paths: [string, string]): Promise<boolean> {
  const [a, b] = await Promise.all(paths.map((path) => Deno.realPath(path).catch(() => undefined)));
  return a !== undefined && a === b;
}

export const preferencesCommand: Command = new Command("preferences")
  .description("list where you have said that things belong, for tidying")
  .option("--forget <things...>", "forget where these belong, as the list words them")
  .addOption(jsonOption().conflicts("forget"))
  .action(async ({ forget, json }: { forget?: string[]; json?: true }) => {
    const { Preferences } = await import("../../agent/language/preferences.ts");
    const stored = new Preferences(preferenceStore()), preferences = await stored.list().catch(refuseStorage);
    if (json) return console.log(toJson({ preferences }));
    if (!forget) {
      const lines = preferences.map((it) => `${it.things}: ${it.place}${it.except ? `, except ${it.except}` : ""}`);
      return console.log(lines.map(printable).join("\n") || 'None yet. Say one, such as "cans always go in the bin".');
    }
    const count = await stored.forget(forget).catch(refuseStorage);
    if (count === 0) {
      throw new InputError(
        `No preference is listed as ${quoteAll(forget)}. Give the words before the colon in \`afford preferences\`.`,
      );
    }
    console.log(`Forgot ${count} of ${preferences.length}.`);
  });
