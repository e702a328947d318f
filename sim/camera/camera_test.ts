import assert from "node:assert/strict";
import { apply, invert } from "../../arm/kinematics/transform.ts";
import { COLOURS } from "../../intents/catalogue.ts";
import { startSimulator } from "../simulator.ts";
import { objectAt, sceneOf } from "../test_client.ts";
import { OWNER } from "./models.ts";
import { channelsOf } from "./paint.ts";

const SCENE = sceneOf(
  objectAt("red block", [0.4, 0.2], 0.4),
  objectAt("bowl", [0.5, -0.2]),
  objectAt("blue ball", [0.6, 0.25]),
  objectAt("green zone", [0.6, 0]),
  objectAt("bottle", [0.35, -0.05]),
);

function pixelOf({ pose, image: { intrinsics: { width, fx, fy, cx, cy } } }, point) {
  const [x, y, z] = apply(invert(pose), point);
  return Math.round(cy + fy * y / z) * width + Math.round(cx + fx * x / z);
}

function pointAt({ pose, image: { intrinsics: { width, fx, fy, cx, cy } } }, i, depth) {
  return apply(pose, [(i % width - cx) / fx * depth, (Math.floor(i / width) - cy) / fy * depth, depth]);
}

const pixelsWhere = ({ mask }, test) => [...mask.keys()].filter(test);
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

Deno.test("exact depth and masks agree with MuJoCo's own rays", async () => {
  await using sim = await startSimulator({ scene: SCENE });
  const photo = sim.photograph(), { mujoco, model, data } = sim.cell.world.engine, eye = photo.pose.position;
  const zone = photo.ids.indexOf("green zone"), geom = new mujoco.IntBuffer(1), normal = new mujoco.DoubleBuffer(3);
  const pixels = pixelsWhere(photo, (i) => i % 7 === 0 && ![OWNER.background, zone].includes(photo.mask[i]));
  const errors = pixels.map((i) => {
    const ray = pointAt(photo, i, 1).map((value, axis) => value - eye[axis]);
    return Math.abs(
      mujoco.mj_ray(model, data, eye, ray, [1, 1, 1, 1, 1, 1], true, -1, geom, normal) - photo.trueDepth[i],
    );
  });
  geom.delete();
  normal.delete();
  assert.equal(new Set(photo.mask).size, SCENE.objects.length + 2);
  assert.ok(errors.length > 2000 && errors.filter((error) => error < 0.002).length > 0.96 * errors.length);
});

Deno.test("things have their labels' colours, and the arm at home hides none of the area", async () => {
  await using sim = await startSimulator({ scene: SCENE });
  const photo = sim.photograph(), { min, max } = SCENE.table.area;
  for (const [id, point] of [["red block", [0.4, 0.2, 0.04]], ["green zone", [0.6, 0, 0]]]) {
    const i = pixelOf(photo, point), paint = channelsOf(COLOURS.get(id.split(" ")[0]));
    assert.equal(photo.ids[photo.mask[i]], id);
    paint.forEach((value, c) => assert.ok(Math.abs(photo.image.colour[3 * i + c] - value) < 25));
  }
  for (let x = min[0]; x <= max[0]; x += 0.02) {
    for (let y = min[1]; y <= max[1]; y += 0.02) assert.ok(photo.mask[pixelOf(photo, [x, y, 0])] > OWNER.arm);
  }
});

Deno.test("depth noise grows with the square of range, is correlated, and follows the seed", async () => {
  for (const range of [0.5, 1]) {
    const rgbd = { position: [0.65, 0, range], target: [0.65, 0, 0] };
    await using sim = await startSimulator({ scene: sceneOf(), camera: { rgbd } });
    const photo = sim.photograph(), { image: { depth }, trueDepth } = photo, error = (i) => depth[i] - trueDepth[i];
    const onTable = (i) => Math.abs(trueDepth[i] - range) < 1e-4 && Math.abs(error(i)) < 0.02;
    const pixels = pixelsWhere(photo, (i) => onTable(i) && onTable(i + 1));
    const variance = mean(pixels.map((i) => error(i) ** 2)), atOneMetre = Math.sqrt(variance) / range ** 2;
    assert.ok(atOneMetre > 0.0018 && atOneMetre < 0.0025, `${atOneMetre}`);
    assert.ok(mean(pixels.map((i) => error(i) * error(i + 1))) > 0.5 * variance);
    assert.ok(Math.abs(mean(pixels.map(error))) < 0.0002);
    assert.ok(depth.every((metres) => Math.abs(metres * 1000 - Math.round(metres * 1000)) < 0.001));
    assert.deepEqual(sim.photograph().image, photo.image);
    assert.notDeepEqual(sim.photograph(1).image.depth.slice(0, 2000), depth.slice(0, 2000));
  }
});

Deno.test("depth is lost to the left of things, at grazing angles, too near, and in the share of holes", async () => {
  const post = { ...objectAt("post", [0.5, 0]), size: [0.06, 0.06, 0.2], pose: { position: [0.5, 0, 0.1], yaw: 0 } };
  const lostIn = async (rgbd, choose) => {
    await using sim = await startSimulator({ scene: sceneOf(post), camera: { rgbd: { holes: 0, ...rgbd } } });
    const photo = sim.photograph();
    return mean(pixelsWhere(photo, (i) => choose(photo, i)).map((i) => Number(photo.image.depth[i] === 0)));
  };
  const beside = (side) => ({ mask, trueDepth }, i) =>
    mask[i] === OWNER.background && mask[i + side] === 0 && trueDepth[i] - trueDepth[i + side] > 0.15;
  const onPost = ({ mask }, i) => mask[i] === 0;
  const onTable = (photo, i) => Math.abs(pointAt(photo, i, photo.trueDepth[i])[2]) < 1e-4;
  assert.ok(await lostIn({}, beside(4)) > 0.8);
  assert.ok(await lostIn({}, beside(-4)) < 0.1);
  assert.ok(await lostIn({ position: [1.5, 0, 0.08] }, onTable) > 0.8);
  assert.ok(await lostIn({ position: [0.5, 0, 0.35] }, onPost) > 0.99);
  assert.ok(Math.abs(await lostIn({ holes: 0.4 }, onTable) - 0.4) < 0.03);
});
