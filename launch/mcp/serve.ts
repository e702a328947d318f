import process from "node:process";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { say } from "../../system/terminal.ts";
import type { TaskFlags } from "../flags.ts";
import { listen } from "../service/http/server.ts";
import { openService } from "../service/open.ts";
import { mcpServer } from "./server.ts";

/** Serves MCP and the operator's page, until the client leaves or a signal comes. A task under way is then cancelled. */
export async function serveMcp(flags: TaskFlags & { readonly port: number }): Promise<void> {
  await using opened = await openService({ flags });
  await using page = listen(opened, { port: flags.port, origins: flags.allowOrigin });
  say(`Operator's page: ${page.pageUrl}`, "bold");
  const left = new Promise((resolve) => {
    process.stdin.once("end", resolve);
    process.stdout.on("error", resolve);
  });
  const connection = serveStdio(() => mcpServer(opened, page.url), {
    onerror: ({ message }) => say(message, "yellow"),
  });
  await Promise.race([left, opened.stops.untilStopped()]);
  await connection.close();
}
