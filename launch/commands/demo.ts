import { Command } from "commander";
import { jsonOption, modelOption, seedOption, speedOption, type TaskFlags } from "../flags.ts";
import { withArmOptions, withViewerOptions } from "../flags.ts";

export const demoCommand: Command = withViewerOptions(withArmOptions(new Command("demo")))
  .description("rebuild a tower in the built-in simulator; needs no set-up")
  .addOption(modelOption())
  .addOption(seedOption())
  .addOption(speedOption(2))
  .addOption(jsonOption())
  .action(async (flags: TaskFlags) => await (await import("../task/demo.ts")).demo(flags));
