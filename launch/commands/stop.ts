import { setTimeout } from "node:timers/promises";
import { Command } from "commander";
import { messageOf } from "../../intents/errors.ts";
import { print, printable } from "../../system/terminal.ts";
import { readDriverFiles } from "../robot/driver_files.ts";
import { storedStop } from "../robot/stored_stop.ts";

export const stopCommand: Command = new Command("stop")
  .description("stop every arm that is driven from this machine, and keep it stopped until `resume`")
  .argument("[profile]", "the same as --robot")
  .option("--robot [profile]", "also stop this robot, from whatever machine it is driven")
  // Whatever a person in a hurry types after `stop`, it stops first and complains afterwards.
  .allowExcessArguments()
  .allowUnknownOption()
  .action((named, { robot }: { robot?: string | true }) => stop(typeof robot === "string" ? robot : named));

/** How long the list of drivers may hold up the rest, in milliseconds. */
const HEAD_START = 50;

/** No trouble with storage, nor any wait for it, keeps an arm from being stopped. */
async function stop(robot: string | undefined): Promise<void> {
  // Before anything slow is loaded. A driver on this machine is watching for the stop, and takes its entry with it.
  const listing = readDriverFiles(), notListed = listing.then(() => undefined, messageOf);
  await Promise.race([notListed, setTimeout(HEAD_START, undefined, { ref: false })]);
  const notStored = storedStop.set("Stopped by `afford stop`").catch(messageOf);
  await Promise.race([notStored, setTimeout(HEAD_START, undefined, { ref: false })]);

  const { drivenRobots } = await import("../robot/drivers.ts");
  const { stopRobots } = await import("../robot/stopping.ts");
  const tell = (line: string) => print(printable(line));
  try {
    const confirmed = await stopRobots(listing.then(drivenRobots, () => []), robot);
    Deno.exitCode = confirmed && !await notListed && !await notStored ? 0 : 1;
  } finally {
    if (await notListed) tell(`The arms that are driven from here are unknown, so add --robot. ${await notListed}`);
    else if (robot === undefined && drivenRobots(await listing).length === 0) {
      tell("No afford on this machine is driving an arm. To stop one that is driven from elsewhere, add --robot.");
    }
    if (await notStored) tell(`The stop could not be stored. ${await notStored}`);
    else tell("The stop is set on this machine. Lift it with `afford resume`.");
  }
}

export const resumeCommand: Command = new Command("resume")
  .description("lift the stop on this machine; nothing moves until the next run")
  .action(async () => {
    const reason = await storedStop.read();
    await storedStop.lift();
    console.log(reason === undefined ? "The stop was not set." : printable(`The stop is lifted. It was: ${reason}`));
  });
