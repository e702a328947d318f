import assert from "node:assert/strict";
import { gapBetween } from "../arm/collision/convex.ts";
import { fromXyzRpy } from "../arm/kinematics/transform.ts";
import { tag } from "../arm/urdf/text.ts";
import { between, choose, seeded } from "../intents/random.ts";
import { loadMujoco, mujocoQuaternion } from "../sim/physics/engine.ts";

const rng = seeded(1);
const three = (low, high) => [0, 1, 2].map(() => between(rng, low, high));

function randomConvex() {
  const [radius, length] = three(0.01, 0.1), size = three(0.01, 0.2);
  const points = Array.from({ length: 12 }, () => three(-0.08, 0.08));
  const kind = choose(rng, ["box", "sphere", "capsule", "cylinder", "hull"]);
  return { shape: { kind, size, radius, length, points }, pose: fromXyzRpy(three(-0.15, 0.15), three(-3, 3)) };
}

function geomOf({ shape: { kind, size, radius, length }, pose }, index) {
  const form = kind === "hull"
    ? { type: "mesh", mesh: `m${index}` }
    : { type: kind, size: kind === "box" ? size.map((side) => side / 2) : [radius, length / 2] };
  return tag("geom", { ...form, pos: pose.position, quat: mujocoQuaternion(pose) });
}

Deno.test("gaps agree with MuJoCo's for every pair of shapes, and are never the larger", async () => {
  const mujoco = await loadMujoco(), shapes = Array.from({ length: 40 }, randomConvex);
  const meshes = shapes.map(({ shape }, index) => tag("mesh", { name: `m${index}`, vertex: shape.points.flat() }));
  using model = mujoco.MjModel.from_xml_string(
    tag("mujoco", {}, tag("asset", {}, ...meshes), tag("worldbody", {}, ...shapes.map(geomOf))),
  );
  using data = new mujoco.MjData(model);
  using ends = new mujoco.DoubleBuffer(6);
  mujoco.mj_forward(model, data);
  let overlaps = 0;
  for (let a = 0; a < shapes.length; a++) {
    for (let b = 0; b < a; b++) {
      const expected = Math.max(mujoco.mj_geomDistance(model, data, a, b, 1, ends), 0);
      const error = gapBetween(shapes[a], shapes[b]) - expected;
      assert.ok(error < 1e-6 && error > -3e-4, `${shapes[a].shape.kind} and ${shapes[b].shape.kind}: ${error}`);
      if (expected === 0) overlaps++;
    }
  }
  assert.ok(overlaps > 20 && overlaps < 700);
});
