import { print, say } from "../../system/terminal.ts";
import type { TaskFlags } from "../flags.ts";
import { freshToken, tokenFromEnvironment } from "./http/access.ts";
import { listen } from "./http/server.ts";
import { openService } from "./open.ts";

export interface ServeFlags extends TaskFlags {
  readonly port: number;
  /** In megabytes. */
  readonly recordingBudget: number;
}

/** Serves tasks over HTTP, and the operator's page, until a signal comes. */
export async function serve(flags: ServeFlags): Promise<void> {
  const chosen = tokenFromEnvironment("AFFORD_TOKEN"), token = chosen ?? freshToken();
  await using opened = await openService({ flags, durable: { recordingBytes: 1e6 * flags.recordingBudget } });
  await using server = listen(opened, { port: flags.port, origins: flags.allowOrigin, token });
  const { folder, bytes } = opened.service.health.recordings!;
  say(`Recordings: ${folder} (${Math.round(bytes / 1e6)} of ${flags.recordingBudget} MB)`, "dim");
  if (!chosen) print(`Token: ${token}`);
  print(`Serving: ${server.url}`);
  say(`Operator's page: ${server.pageUrl}`, "bold");
  await opened.stops.untilStopped();
}
