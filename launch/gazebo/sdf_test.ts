import assert from "node:assert/strict";
import { cross, dot } from "../../arm/kinematics/transform.ts";
import { tapered, turned } from "../../sim/physics/pieces.ts";
import { meshText } from "./world.ts";

/** Comes out right only if the mesh is closed and every facet faces outward. */
function volumeOf(stl) {
  const facets = stl.split("outer loop").slice(1).map((facet) =>
    [...facet.matchAll(/vertex (.*)/g)].map(([, numbers]) => numbers.split(" ").map(Number))
  );
  return facets.reduce((sum, [a, b, c]) => sum + dot(a, cross(b, c)) / 6, 0);
}

Deno.test("the mesh of a hull encloses its volume", () => {
  const pyramid = tapered([2, 3, 4], [[0, 0]]), drum = turned([2, 2, 5], [[1, 0], [1, 1]]);
  assert.ok(Math.abs(volumeOf(meshText(pyramid.points)) - 8) < 1e-9);
  assert.ok(Math.abs(volumeOf(meshText(drum.points)) - 5 * 24 * Math.tan(Math.PI / 24)) < 1e-9);
  assert.doesNotMatch(meshText(drum.points), /NaN/);
});
