/** Each way in, as one who asks it for a plan or a look. */
import { z } from "zod";
import { hasEnded, type TaskJson } from "../../launch/service/schemas.ts";
import { afford, pathOf } from "../command_line.ts";
import { call, type Site, start, startMcp, startServe, TOKENS } from "../service.ts";
import type { Reply } from "./request.ts";

/** Starts what must run beforehand, and gives the means to send the request. Without a goal, that is for a look. */
export type Way = (site: Site, flags: readonly string[], goal: object | undefined) => Promise<() => Promise<unknown>>;

const replySchema = z.union([
  z.object({ steps: z.array(z.object({ words: z.string() })) }).transform((it) => it.steps.map(({ words }) => words)),
  z.object({ objects: z.array(z.object({ label: z.string() })) }).transform((it) =>
    it.objects.map(({ label }) => label)
  ),
]);

/** Reads what any way has given. */
export const replyIn = (json: unknown): Reply => replySchema.catch([]).parse(json);

const commandLine: Way = ({ folder, env }, flags, goal) =>
  Promise.resolve(async () =>
    JSON.parse((await afford(folder, [goal ? "plan" : "look", ...flags, "--json"], env)).output)
  );

const library: Way = async (site, flags, goal) => {
  const driver = start(site, [pathOf("./ways/library_driver.ts"), ...flags]), input = driver.process.stdin.getWriter();
  await driver.says(/^ready$/);
  return async () => {
    await input.write(new TextEncoder().encode(`${JSON.stringify(goal) ?? ""}\n`));
    return JSON.parse(await driver.says(/^\{.*/));
  };
};

/** A task's plan is there when it waits for approval. */
const http: Way = async (site, flags, goal) => {
  const url = await startServe(site, flags);
  if (!goal) return async () => (await call("GET", `${url}/look`)).value;
  const { body } = await fetch(`${url}/events`, { headers: { Authorization: `Bearer ${TOKENS.AFFORD_TOKEN}` } });
  return async () => {
    const { status } = await call("POST", `${url}/tasks`, { body: { goal } });
    if (status !== 202) return undefined;
    let rest = "";
    for await (const text of body!.pipeThrough(new TextDecoderStream())) {
      const events = (rest + text).split("\n\n");
      rest = events.pop()!;
      const tasks = events.flatMap((event): TaskJson[] =>
        JSON.parse(`[${event.split("event: task\ndata:")[1] ?? ""}]`)
      );
      const planned = tasks.find((task) => task.question || hasEnded(task));
      if (planned) return planned.plan;
    }
  };
};

const mcp: Way = async (site, flags, goal) => {
  const { client } = await startMcp(site, flags);
  const request = goal ? { name: "plan", arguments: { goal } } : { name: "look", arguments: {} };
  return async () => (await client.callTool(request, { timeout: 600_000 })).structuredContent;
};

export const WAYS_IN: Readonly<Record<string, Way>> = { "command line": commandLine, library, HTTP: http, MCP: mcp };
