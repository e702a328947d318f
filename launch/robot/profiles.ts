import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { meshesIn } from "../../arm/urdf/package_search.ts";
import { type Profile, readProfile, withSkills } from "../../bridge/profile/profile.ts";
import type { ConnectOptions, RosRobot } from "../../bridge/robot.ts";
import { InputError } from "../../intents/errors.ts";
import { NO_SKILLS, type SkillsFile } from "../../intents/input/skills_file.ts";
import { readText } from "../../system/files.ts";
import { homePath } from "../../system/home.ts";

/** The file of a profile: a path, or the bare name of one stored under `AFFORD_HOME`. */
export function profilePath(nameOrPath: string): string {
  if (!/^[\w-]+$/.test(nameOrPath)) return nameOrPath;
  const stored = homePath("robots", `${nameOrPath}.yaml`);
  const path = [stored, nameOrPath].find((candidate) => existsSync(candidate));
  if (path !== undefined) return path;
  const cure = nameOrPath === "gazebo" ? "Start it with `afford gazebo`." : "Write one with `afford init URL`.";
  throw new InputError(`There is no profile ${JSON.stringify(nameOrPath)}, neither here nor as ${stored}. ${cure}`, {
    code: "unreadable_file",
  });
}

export async function loadProfile(nameOrPath: string): Promise<Profile> {
  const path = profilePath(nameOrPath);
  const profile = readProfile(await readText(path), path);
  const folders = packageFolders(profile, path);
  if (folders.size === 0) return profile;
  return { ...profile, meshesFor: (urdf) => meshesIn(folders, urdf) };
}

/** A folder is given relative to the profile's file. */
function packageFolders({ packages }: Profile, path: string): Map<string, string> {
  return new Map(
    Object.entries(packages).map(([name, given]) => {
      const folder = resolve(dirname(path), given);
      if (existsSync(folder)) return [name, folder];
      throw new InputError(`${path}: packages.${name}: there is no folder ${folder}. Correct it, or leave it out.`);
    }),
  );
}

/**
 * Connects to the robot of a profile. Every command that takes `--robot` comes this way. Unless it is only watched,
 * a robot that fails a check of `doctor` is refused with an `InputError`.
 */
export async function connectProfile(
  nameOrPath: string,
  { skills = NO_SKILLS, ...options }: ConnectOptions & { readonly skills?: SkillsFile },
): Promise<RosRobot> {
  const { connectUnderStop } = await import("./connect.ts");
  const examine: ConnectOptions["examine"] = async (io, signal) =>
    await (await import("../lab/examination.ts")).refuseUnfitRobot(io, signal);
  return await connectUnderStop(withSkills(await loadProfile(nameOrPath), skills), { ...options, examine });
}
