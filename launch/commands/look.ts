import { Command } from "commander";
import { jsonOption, robotOption } from "../flags.ts";
import type { LookFlags } from "../lab/look.ts";

export const lookCommand: Command = new Command("look")
  .description("print the scene as a robot sees it; nothing moves")
  .addOption(robotOption().makeOptionMandatory())
  .option("--save <file>", "also save it as a new scene file, for --scene")
  .addOption(jsonOption())
  .action(async (flags: LookFlags) => await (await import("../lab/look.ts")).look(flags));
