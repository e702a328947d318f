import assert from "node:assert/strict";
import { areaWithin, diameterOf, hullOf, insetOf, pointsAround, widthOf } from "./polygon.ts";

Deno.test("the hull of a rectangle's points has its measures", () => {
  const hull = hullOf([[1, 1], [4, 3], [0, 0], [2, 0], [4, 0], [0, 3], [4, 3]]);
  assert.deepEqual(hull, [[0, 0], [0, 3], [4, 3], [4, 0]]);
  assert.deepEqual([areaWithin(hull), widthOf(hull), diameterOf(hull)], [12, 3, 5]);
  assert.deepEqual([insetOf(hull, [2, 1]), insetOf(hull, [6, 1])], [1, -2]);
  assert.deepEqual(pointsAround(hull, 7), [[3, 0], [1, 0], [0, 1], [0, 3], [2, 3], [4, 3], [4, 1]]);
});
