import { Command } from "commander";
import { type TaskFlags, withTaskOptions } from "../flags.ts";

export const runCommand: Command = withTaskOptions(new Command("run"))
  .description("reach a goal; with no instruction or goal, at a terminal, hold a conversation")
  .action(async (instruction: string | undefined, flags: TaskFlags) => {
    const { perform } = await import("../task/perform.ts");
    await perform({ flags, instruction, moves: true });
  });
