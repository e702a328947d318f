import { Command } from "commander";
import { messageOf } from "../../intents/errors.ts";
import { storedStop } from "../stored_stop.ts";

export const stopCommand: Command = new Command("stop")
  .description("stop every arm that is driven from this machine, and keep it stopped until `resume`")
  .option("--robot <profile>", "also stop this robot, from whatever machine it is driven")
  .action(stop);

async function stop({ robot }: { readonly robot?: string }): Promise<void> {
  // Before anything slow is loaded: a driver on this machine reads it before each goal.
  const notStored = tryToStore();
  const { stopRobots } = await import("../stopping.ts");
  const allConfirmed = await stopRobots(robot);
  console.log(notStored ?? "The stop is set on this machine. Lift it with `afford resume`.");
  Deno.exitCode = allConfirmed && notStored === undefined ? 0 : 1;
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
