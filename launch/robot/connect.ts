import type { Profile } from "../../bridge/profile/profile.ts";
import { type ConnectOptions, connectRobot, type RosRobot } from "../../bridge/robot.ts";
import type { StopStore } from "../../bridge/safety/stop_latch.ts";
import { messageOf } from "../../intents/errors.ts";
import { refuseStorage } from "../../system/file_errors.ts";
import { say } from "../../system/terminal.ts";
import { checkpointsOf, whenEmptied } from "./checkpoints.ts";
import { enrol } from "./drivers.ts";
import { storedStop } from "./stored_stop.ts";

/** Connects as every command does: under the stored stop, and where `afford stop` will find the robot. */
export async function connectUnderStop(profile: Profile, options: ConnectOptions): Promise<RosRobot> {
  const notes = await checkpointsOf(profile, { writable: !options.watchOnly });
  // A simulator that ends with this process leaves nothing that a stored stop could protect.
  const lasting = profile.identity === undefined;
  const connection = { ...options, ...notes, whenEmptied: lasting ? () => whenEmptied(profile) : undefined };
  if (options.watchOnly) return await connectRobot(profile, connection);

  const flush = () => Promise.all(Object.values(notes).map((note) => note.saved));
  const store: StopStore = {
    read: () => storedStop.read(),
    flush,
    ...lasting ? { set: storeOrSay, lift: () => storedStop.lift() } : { set: () => {} },
  };
  const leave = await enrol(profile).catch((error) => profile.hardware ? refuseStorage(error) : undefined);
  try {
    const robot = await connectRobot(profile, { ...connection, store });
    // An arm whose stop was not confirmed stays listed, for `afford stop` to try again.
    robot.onClosed = ({ settled }) => Promise.all([flush(), leave?.({ staysListed: lasting && !settled })]);
    return robot;
  } catch (error) {
    await leave?.({ staysListed: false });
    throw error;
  }
}

async function storeOrSay(reason: string): Promise<void> {
  try {
    await storedStop.set(reason);
  } catch (error) {
    say(`The stop could not be stored, and the next run will not know of it. ${messageOf(error)}`, "red");
  }
}
