import { Command } from "commander";
import { print, printable } from "../../system/terminal.ts";
import { beginStop } from "../robot/first_stop.ts";
import { storedStop } from "../robot/stored_stop.ts";

export const stopCommand: Command = new Command("stop")
  .description("stop every arm that is driven from this machine, and keep it stopped until `resume`")
  .argument("[profile]", "the same as --robot")
  .option("--robot [profile]", "also stop this robot, from whatever machine it is driven")
  // Whatever a person in a hurry types after `stop`, it stops first and complains afterwards.
  .allowExcessArguments()
  .allowUnknownOption()
  .action((named, { robot }: { robot?: string | true }) => stop(typeof robot === "string" ? robot : named));

/** No trouble with storage, nor any wait for it, keeps an arm from being stopped. */
async function stop(robot: string | undefined): Promise<void> {
  const { listing, notListed, notStored } = await beginStop();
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
