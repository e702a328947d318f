import { Command } from "commander";
import { type TaskFlags, withTaskOptions } from "../flags.ts";

export const runCommand: Command = withTaskOptions(new Command("run"))
  .description("reach a goal with a robot or the built-in simulator")
  .action(async (flags: TaskFlags) => await (await import("../task.ts")).perform({ flags, moves: true }));
