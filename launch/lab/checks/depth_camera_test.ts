import assert from "node:assert/strict";
import { compose, fromXyzRpy, translation } from "../../../arm/kinematics/transform.ts";
import { distance } from "../../../intents/geometry.ts";
import { startSimulator } from "../../../sim/simulator.ts";
import { objectAt, sceneOf } from "../../../sim/test_client.ts";
import { fitLevelling } from "../calibration/from_depth.ts";
import { judgeSample } from "./depth_camera.ts";

const SCENE = sceneOf(
  objectAt("red block", [0.4, 0.2], 0.4),
  objectAt("bowl", [0.5, -0.2]),
  objectAt("blue ball", [0.6, 0.25]),
  objectAt("bottle", [0.45, 0]),
);
const { table } = SCENE;

async function sampleOf(rgbd = {}) {
  await using sim = await startSimulator({ scene: SCENE, camera: { rgbd } });
  const { image, pose } = sim.photograph();
  return { image: { ...image, frameId: "optical" }, pose, rate: 10 };
}
const sound = await sampleOf();
const said = (sample, stated = table) => Object.values(judgeSample(sample, stated)).join(": ");
const turned = (...rpy) => ({ ...sound, pose: compose(sound.pose, fromXyzRpy([0, 0, 0], rpy)) });
const withDepth = (change) => ({ ...sound, image: { ...sound.image, depth: sound.image.depth.map(change) } });

Deno.test("a sound camera draws no complaint", () => {
  assert.match(said(sound), /^ok: 640 x 480 at 10 Hz.*57° above.*100 % of the area/);
});

Deno.test("a wrong mount or table is told by the plane in the depth", () => {
  assert.match(said(turned(0.05, 0, 0)), /^failed: .*tilted by 2\.[89]°.*afford calibrate/);
  assert.match(said(sound, { ...table, height: 0.008 }), /^warning: .*tilted by 0\.[01]°.* [78] mm from table.height/);
  assert.match(said(sound, { ...table, height: -0.1 }), /^failed: .*z = -?0\.00[01] m/);
  assert.match(said(turned(-Math.PI / 2, 0, 0)), /^failed: Only 0 % .*optical one/);
});

Deno.test("a poor place for the camera is told", async () => {
  assert.match(said(await sampleOf({ position: [1.6, 0, 0.5] })), /looks down at only 2\d°/);
  assert.match(said(await sampleOf({ position: [1.2, 0, 1.8] })), /1\.9\d m from the area/);
  assert.match(said(await sampleOf({ position: [0.55, 0, 0.28] })), /Only \d+ % of the table's area/);
});

Deno.test("holes, a slow rate and depth beside its colour are told", () => {
  assert.match(said(withDepth((z, i) => i % 640 % 64 < 16 ? 0 : z)), /^warning: [23]\d % of the area has no depth/);
  assert.match(said(withDepth(() => 0)), /^failed: 100 % of the area has no depth/);
  assert.match(said({ ...sound, rate: 0.5 }), /^warning: Only 0.5 images/);
  assert.match(
    said(withDepth((_, i, all) => all[i + 20] ?? 0)),
    /not to be aligned.*moved (1[89]|2[012]) pixels right/,
  );
});

Deno.test("levelling mends the camera's tilt, and its height if the table's is known", () => {
  const sample = { ...sound, pose: compose(translation([0, 0, 0.03]), turned(0.08, 0, 0).pose) };
  const mended = compose(fitLevelling(sample, table, true).correction, sample.pose);
  assert.ok(distance(mended.position, sound.pose.position) < 0.002);
  assert.ok(distance(mended.rotation[2], sound.pose.rotation[2]) < 0.003);
  assert.ok(Math.abs(fitLevelling(turned(0.08, 0, 0), { ...table, height: -0.4 }, false).height) < 0.002);
  assert.throws(() => fitLevelling(sound, { ...table, height: 0.3 }, true), /too far off to correct/);
});
