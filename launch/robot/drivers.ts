import { rmSync } from "node:fs";
import { z } from "zod";
import { fromJson } from "../../bridge/json.ts";
import type { Profile } from "../../bridge/profile.ts";
import { homePath, writeHomeFile } from "../home.ts";
import { DRIVERS_FOLDER, type readDriverFiles } from "./driver_files.ts";

const entrySchema = z.object({
  name: z.string(),
  url: z.string(),
  hardware: z.boolean(),
  arm: z.object({ action: z.string(), joint_states: z.array(z.string()) }),
  gripper: z.object({ joint: z.string() }),
});

/** A robot that some process on this machine drives, or drove until it was killed. */
export type Driven = z.infer<typeof entrySchema> & { isStillDriven(): boolean; forget(): void };

/**
 * Lists a robot as driven by this process, so that `stop` finds it without being told. Returns how to give it up.
 * The entry is locked meanwhile, and the system lifts that lock however the process ends.
 */
export function enrol(profile: Profile): (leaving: { staysListed: boolean }) => void {
  const name = `${DRIVERS_FOLDER}/${crypto.randomUUID()}.json`;
  writeHomeFile(name, JSON.stringify(entrySchema.parse(profile)));
  const file = Deno.openSync(homePath(name));
  file.lockSync();
  return ({ staysListed }) => {
    file.close();
    if (!staysListed) forget(name);
  };
}

/** An entry that cannot be read is passed over, so that it does not keep the others from being stopped. */
export function drivenRobots(files: ReturnType<typeof readDriverFiles>): Driven[] {
  return files.flatMap(([name, text]) => {
    const entry = fromJson(entrySchema, text);
    return entry ? { ...entry, isStillDriven: () => isLocked(name), forget: () => forget(name) } : [];
  });
}

/** In doubt it is, which keeps the robot listed. */
function isLocked(name: string): boolean {
  try {
    using file = Deno.openSync(homePath(name), { write: true });
    return !file.tryLockSync(true);
  } catch (error) {
    return !(error instanceof Deno.errors.NotFound);
  }
}

const forget = (name: string): void => rmSync(homePath(name), { force: true });
