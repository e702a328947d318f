import { Command } from "commander";
import { type TaskFlags, withTaskOptions } from "../flags.ts";

export const planCommand: Command = withTaskOptions(new Command("plan"))
  .description("show how a goal would be reached; nothing moves")
  .action(async (instruction: string | undefined, flags: TaskFlags) => {
    const { perform } = await import("../task/perform.ts");
    await perform({ flags, instruction, moves: false });
  });
