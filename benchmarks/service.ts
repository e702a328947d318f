/** What the benchmarks of `afford serve` and `afford mcp` share. */
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { type SimulatorAddress, simulatorProfile } from "../bridge/profile/simulator_profile.ts";
import { CLI, DENO_FLAGS, Subprocess } from "./command_line.ts";

export const TOKENS = { AFFORD_TOKEN: "program", AFFORD_OPERATOR_TOKEN: "operator" };

/** Where processes are started. */
export interface Site {
  /** Their `AFFORD_HOME`. */
  readonly folder: string;
  readonly env?: Readonly<Record<string, string>>;
  /** Takes whatever is started. */
  readonly opened: AsyncDisposableStack;
}

/** `args` are those of `deno run`. The process is killed in the end. */
export function start({ folder, env, opened }: Site, args: readonly string[]): Subprocess {
  return opened.adopt(new Subprocess(folder, args, { ...TOKENS, ...env }), async ({ process }) => {
    process.kill("SIGKILL");
    await process.status;
  });
}

/** Starts `afford serve`, and gives its address. */
export const startServe = (site: Site, flags: readonly string[]): Promise<string> =>
  start(site, [CLI, "serve", ...flags, "--port", "0"]).says(/(?<=Serving: )\S+/);

/** Starts `afford mcp`, and gives a client of it and the address of its operator's page. */
export async function startMcp({ folder, env, opened }: Site, flags: readonly string[]) {
  const transport = new StdioClientTransport({
    command: Deno.execPath(),
    args: ["run", ...DENO_FLAGS, CLI, "mcp", ...flags],
    env: { ...Deno.env.toObject(), ...TOKENS, ...env, AFFORD_HOME: folder },
    stderr: "pipe",
  });
  const address = Promise.withResolvers<string>();
  transport.stderr!.on("data", (text) => {
    const url = /(?<=page: )http:[^#\s]+(?=\/)/.exec(`${text}`)?.[0];
    if (url) address.resolve(url);
  });
  const client = opened.adopt(new Client({ name: "benchmark", version: "1" }), (it) => it.close());
  await client.connect(transport);
  return { client, url: await address.promise };
}

/** Writes the profile of a simulator in this process, as a lab's own robot, and gives its path. */
export function writeProfile(folder: string, { url, arm, imageTopics }: SimulatorAddress): string {
  const path = join(folder, "robot.yaml"), profile = simulatorProfile({ url, arm, imageTopics });
  Deno.writeTextFileSync(path, JSON.stringify({ ...profile, timeouts: { ...profile.timeouts, claim: 0.02 } }));
  return path;
}

export interface Call {
  readonly token?: string;
  readonly body?: object;
  readonly key?: string;
}

export async function call<T>(method: string, url: string, { token = TOKENS.AFFORD_TOKEN, body, key }: Call = {}) {
  const headers = {
    Authorization: `Bearer ${token}`,
    "Content-Type": "application/json",
    ...key && { "Idempotency-Key": key },
  };
  const response = await fetch(url, { method, headers, body: body ? JSON.stringify(body) : null });
  return { status: response.status, value: await response.json() as T };
}
