import { existsSync, rmSync } from "node:fs";
import { z } from "zod";
import type { Profile } from "../bridge/profile.ts";
import { DRIVERS_FOLDER, readDriverFiles } from "./driver_files.ts";
import { homePath, writeHomeFile } from "./home.ts";

const entrySchema = z.object({
  name: z.string(),
  url: z.string(),
  hardware: z.boolean(),
  arm: z.object({ action: z.string(), joint_states: z.array(z.string()) }),
  gripper: z.object({ joint: z.string() }),
  pid: z.int().positive(),
});

/** A robot that some process on this machine drives, or drove until it was killed. */
export type Driven = z.infer<typeof entrySchema> & { isStillDriven(): boolean; forget(): void };

/** Lists a robot as driven by this process, so that `stop` finds it without being told. Returns how to undo that. */
export function enrol(profile: Profile): () => void {
  const name = `${DRIVERS_FOLDER}/${crypto.randomUUID()}.json`;
  writeHomeFile(name, JSON.stringify(entrySchema.parse({ ...profile, pid: Deno.pid })));
  return () => forget(name);
}

/** An entry that cannot be read is passed over, so that it does not keep the others from being stopped. */
export function drivenRobots(files = readDriverFiles()): Driven[] {
  return files.flatMap(([name, text]) => {
    try {
      const entry = entrySchema.parse(JSON.parse(text));
      const isStillDriven = () => existsSync(homePath(name)) && isRunning(entry.pid);
      return { ...entry, isStillDriven, forget: () => forget(name) };
    } catch {
      return [];
    }
  });
}

function isRunning(pid: number): boolean {
  try {
    Deno.kill(pid, 0);
    return true;
  } catch (error) {
    return !(error instanceof Deno.errors.NotFound);
  }
}

const forget = (name: string): void => rmSync(homePath(name), { force: true });
