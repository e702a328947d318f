import { Command } from "commander";
import { robotOption } from "../flags.ts";
import type { CalibrateFlags } from "../lab/calibration/calibrate.ts";

export const calibrateCommand: Command = new Command("calibrate")
  .description("fit the table and the camera's correction from hand-guided touches, and save them in the profile")
  .addOption(robotOption().makeOptionMandatory())
  .option("--fixture <label>", 'measure only a bin or tray that the camera does not see, such as "left bin"')
  .action(async (flags: CalibrateFlags) => await (await import("../lab/calibration/calibrate.ts")).calibrate(flags));
