import { existsSync } from "node:fs";
import { printable, say } from "../terminal.ts";
import type { ViewerFlags } from "./options.ts";
import { storedName } from "./stored.ts";

/** Has `run` record to the file that it is given, and then prints the path of that recording's page. */
export async function withPage(
  { record, json }: ViewerFlags & { readonly json?: boolean },
  run: (record: string) => Promise<void>,
): Promise<void> {
  const name = storedName("demo"), recording = record ?? `${name}.mcap`, page = `${name}.html`;
  await run(recording);
  // A stop may come before there is anything to record.
  if (!existsSync(recording)) return;
  await (await import("./report/page.ts")).writeReport(recording, page);
  // With --json, standard output holds the result alone.
  if (json) say(`Report: ${page}`);
  else console.log(printable(`Report: ${page}`));
}
