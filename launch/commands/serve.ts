import { Command } from "commander";
import { portNumber, wholeNumber } from "../flags.ts";
import { withSessionOptions } from "./tasks.ts";

export const serveCommand: Command = withSessionOptions(new Command("serve"))
  .description("take tasks over HTTP, and show the operator a page to approve and stop them")
  .option("--port <n>", "on loopback; 0 takes a free one", portNumber, 8470)
  .option("--recording-budget <MB>", "past this, the oldest recordings of tasks are removed", wholeNumber(1), 1000)
  .action(async (flags) => await (await import("../service/serve.ts")).serve(flags));
