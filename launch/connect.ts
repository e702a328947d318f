import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import type { StopStore } from "../bridge/brake.ts";
import type { Note } from "../bridge/hand_note.ts";
import type { Profile } from "../bridge/profile.ts";
import { type ConnectOptions, connectRobot, type RosRobot } from "../bridge/robot.ts";
import { messageOf } from "../intents/errors.ts";
import { enrol } from "./drivers.ts";
import { homePath, readHomeFile, writeHomeFile } from "./home.ts";
import { storedStop } from "./stored_stop.ts";
import { say } from "./terminal.ts";

/** Connects as every command does: under the stored stop, and where `afford stop` will find the robot. */
export async function connectUnderStop(profile: Profile, options: ConnectOptions): Promise<RosRobot> {
  // A simulator that ends with this process leaves nothing that a stored stop or a note could protect.
  const lasting = profile.identity === undefined;
  const store: StopStore = { read: () => storedStop.read(), set: lasting ? storeOrSay : () => {} };
  const handNote = lasting ? handNoteOf(profile) : undefined;
  if (options.watchOnly) return await connectRobot(profile, { ...options, handNote });

  const leave = profile.hardware ? enrol(profile) : unlessStorageFails(() => enrol(profile));
  try {
    const robot = await connectRobot(profile, { ...options, store, handNote });
    // An arm whose stop was not confirmed stays listed, for `afford stop` to try again.
    robot.onClosed = ({ settled }) => {
      if (settled || !lasting) leave?.();
    };
    return robot;
  } catch (error) {
    leave?.();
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

function handNoteOf({ name, url }: Profile): Note {
  const file = `holding/${createHash("sha256").update(`${name}\n${url}`).digest("hex").slice(0, 16)}.json`;
  return {
    read: () => readHomeFile(file),
    write(text) {
      if (text !== undefined) unlessStorageFails(() => writeHomeFile(file, text));
      else unlessStorageFails(() => rmSync(homePath(file), { force: true }));
    },
  };
}

/** For what is only a convenience, and no reason to end a run with an object in the air. */
function unlessStorageFails<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
