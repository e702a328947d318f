import type { StopStore } from "../../bridge/brake.ts";
import type { Profile } from "../../bridge/profile.ts";
import { type ConnectOptions, connectRobot, type RosRobot } from "../../bridge/robot.ts";
import { messageOf } from "../../intents/errors.ts";
import { say } from "../terminal.ts";
import { enrol } from "./drivers.ts";
import { notesOf, unlessStorageFails } from "./notes.ts";
import { storedStop } from "./stored_stop.ts";

/** Connects as every command does: under the stored stop, and where `afford stop` will find the robot. */
export async function connectUnderStop(profile: Profile, options: ConnectOptions): Promise<RosRobot> {
  const notes = notesOf(profile, { writable: !options.watchOnly });
  if (options.watchOnly) return await connectRobot(profile, { ...options, ...notes });

  // A simulator that ends with this process leaves nothing that a stored stop could protect.
  const lasting = profile.identity === undefined;
  const store: StopStore = { read: () => storedStop.read(), set: lasting ? storeOrSay : () => {} };
  const leave = profile.hardware ? enrol(profile) : unlessStorageFails(() => enrol(profile));
  try {
    const robot = await connectRobot(profile, { ...options, ...notes, store });
    // An arm whose stop was not confirmed stays listed, for `afford stop` to try again.
    robot.onClosed = ({ settled }) => leave?.({ staysListed: lasting && !settled });
    return robot;
  } catch (error) {
    leave?.({ staysListed: false });
    throw error;
  }
}

function storeOrSay(reason: string): void {
  try {
    storedStop.set(reason);
  } catch (error) {
    say(`${messageOf(error)} The next run will not know of this stop.`, "red");
  }
}
