import assert from "node:assert/strict";
import { seeded } from "../../intents/random.ts";
import { loadArm } from "../arm.ts";
import { BUILTIN_ARM } from "../builtin.ts";
import { simulatedArm } from "../simulated.ts";
import { TEST_ARMS } from "../test_arms.ts";
import { onto, planned, scattered, sceneOf, thing } from "../test_scenes.ts";

const WITHOUT_MESHES = {
  ...BUILTIN_ARM,
  urdf: BUILTIN_ARM.urdf.replaceAll(/<cylinder[^>]*>/g, '<mesh filename="a"/>'),
};

/** Why an arm at home may not move with a speck at a point, if it may not. */
function refusalWithSpeckAt(spec, point) {
  const scene = sceneOf([thing("speck", point, { size: [0.002, 0.002, 0.002] })]);
  return loadArm(spec).checkStart({ joints: spec.home, width: 0.08 }, scene)?.reason ?? "none";
}

Deno.test("a turret is taken to reach well below a first joint whose frame is at the shoulder", () => {
  assert.match(refusalWithSpeckAt(WITHOUT_MESHES, [0, 0.1, 0.15]), /^the stand-in for the link "link1"/);
  assert.equal(refusalWithSpeckAt(WITHOUT_MESHES, [0, 0.25, 0.15]), "none");
});

Deno.test("the last link is taken to bulge, as a Panda's does by 88 mm", () => {
  const [x, , z] = loadArm(BUILTIN_ARM).toolPose(BUILTIN_ARM.home).position;
  assert.match(refusalWithSpeckAt(WITHOUT_MESHES, [x + 0.088, 0, z + 0.11]), /^the stand-in for the link "link7"/);
});

Deno.test("a link between parallel joints, of unknown mass, may lie far to either side", () => {
  const spec = { ...simulatedArm(TEST_ARMS.six, "flange"), home: [0, 0, 1.5, 0, 0, 0] };
  for (const y of [0.28, -0.28]) assert.match(refusalWithSpeckAt(spec, [0, y, 0.35]), /the link "link2"/);
});

Deno.test("a link whose only shape has no size gets a stand-in", () => {
  const urdf = TEST_ARMS.seven.replaceAll(/<mesh[^>]*>/g, '<sphere radius="0"/>');
  assert.match(refusalWithSpeckAt(simulatedArm(urdf, "flange"), [0, 0.05, 0.25]), /^the stand-in/);
});

Deno.test("the stand-ins of a long arm leave it room to grasp", () => {
  const urdf = TEST_ARMS.six.replace('"0 0 0.4"', '"0 0 0.7"').replace('"0 0.12 0.36"', '"0 0.12 0.6"');
  const spec = simulatedArm(urdf, "flange"), scene = scattered(seeded(0), 2, 0.2, spec.table);
  planned(loadArm(spec).planOption({ joints: spec.home, width: 0.08 }, scene, onto(scene, "b0", "b1")));
});
