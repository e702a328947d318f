import assert from "node:assert/strict";
import { cross, dot, IDENTITY, subtract } from "../../arm/kinematics/transform.ts";
import { distance } from "../../intents/geometry.ts";
import { colour, outline, solid } from "./shapes.ts";

const WHITE = colour("#ffffff");
const vectorsOf = (points) => points.map(({ x, y, z }) => [x, y, z]);

Deno.test("a hull is drawn closed, with every face outwards", () => {
  const points = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1], [0.1, 0.1, 0.1]];
  const corners = vectorsOf(solid(IDENTITY, { kind: "hull", points }, WHITE)[0].triangles[0].points);
  assert.equal(corners.length, 8 * 3);
  for (let at = 0; at < corners.length; at += 3) {
    const [a, b, c] = corners.slice(at, at + 3);
    assert.ok(dot(cross(subtract(b, a), subtract(c, a)), a) > 0);
  }
});

Deno.test("a capsule is a cylinder with a ball at each end", () => {
  const [shaft, ...caps] = solid(IDENTITY, { kind: "capsule", radius: 0.1, length: 1 }, WHITE);
  assert.deepEqual(shaft.cylinders[0].size, { x: 0.2, y: 0.2, z: 1 });
  assert.deepEqual(caps.map(({ spheres: [{ pose, size }] }) => [pose.position.z, size.x]), [[0.5, 0.2], [-0.5, 0.2]]);
});

Deno.test("an outline has four edges of each of its box's lengths", () => {
  const ends = vectorsOf(outline(IDENTITY, [1, 2, 3], WHITE).lines[0].points);
  const lengths = ends.flatMap((end, at) => at % 2 ? [distance(end, ends[at - 1])] : []);
  assert.deepEqual(lengths.toSorted(), [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3]);
});
