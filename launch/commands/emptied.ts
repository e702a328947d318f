import { Command } from "commander";
import { robotOption } from "../flags.ts";

export const emptiedCommand: Command = new Command("emptied")
  .description("say that you have emptied a container that the camera cannot see into; nothing moves")
  .argument("[container...]", "its id or label, or `table`; a robot with only one needs none")
  .addOption(robotOption().makeOptionMandatory())
  .action(async (names: string[], { robot }: { robot: string }) =>
    await (await import("../lab/emptied.ts")).emptied(names, robot)
  );
