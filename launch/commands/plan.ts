import { Command } from "commander";
import { type TaskFlags, withTaskOptions } from "../flags.ts";

export const planCommand: Command = withTaskOptions(new Command("plan"))
  .description("show how a goal would be reached; nothing moves")
  .action(async (flags: TaskFlags) => await (await import("../task.ts")).perform({ flags, moves: false }));
