import { z } from "zod";
import type { Profile } from "../../bridge/profile/profile.ts";
import { fromJson } from "../../bridge/rosbridge/protocol.ts";
import { storageFault } from "../../system/file_errors.ts";
import { homePath, inTime, saveHomeFile } from "../../system/home.ts";
import { type DriverFile, DRIVERS_FOLDER } from "./driver_files.ts";

const entrySchema = z.object({
  name: z.string(),
  url: z.string(),
  hardware: z.boolean(),
  arm: z.object({ action: z.string(), joint_states: z.array(z.string()) }),
  gripper: z.object({ joint: z.string() }),
  skills: z.array(z.object({ action: z.string() })).default([]),
});

/** A robot that some process on this machine drives, or drove until it was killed. */
export type DrivenRobot = z.infer<typeof entrySchema> & { isStillDriven(): Promise<boolean>; forget(): Promise<void> };

/**
 * Lists a robot as driven by this process, so that `stop` finds it without being told. Returns how to give it up.
 * The entry is locked meanwhile, and the system lifts that lock however the process ends.
 */
export async function enrol(profile: Profile): Promise<(leaving: { staysListed: boolean }) => Promise<void>> {
  const name = `${DRIVERS_FOLDER}/${crypto.randomUUID()}.json`, path = homePath(name);
  await saveHomeFile(name, JSON.stringify(entrySchema.parse(profile)));
  try {
    const file = await inTime(Deno.open(path));
    await inTime(file.lock());
    return async ({ staysListed }) => {
      file.close();
      if (!staysListed) await forget(path);
    };
  } catch (error) {
    throw storageFault(path, error);
  }
}

/** An entry that cannot be read is passed over, so that it does not keep the others from being stopped. */
export function drivenRobots(files: readonly DriverFile[]): DrivenRobot[] {
  return files.flatMap(([path, text]) => {
    const entry = fromJson(entrySchema, text);
    return entry ? { ...entry, isStillDriven: () => isLocked(path), forget: () => forget(path) } : [];
  });
}

/** A lock that cannot be tested counts as held, so that the robot stays listed. */
async function isLocked(path: string): Promise<boolean> {
  try {
    using file = await inTime(Deno.open(path, { write: true }));
    return !await inTime(file.tryLock(true));
  } catch (error) {
    return !(error instanceof Deno.errors.NotFound);
  }
}

/** A failure is ignored: a stale entry only makes `stop` look for its robot once more. */
const forget = (path: string): Promise<void> => inTime(Deno.remove(path)).catch(() => {});
