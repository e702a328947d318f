/** What `afford stop` does before anything slow is loaded. Import little here: Deno reads even type imports first. */
import { setTimeout } from "node:timers/promises";
import { messageOf } from "../../intents/errors.ts";
import { type DriverFile, readDriverFiles } from "./driver_files.ts";
import { storedStop } from "./stored_stop.ts";

/** How long the disk may hold up the next step, in milliseconds. */
const HEAD_START = 50;

interface FirstStop {
  readonly listing: Promise<DriverFile[]>;
  readonly notListed: Promise<string | undefined>;
  readonly notStored: Promise<string | void>;
}

let begun: Promise<FirstStop> | undefined;

/** Stores the stop, once in a process. Each driver on this machine is watching for it. */
export const beginStop = (): Promise<FirstStop> => begun ??= begin();

async function begin(): Promise<FirstStop> {
  // The list comes first, since a driver that is stopped takes its entry with it.
  const listing = readDriverFiles(), notListed = listing.then(() => undefined, messageOf);
  await Promise.race([notListed, setTimeout(HEAD_START, undefined, { ref: false })]);
  const notStored = storedStop.set("Stopped by `afford stop`").catch(messageOf);
  await Promise.race([notStored, setTimeout(HEAD_START, undefined, { ref: false })]);
  return { listing, notListed, notStored };
}
