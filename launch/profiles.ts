import { existsSync } from "node:fs";
import { type Profile, readProfile } from "../bridge/profile.ts";
import type { ConnectOptions, RosRobot } from "../bridge/robot.ts";
import { InputError } from "../intents/errors.ts";
import { readText } from "./files.ts";
import { homePath } from "./home.ts";

/** The file of a profile: a path, or the bare name of one stored under `AFFORD_HOME`. */
export function profilePath(nameOrPath: string): string {
  if (!/^[\w-]+$/.test(nameOrPath)) return nameOrPath;
  const stored = homePath("robots", `${nameOrPath}.yaml`);
  const path = [stored, nameOrPath].find((candidate) => existsSync(candidate));
  if (path !== undefined) return path;
  const cure = nameOrPath === "gazebo" ? "Start it with `afford gazebo`." : "Write one with `afford init URL`.";
  throw new InputError(`There is no profile ${JSON.stringify(nameOrPath)}, neither here nor as ${stored}. ${cure}`);
}

export async function loadProfile(nameOrPath: string): Promise<Profile> {
  const path = profilePath(nameOrPath);
  return readProfile(await readText(path), path);
}

/** Connects to the robot of a profile. Every command that takes `--robot` comes this way. */
export async function connectProfile(nameOrPath: string, options: ConnectOptions): Promise<RosRobot> {
  const { connectUnderStop } = await import("./connect.ts");
  return await connectUnderStop(await loadProfile(nameOrPath), options);
}
