/**
 * A mesh's filename, as the package that holds it and its path within that.
 * xacro writes `package://NAME/...`, or the file's path on the robot's machine: `file:///.../share/NAME/...`. For any
 * other path, its folder as it is written stands for a package's name.
 */
export function addressOf(filename: string): { name: string; path: string } {
  const [, name = ".", path = filename] = /^(?:package:\/|.*\/share)\/([^/]+)\/(.+)$/.exec(filename) ??
    /^(?:file:\/\/)?(.+)\/([^/]+)$/.exec(filename) ?? [];
  return { name, path };
}

/** By package, the paths of some meshes within it. */
export function packagesOf(filenames: readonly string[]): Map<string, string[]> {
  const groups = Map.groupBy([...new Set(filenames)].map(addressOf), ({ name }) => name);
  return new Map([...groups].map(([name, addresses]) => [name, addresses.map(({ path }) => path)]));
}
