import { Command } from "commander";
import { robotOption } from "../flags.ts";
import type { PointFlags } from "../lab/point.ts";

export const pointCommand: Command = new Command("point")
  .description("hover over an object, to check frames and calibration before the first pick")
  .argument("[object]", "its id or label")
  .addOption(robotOption().makeOptionMandatory())
  .option("--home", "go back to the profile's home pose")
  .option("--yes", "move without asking")
  .action(async (object: string | undefined, flags: PointFlags) =>
    await (await import("../lab/point.ts")).point(object, flags)
  );
