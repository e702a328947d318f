import { Command } from "commander";
import {
  jsonOption,
  modelOption,
  seedOption,
  speedOption,
  type TaskFlags,
  withArmOptions,
  withTaskOptions,
  withViewerOptions,
} from "../flags.ts";

export const demoCommand: Command = withViewerOptions(withArmOptions(new Command("demo")))
  .description("rebuild a tower in the built-in simulator; needs no set-up")
  .addOption(modelOption())
  .addOption(seedOption())
  .addOption(speedOption(2))
  .addOption(jsonOption())
  .action(async (flags: TaskFlags) => await (await import("../task/demo.ts")).demo(flags));

export const runCommand: Command = withTaskOptions(new Command("run"))
  .description("reach a goal; with no instruction or goal, at a terminal, hold a conversation")
  .action(async (instruction: string | undefined, flags: TaskFlags) => {
    const { runTask } = await import("../task/run_task.ts");
    await runTask({ flags, instruction, moves: true });
  });

export const planCommand: Command = withTaskOptions(new Command("plan"))
  .description("show how a goal would be reached; nothing moves")
  .action(async (instruction: string | undefined, flags: TaskFlags) => {
    const { runTask } = await import("../task/run_task.ts");
    await runTask({ flags, instruction, moves: false });
  });
