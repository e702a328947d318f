import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { z } from "zod";
import { mcpServer } from "../../launch/mcp/server.ts";
import { openService } from "../../launch/service/open.ts";
import type { Entry } from "./trial.ts";

const outcomeSchema = z.object({ status: z.string().optional(), plan: z.string().optional() });

/** So that a slow machine does not change what a call gives. */
const PATIENCE = { wait: 3600 };

/** A client of `afford mcp --model none --yes` on a fresh simulated table, once the logged calls have been made again. */
export async function openTable(objects: unknown, entries: readonly Entry[] = []) {
  await using opened = new AsyncDisposableStack();
  const home = opened.use(mkdtempDisposableSync(join(tmpdir(), "afford-"))).path, scene = join(home, "scene.yaml");
  Deno.env.set("AFFORD_HOME", home);
  Deno.writeTextFileSync(scene, JSON.stringify({ objects }));
  const flags = { scene, model: "none", seed: 0, speed: "max", yes: true } as const;
  const service = opened.use(await openService({ flags })), { agent, truth } = service.session, scenes = [truth!()];
  agent.subscribe(({ type }) => type === "moved" && scenes.push(truth!()));

  const [near, far] = InMemoryTransport.createLinkedPair(), client = new Client({ name: "trial", version: "1" });
  await mcpServer(service).connect(far);
  await client.connect(near);
  opened.defer(() => client.close());

  /** From the ids in the log to those of this run. */
  const plans = new Map<unknown, string>();
  async function call(name: string, input: Record<string, unknown>) {
    const again = name === "execute" ? { ...PATIENCE, plan: plans.get(input.plan) ?? input.plan } : {};
    const result = await client.callTool({ name, arguments: { ...input, ...again } }, {
      timeout: 1000 * PATIENCE.wait,
    });
    return { content: result.content, ...outcomeSchema.parse(result.structuredContent ?? {}) };
  }

  /** The calls that now end otherwise than they did. */
  const changed: string[] = [];
  for (const entry of entries) {
    if ("reply" in entry || entry.tool === "look") continue;
    const { status, plan } = await call(entry.tool, entry.input);
    if (plan && entry.tool === "plan") plans.set(entry.plan, plan);
    if (status !== entry.status) changed.push(`${entry.tool} is now ${status}, and was ${entry.status}`);
  }
  const kept = opened.move();
  return {
    client,
    call,
    changed,
    scenes: () => [...scenes, truth!()],
    [Symbol.asyncDispose]: () => kept.disposeAsync(),
  };
}
