import assert from "node:assert/strict";
import { between, seeded } from "../../intents/random.ts";
import { add, scale } from "../kinematics/transform.ts";
import { boxTriangles } from "../test_cells.ts";
import { boxesAround } from "./voxels.ts";

const REGION = { min: [-1, -1, 0], max: [1, 1, 1] };
const holds = ({ min, max }, point) =>
  point.every((value, axis) => value > min[axis] - 1e-9 && value < max[axis] + 1e-9);

Deno.test("every point of a mesh within the region is in some box", () => {
  for (let seed = 0; seed < 10; seed++) {
    const rng = seeded(seed), point = () => [0, 1, 2].map(() => between(rng, -1.2, 1.2));
    const triangles = Array.from({ length: 3 }, () => [point(), point(), point()]),
      boxes = boxesAround(triangles, REGION);
    assert.ok(boxes.length <= 400);
    for (const [a, b, c] of triangles) {
      for (let draw = 0; draw < 200; draw++) {
        const u = rng(), v = rng() * (1 - u), on = add(add(scale(a, u), scale(b, v)), scale(c, 1 - u - v));
        assert.ok(!holds(REGION, on) || boxes.some((box) => holds(box, on)), `seed ${seed}`);
      }
    }
  }
});

Deno.test("a gantry takes few boxes, and the room under it stays free", () => {
  const posts = [-0.5, 0.5].flatMap((y) => boxTriangles([0, y, 0.4], [0.04, 0.04, 0.8]));
  const boxes = boxesAround([...posts, ...boxTriangles([0, 0, 0.8], [0.04, 1, 0.04])], REGION);
  assert.ok(boxes.length < 40, `${boxes.length} boxes`);
  for (const point of [[0, 0, 0.4], [0, 0.455, 0.755], [0.021, 0.5, 0.4]]) {
    assert.ok(!boxes.some((box) => holds(box, point)), `${point}`);
  }
});
