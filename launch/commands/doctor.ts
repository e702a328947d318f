import { Command } from "commander";
import { jsonOption, modelOption, robotOption } from "../flags.ts";
import type { DoctorFlags } from "../lab/doctor.ts";

export const doctorCommand: Command = new Command("doctor")
  .description("check every link to the robot and the model, and say how to mend it; nothing moves")
  .addOption(robotOption())
  .addOption(modelOption())
  .addOption(jsonOption())
  .action(async (flags: DoctorFlags) => await (await import("../lab/doctor.ts")).doctor(flags));
