/** Each way in, as one who gives a task by it and stops that task. */
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { HealthJson } from "../../launch/service/schemas.ts";
import { CLI, DENO_FLAGS, pathOf, startAfford, Subprocess } from "../command_line.ts";
import { call, TOKENS } from "../service.ts";

export interface Lab {
  /** Its `AFFORD_HOME`. */
  readonly folder: string;
  readonly profile: string;
  readonly goal: object;
  /** Takes whatever is started. */
  readonly opened: AsyncDisposableStack;
}

export interface Driver {
  /** Gives a task. */
  begin(): Promise<unknown>;
  /** Sends the stop at once, and resolves when it has been lifted again. */
  stop(): Promise<unknown>;
}

export type Way = (lab: Lab) => Driver | Promise<Driver>;

/** As much of Playwright as is used here. */
interface Browser extends AsyncDisposable {
  open(url: string): Promise<{
    page: { hover(selector: string): Promise<void>; mouse: { down(): Promise<void>; up(): Promise<void> } };
  }>;
}

const flagsOf = ({ profile }: Lab) => ["--robot", profile, "--model", "none", "--yes"];

function start(lab: Lab, args: readonly string[]): Subprocess {
  return lab.opened.adopt(new Subprocess(lab.folder, args, TOKENS), async ({ process }) => {
    process.kill("SIGKILL");
    await process.status;
  });
}

async function resumeAt(url: string): Promise<void> {
  const operator = { token: TOKENS.AFFORD_OPERATOR_TOKEN };
  while ((await call<HealthJson>("GET", `${url}/health`, operator)).value.status !== "stopped") await sleep(20);
  await call("POST", `${url}/resume`, operator);
}

/** `afford serve`, with a stop that comes by `send`. */
const served = (sender: (url: string, lab: Lab) => Promise<() => Promise<unknown>>): Way => async (lab) => {
  const url = await start(lab, [CLI, "serve", ...flagsOf(lab), "--port", "0"]).says(/(?<=Serving: )\S+/);
  const send = await sender(url, lab);
  return {
    begin: () => call("POST", `${url}/tasks`, { body: { goal: lab.goal } }),
    stop: () => send().then(() => resumeAt(url)),
  };
};

const http = served((url) => Promise.resolve(() => call("POST", `${url}/stop`)));

/** The time includes Playwright's way to the browser. */
const page = served(async (url, { opened }) => {
  const { startBrowser }: { startBrowser(): Promise<Browser> } = await import(pathOf("../tests/stack/browser.ts"));
  const { page } = await opened.use(await startBrowser()).open(`${url}/#${TOKENS.AFFORD_OPERATOR_TOKEN}`);
  await page.hover("#stop");
  return () => page.mouse.down().then(() => page.mouse.up());
});

/** The time includes the start of its process. */
const stopCommand = served((_, { folder }) => Promise.resolve(() => startAfford(folder, ["stop"]).process.status));

const mcp: Way = async (lab) => {
  const transport = new StdioClientTransport({
    command: Deno.execPath(),
    args: ["run", ...DENO_FLAGS, CLI, "mcp", ...flagsOf(lab)],
    env: { ...Deno.env.toObject(), ...TOKENS, AFFORD_HOME: lab.folder },
    stderr: "pipe",
  });
  const address = Promise.withResolvers<string>();
  transport.stderr!.on("data", (text) => {
    const url = /(?<=page: )http:[^#\s]+(?=\/)/.exec(`${text}`)?.[0];
    if (url) address.resolve(url);
  });
  const client = lab.opened.adopt(new Client({ name: "benchmark", version: "1" }), (it) => it.close());
  await client.connect(transport);
  const url = await address.promise;
  let executing: Promise<unknown>;
  return {
    async begin() {
      const { structuredContent } = await client.callTool({ name: "plan", arguments: { goal: lab.goal } });
      executing = client.callTool({
        name: "execute",
        arguments: { plan: (structuredContent as { plan: string }).plan },
      });
    },
    stop: () => Promise.all([client.callTool({ name: "stop", arguments: {} }), executing]).then(() => resumeAt(url)),
  };
};

const library: Way = (lab) => {
  const driver = start(lab, [pathOf("./stop/library_driver.ts"), lab.profile, JSON.stringify(lab.goal)]);
  const input = driver.process.stdin.getWriter();
  return {
    begin: () => Promise.resolve(),
    stop: () => input.write(new TextEncoder().encode("\n")).then(() => driver.says(/^resumed$/)),
  };
};

const terminal: Way = (lab) => {
  let run: Subprocess;
  return {
    begin() {
      run = startAfford(lab.folder, ["run", ...flagsOf(lab), "--goal", JSON.stringify(lab.goal)]);
      return run.says(/^Robot: /);
    },
    async stop() {
      run.process.kill("SIGINT");
      await run.process.status;
      await Deno.remove(join(lab.folder, "stop"));
    },
  };
};

export const PAGE = "the page's button";

export const WAYS: Readonly<Record<string, Way>> = {
  "HTTP": http,
  [PAGE]: page,
  "MCP": mcp,
  "the library": library,
  "Ctrl-C": terminal,
  "`afford stop`": stopCommand,
};
