/** Each way in, as one who gives a task by it and stops that task. */
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { HealthJson } from "../../launch/service/schemas.ts";
import { pathOf, startAfford, type Subprocess } from "../command_line.ts";
import { call, type Site, start, startMcp, startServe, TOKENS } from "../service.ts";

export interface Lab extends Site {
  readonly profile: string;
  readonly goal: object;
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

async function resumeAt(url: string): Promise<void> {
  const operator = { token: TOKENS.AFFORD_OPERATOR_TOKEN };
  while ((await call<HealthJson>("GET", `${url}/health`, operator)).value.status !== "stopped") await sleep(20);
  await call("POST", `${url}/resume`, operator);
}

/** `afford serve`, with a stop that comes by `send`. */
const served = (sender: (url: string, lab: Lab) => Promise<() => Promise<unknown>>): Way => async (lab) => {
  const url = await startServe(lab, flagsOf(lab));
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
  const { client, url } = await startMcp(lab, flagsOf(lab));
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
