import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cornersOfDop } from "../../arm/urdf/dop.ts";
import { measure } from "./measure.ts";

Deno.test("every version of a mesh is bounded, rounded outwards, and those that are alike share a bound", async () => {
  using clones = mkdtempDisposableSync(join(tmpdir(), "afford-"));
  const clone = join(clones.path, "maker/arm");
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@b.c", ...args], { cwd: clone });
  mkdirSync(join(clone, "support"), { recursive: true });
  git("init", "--quiet");
  for (const height of [0.1025, 0.3005, 0.1005]) {
    const mesh = `v 0 0 0\nv 0.02 0 0\nv 0 0.02 0\nv 0 0 ${height}\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n`;
    for (const path of ["link.obj", "support/link.obj", "support/logo.obj"]) writeFileSync(join(clone, path), mesh);
    git("add", ".");
    git("commit", "--quiet", "--message", "Change the link");
  }

  const source = { repository: "maker/arm", folder: "support", name: "arm_support", meshes: /^link/ };
  const { arm_support: { meshes } } = await measure([source], clones.path);
  const heightOf = (steps) => Math.round(Math.max(...cornersOfDop(steps).map(([, , z]) => z)));
  assert.deepEqual(Object.keys(meshes), ["link.obj"]);
  assert.deepEqual(meshes["link.obj"].map(heightOf).sort(), [103, 301]);
});
