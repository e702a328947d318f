import { Command } from "commander";
import { portNumber } from "../flags.ts";
import { withSessionOptions } from "./tasks.ts";

export const mcpCommand: Command = withSessionOptions(new Command("mcp"))
  .description("let an assistant look, plan and execute, over the Model Context Protocol on standard input and output")
  .option("--port <n>", "of the operator's page, on loopback; 0 takes a free one", portNumber, 0)
  .action(async (flags) => await (await import("../mcp/serve.ts")).serveMcp(flags));
