import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import manifest from "../../deno.json" with { type: "json" };
import { refusingAs } from "../../intents/errors.ts";
import { parse, sourceOf } from "../../intents/input/parse.ts";
import { SERVICE_LIMITS } from "../service/limits.ts";
import type { OpenService } from "../service/open.ts";
import { jsonOfError } from "../task/ending.ts";
import { INSTRUCTIONS, TOOLS } from "./descriptions.ts";
import { resultOf } from "./results.ts";
import { type Call, type Reply, Tools } from "./tools.ts";

/** A task may ask for approval at each of its steps. */
const MOST_QUESTIONS = 200;

/** The server of one client. `page` is the address of the operator's page, without its token. */
export function mcpServer(opened: OpenService, page?: string): McpServer {
  const tools = new Tools(opened, page), { answerSeconds } = SERVICE_LIMITS;
  const server = new McpServer({ name: "afford", version: manifest.version }, {
    instructions: INSTRUCTIONS,
    inputRequired: { maxRounds: MOST_QUESTIONS, roundTimeoutMs: 1000 * answerSeconds },
  });

  function showsForms({ mcpReq: { envelope } }: ServerContext): boolean {
    const declared = (envelope as Record<string, ClientCapabilities> | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
    const { elicitation } = declared ?? server.server.getClientCapabilities() ?? {};
    return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
  }

  function register(name: keyof typeof TOOLS, use: (input: unknown, call: Call) => Promise<Reply>): void {
    const { input, ...tool } = TOOLS[name];
    // The SDK would refuse a goal in zod's words, which name every branch of a union and no cure.
    const inputSchema = { "~standard": { ...input["~standard"], validate: (value: unknown) => ({ value }) } };
    server.registerTool(name, { ...tool, inputSchema }, async (input, context) => {
      try {
        return await use(input, { context, showsForms: showsForms(context) });
      } catch (error) {
        return resultOf(jsonOfError(error));
      }
    });
  }

  register("look", (_, call) => tools.look(call));
  register(
    "plan",
    (input, call) => tools.plan(read(TOOLS.plan.input.extend({ goal: z.unknown().optional() }), input), call),
  );
  register("execute", (input, call) => tools.execute(read(TOOLS.execute.input, input), call));
  register("progress", (input, call) => tools.progress(read(TOOLS.progress.input, input), call));
  register("cancel", () => tools.cancel());
  register("stop", () => tools.stop());
  return server;
}

/** Some clients make a model write null for each argument that it leaves out. */
function read<T>(schema: z.ZodType<T>, input: unknown): T {
  const given = Object.fromEntries(Object.entries(input ?? {}).filter(([, value]) => value !== null));
  return refusingAs("invalid_usage", () => parse(schema, sourceOf(given, "arguments")));
}
