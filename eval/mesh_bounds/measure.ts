import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { dopAround } from "../../arm/urdf/dop.ts";
import { type BoundedPackage, STEPS_PER_UNIT } from "../../arm/urdf/mesh_bounds.ts";
import { verticesOf } from "../../arm/urdf/meshes.ts";
import type { MeshSource } from "./sources.ts";

/** Versions of a mesh that differ by no more steps than this share one bound. */
const ALIKE = 5;

/** Bounds every version of the sources' meshes that a branch or a tag has ever had. */
export async function measure(sources: readonly MeshSource[], clones: string): Promise<Record<string, BoundedPackage>> {
  const packages: Record<string, BoundedPackage> = {};
  for (const [name, group] of Map.groupBy(sources, ({ name }) => name)) {
    const meshes: Record<string, number[][]> = {};
    for (const source of group) {
      for (const { path, bytes } of versionsIn(source, join(clones, source.repository))) {
        const extents = dopAround(await verticesOf(path, bytes)).map((extent) => Math.ceil(extent * STEPS_PER_UNIT));
        // A version without any size would vouch for a link that it does not describe.
        if (extents.some((extent) => extent > 1)) meshes[path] = including(meshes[path] ?? [], extents);
      }
    }
    const { robot } = group[0]!, repositories = [...new Set(group.map(({ repository }) => repository))];
    packages[name] = { measuredFrom: repositories.join(", "), ...robot !== undefined && { robot }, meshes };
  }
  return packages;
}

function including(bounds: readonly number[][], extents: number[]): number[][] {
  const index = bounds.findIndex((bound) => bound.every((extent, i) => Math.abs(extent - extents[i]!) <= ALIKE));
  return index < 0
    ? [...bounds, extents]
    : bounds.with(index, bounds[index]!.map((each, i) => Math.max(each, extents[i]!)));
}

function* versionsIn({ folder, meshes, commit }: MeshSource, clone: string) {
  const git = (...args: string[]) => execFileSync("git", ["-C", clone, ...args], { maxBuffer: Infinity });
  const history = ["--branches", "--tags", "--remotes", ...commit === undefined ? [] : [commit]];
  const format = ["-m", "--raw", "--no-abbrev", "--no-renames", "--format="];
  const changes = [...format, "--diff-filter=d", `--relative=${folder && `${folder}/`}`];
  const lines = git("log", ...history, ...changes).toString().matchAll(/^:\S+ \S+ \S+ (\S+) \S+\t(.+)$/gm);
  for (const version of new Set(lines.map(([, blob, path]) => `${path}\t${blob}`).toArray().sort())) {
    const [path, blob] = version.split("\t") as [string, string];
    if (meshes.test(path)) yield { path, bytes: git("cat-file", "blob", blob) };
  }
}
