import { Command } from "commander";
import { messageOf } from "../../intents/errors.ts";
import { readDriverFiles } from "../robot/driver_files.ts";
import { storedStop } from "../robot/stored_stop.ts";

export const stopCommand: Command = new Command("stop")
  .description("stop every arm that is driven from this machine, and keep it stopped until `resume`")
  .argument("[profile]", "the same as --robot")
  .option("--robot [profile]", "also stop this robot, from whatever machine it is driven")
  // Whatever a person in a hurry types after `stop`, it stops first and complains afterwards.
  .allowExcessArguments()
  .allowUnknownOption()
  .action((named: string | undefined, { robot }: { robot?: string | true }) =>
    stop(typeof robot === "string" ? robot : named)
  );

async function stop(robot: string | undefined): Promise<void> {
  // Before anything slow is loaded. A driver on this machine is watching for the stop, and takes its entry with it.
  const files = readDriverFiles(), notStored = tryToStore();
  const driven = (await import("../robot/drivers.ts")).drivenRobots(files);
  const { stopRobots } = await import("../robot/stopping.ts");
  try {
    Deno.exitCode = await stopRobots(driven, robot) && notStored === undefined ? 0 : 1;
  } finally {
    console.log(notStored ?? "The stop is set on this machine. Lift it with `afford resume`.");
  }
}

/** Gives what went wrong, which must not keep the arms from being stopped. */
function tryToStore(): string | undefined {
  try {
    if (storedStop.read() === undefined) storedStop.set("Stopped by `afford stop`");
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
