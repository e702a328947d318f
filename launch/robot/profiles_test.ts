import assert from "node:assert/strict";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { LEAST_PROFILE } from "../../bridge/profile/test_profile.ts";
import { loadProfile } from "./profiles.ts";

const TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n";

const urdfWith = (filename) =>
  `<robot name="r"><link name="a"><collision><geometry><mesh filename="${filename}"/></geometry></collision></link></robot>`;

Deno.test("meshes are read from the profile's packages, and from nowhere else", async () => {
  using folder = mkdtempDisposableSync(`${tmpdir()}/afford-`);
  const load = (packages) => {
    Deno.writeTextFileSync(`${folder.path}/arm.yaml`, JSON.stringify({ ...LEAST_PROFILE, packages }));
    return loadProfile(`${folder.path}/arm.yaml`);
  };
  Deno.mkdirSync(`${folder.path}/parts`);
  for (const file of ["parts/link.obj", "outside.obj"]) Deno.writeTextFileSync(`${folder.path}/${file}`, TETRAHEDRON);
  const { meshesFor } = await load({ arm: "parts" });
  const found = async (filename) => (await meshesFor(urdfWith(filename))).has(filename);

  assert.ok(await found("package://arm/link.obj"));
  assert.ok(await found("file:///robot/install/share/arm/link.obj"));
  assert.ok(!await found("package://arm/../outside.obj"));
  assert.ok(!await found(`file://${folder.path}/outside.obj`));
  await assert.rejects(found("package://arm/missing.obj"), /Correct packages\.arm/);
  await assert.rejects(load({ arm: "elsewhere" }), /packages\.arm: there is no folder/);
});
