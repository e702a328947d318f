import assert from "node:assert/strict";
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { findPackages } from "./package_search.ts";
import { parseUrdf } from "./urdf.ts";

const urdfWith = (...filenames) => {
  const shapes = filenames.map((name) => `<collision><geometry><mesh filename="${name}"/></geometry></collision>`);
  return parseUrdf(`<robot name="r"><link name="a">${shapes.join("")}</link></robot>`);
};

function folderWith(...files) {
  const folder = mkdtempDisposableSync(`${tmpdir()}/afford-`);
  for (const file of files.map((file) => join(folder.path, file))) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, "");
  }
  return folder;
}

Deno.test("a package is found below a given folder, or as that folder, and only with all of its meshes", () => {
  using folder = folderWith("old/arm/a.stl", "src/maker/arm/a.stl", "src/maker/arm/b.stl", "clone/meshes/c.stl");
  const urdf = urdfWith(
    "package://arm/a.stl",
    "package://arm/b.stl",
    "package://hand/meshes/c.stl",
    "package://*/a.stl",
  );
  assert.deepEqual(
    findPackages(urdf, { folders: [folder.path, join(folder.path, "clone")] }),
    new Map([["arm", join(folder.path, "src/maker/arm")], ["hand", join(folder.path, "clone")]]),
  );
});

Deno.test("a path that exists on this machine gives its own folder", () => {
  using folder = folderWith("share/arm/meshes/a.stl", "loose/b.stl");
  const paths = ["share/arm/meshes/a.stl", "loose/b.stl", "share/gone/c.stl"];
  const found = findPackages(urdfWith(...paths.map((path) => `file://${folder.path}/${path}`)));
  assert.deepEqual([...found.values()], [join(folder.path, "share/arm"), join(folder.path, "loose")]);
});

Deno.test("meshes are found in the package that holds the URDF, in one beside it, and by a relative path", () => {
  using folder = folderWith("arm/meshes/a.stl", "hand/b.stl", "arm/urdf/assets/c.stl", "arm/urdf/d.stl");
  const urdf = urdfWith("package://arm/meshes/a.stl", "package://hand/b.stl", "assets/c.stl", "d.stl");
  const found = findPackages(urdf, { urdfFile: join(folder.path, "arm/urdf/arm.urdf") });
  assert.deepEqual(
    [...found.values()],
    ["arm", "hand", "arm/urdf/assets", "arm/urdf"].map((it) => join(folder.path, it)),
  );
});
