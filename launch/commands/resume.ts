import { Command } from "commander";
import { storedStop } from "../robot/stored_stop.ts";

export const resumeCommand: Command = new Command("resume")
  .description("lift the stop on this machine; nothing moves until the next run")
  .action(async () => {
    const { printable } = await import("../terminal.ts");
    const reason = await storedStop.read();
    await storedStop.lift();
    console.log(reason === undefined ? "The stop was not set." : printable(`The stop is lifted. It was: ${reason}`));
  });
