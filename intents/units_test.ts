import assert from "node:assert/strict";
import { coordinates, degrees, millimetres } from "./units.ts";

Deno.test("a figure that rounds to zero has no sign", () => {
  assert.equal(coordinates([-0.0001, -0.25, 0]), "[0.000, -0.250, 0.000]");
  assert.deepEqual([degrees(-0.001), millimetres(-0.00001, 1)], ["0°", "0.0 mm"]);
});
