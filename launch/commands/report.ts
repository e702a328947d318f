import { format, parse } from "node:path";
import { Command } from "commander";
import { InputError } from "../../intents/errors.ts";
import { printable } from "../terminal.ts";

interface Flags {
  readonly out?: string;
  readonly force?: true;
}

export const reportCommand: Command = new Command("report")
  .description("turn a recording into one self-contained page")
  .argument("<file>", "an MCAP file that afford recorded")
  .option("--out <file>", "where to write the page (default: beside the recording, as .html)")
  .option("--force", "replace a page that is there already")
  .action(async (recording: string, { out = pageBeside(recording), force }: Flags) => {
    if (await isSameFile(recording, out)) throw new InputError(`${out} is the recording. Name another with --out.`);
    const { writeReport } = await import("../viewer/report/page.ts");
    await writeReport(recording, out, { replace: force ?? false });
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
