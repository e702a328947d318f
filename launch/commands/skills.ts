import { Command } from "commander";
import { refuseStorage } from "../../system/file_errors.ts";
import { jsonOption, repeated, robotOption, skillsOption } from "../flags.ts";

export const skillsCommand: Command = new Command("skills")
  .description("show what each of the lab's skills is believed to need and make; accept, correct or export that")
  .addOption(skillsOption())
  .addOption(robotOption())
  .option("--model <name|none>", "ask this model all that is still open (default: only earlier answers are used)")
  .option("--scene <file>", "a scene file, whose kinds of object the model is asked about")
  .option("--accept <skill>", "write a skill's needs and makes into its file; may be repeated", repeated)
  .option("--needs <skill.argument=facts>", "write what an argument needs, as in pour.source=open,full", repeated)
  .option("--makes <skill.argument=facts>", "write what is made of an argument", repeated)
  .option("--kinds <skill.argument=kinds>", "write the only kinds that an argument can be", repeated)
  .option("--pddl [file]", "print a PDDL domain, or write it to a new file")
  .addOption(jsonOption().conflicts("pddl"))
  .action(async (flags) => await (await import("../skills/show.ts")).showSkills(flags).catch(refuseStorage));
