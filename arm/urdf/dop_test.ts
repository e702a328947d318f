import assert from "node:assert/strict";
import * as fc from "fast-check";
import { furthestOf } from "../collision/convex.ts";
import { dot } from "../kinematics/transform.ts";
import { cornersOfDop, dopAround } from "./dop.ts";

const coordinate = fc.integer({ min: -500, max: 500 }).map((millimetres) => millimetres / 1000);
const vector = fc.tuple(coordinate, coordinate, coordinate);
const reach = (points, direction) => dot(furthestOf(points, direction), direction);

Deno.test("a DOP reaches at least as far as its points in every direction", () => {
  const holds = (points, directions) => {
    const corners = cornersOfDop(dopAround(points));
    return directions.every((direction) => reach(corners, direction) >= reach(points, direction) - 1e-6);
  };
  fc.assert(fc.property(fc.array(vector, { minLength: 1 }), fc.array(vector, { minLength: 20 }), holds), { seed: 1 });
});

Deno.test("the DOP of a box is that box", () => {
  const box = [0.1, 0.3].flatMap((x) => [-0.2, 0.2].flatMap((y) => [-0.5, -0.4].map((z) => [x, y, z])));
  const text = (points) => points.map((point) => point.map((value) => value.toFixed(6)).join()).sort();
  assert.deepEqual(text(cornersOfDop(dopAround(box))), text(box));
});
