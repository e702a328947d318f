/** Finds and reads the packages that hold a URDF's collision meshes. */
import { existsSync, globSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { InputError, messageOf } from "../../intents/errors.ts";
import type { ArmSpec } from "../spec.ts";
import { addressOf, packagesOf } from "./packages.ts";
import { meshesOf, type Urdf } from "./urdf.ts";

/** Where to look before the places where ROS keeps packages. */
export interface Places {
  /** Each is a package, or has packages somewhere below it. */
  readonly folders?: readonly string[] | undefined;
  /** The URDF's own file, which may lie in a package or beside one. */
  readonly urdfFile?: string;
}

/** The folder of each package that was found with all of its meshes. */
export type Packages = ReadonlyMap<string, string>;

export function findPackages(urdf: Urdf, places: Places = {}): Packages {
  const found = new Map<string, string>(), filenames = urdf.links.flatMap(meshesOf);
  for (const [name, paths] of packagesOf(filenames)) {
    const folder = candidatesFor(name, filenames, places)
      .find((folder) => paths.every((path) => staysWithin(path) && existsSync(join(folder, path))));
    if (folder !== undefined) found.set(name, resolve(folder));
  }
  return found;
}

function* candidatesFor(name: string, filenames: readonly string[], { folders = [], urdfFile }: Places) {
  for (const folder of folders) yield* [...foldersNamed(name, folder), folder];
  for (const filename of filenames.filter((each) => addressOf(each).name === name)) {
    const folder = filename.replace(/^file:\/\//, "").slice(0, -addressOf(filename).path.length);
    if (isAbsolute(folder)) yield folder;
  }
  for (const folder of urdfFile === undefined ? [] : foldersAbove(resolve(urdfFile))) yield resolve(folder, name);
  for (const prefix of [...pathsIn("AMENT_PREFIX_PATH"), ...pathsIn("COLCON_PREFIX_PATH")]) {
    yield* [join(prefix, "share", name), join(prefix, name, "share", name)];
  }
  for (const folder of pathsIn("ROS_PACKAGE_PATH")) yield* foldersNamed(name, folder);
  yield* globSync("/opt/ros/*/share").sort().map((share) => join(share, name));
}

const pathsIn = (variable: string): string[] => Deno.env.get(variable)?.split(delimiter).filter(Boolean) ?? [];

const foldersAbove = (path: string): string[] =>
  dirname(path) === path ? [] : [dirname(path), ...foldersAbove(dirname(path))];

/** The name comes from the robot, so it is compared and never made part of a pattern. */
function foldersNamed(name: string, root: string): string[] {
  const below = globSync("**/", { cwd: root }).sort().map((path) => resolve(root, path));
  return [...below.filter((folder) => basename(folder) === basename(name)), join(root, name)];
}

const staysWithin = (path: string): boolean => !path.split(/[\\/]/).includes("..");

/** Only files in these packages are read, whatever the robot's URDF names. */
export async function meshesIn(folders: ReadonlyMap<string, string>, urdf: string): Promise<ArmSpec["meshes"]> {
  if (folders.size === 0) return undefined;
  const { readMeshes } = await import("./meshes.ts");
  return await readMeshes(urdf, async (filename) => {
    const { name, path } = addressOf(filename), folder = folders.get(name);
    if (folder === undefined || !staysWithin(path)) return undefined;
    try {
      return await Deno.readFile(join(folder, path));
    } catch (cause) {
      const cure = `Correct packages.${name} in the profile.`;
      throw new InputError(`The mesh ${filename} cannot be read: ${messageOf(cause)}. ${cure}`, { cause });
    }
  });
}
