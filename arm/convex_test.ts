import assert from "node:assert/strict";
import { between, choose, seeded } from "../intents/random.ts";
import { gapBetween } from "./convex.ts";
import { loadMujoco } from "./mujoco.ts";
import { fromXyzRpy, quaternionOf, translation } from "./transform.ts";
import { tag } from "./urdf_text.ts";

const rng = seeded(1);
const three = (low, high) => [0, 1, 2].map(() => between(rng, low, high));

function randomConvex() {
  const [radius, length] = three(0.01, 0.1), size = three(0.01, 0.2);
  const points = Array.from({ length: 12 }, () => three(-0.08, 0.08));
  const kind = choose(rng, ["box", "sphere", "capsule", "cylinder", "hull"]);
  return { shape: { kind, size, radius, length, points }, pose: fromXyzRpy(three(-0.15, 0.15), three(-3, 3)) };
}

function geomOf({ shape: { kind, size, radius, length }, pose }, index) {
  const [x, y, z, w] = quaternionOf(pose.rotation);
  const form = kind === "hull"
    ? { type: "mesh", mesh: `m${index}` }
    : { type: kind, size: kind === "box" ? size.map((side) => side / 2) : [radius, length / 2] };
  return tag("geom", { ...form, pos: pose.position, quat: [w, x, y, z] });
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

Deno.test("boxes face to face, edge to edge and one within the other are measured too", () => {
  const box = (position) => ({ shape: { kind: "box", size: [0.04, 0.04, 0.04] }, pose: translation(position) });
  const gap = (position) => gapBetween(box([0, 0, 0]), box(position));
  assert.ok(Math.abs(gap([0.05, 0, 0]) - 0.01) < 1e-4);
  assert.ok(Math.abs(gap([0.07, 0.08, 0]) - 0.05) < 1e-4);
  assert.equal(gap([0, 0, 0]), 0);
  assert.equal(gap([0.04, 0, 0]), 0);
});
