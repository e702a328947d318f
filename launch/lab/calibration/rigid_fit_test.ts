import assert from "node:assert/strict";
import * as fc from "fast-check";
import { apply, fromXyzRpy } from "../../../arm/kinematics/transform.ts";
import { distance } from "../../../intents/geometry.ts";
import { fitRigid, spreadsOf } from "./fits.ts";

const ON_A_TABLE = [[0.3, -0.3, 0.04], [0.7, -0.2, 0.04], [0.6, 0.3, 0.04], [0.35, 0.25, 0.04]];
const triple = (most) => fc.array(fc.double({ min: -most, max: most, noNaN: true }), { minLength: 3, maxLength: 3 });

Deno.test("any turn and shift is found from points in one plane, and holds above that plane too", async () => {
  await fc.assert(
    fc.property(triple(1), triple(Math.PI), (xyz, rpy) => {
      const truth = fromXyzRpy(xyz, rpy), fit = fitRigid(ON_A_TABLE, ON_A_TABLE.map((point) => apply(truth, point)));
      assert.ok(distance(apply(fit, [0.5, 0, 0.3]), apply(truth, [0.5, 0, 0.3])) < 1e-9);
    }),
    { seed: 1 },
  );
});

Deno.test("points on a line have no second spread", () => {
  const [along, across] = spreadsOf([[0, 0, 0], [0.1, 0.1, 0], [0.4, 0.4, 0]]);
  assert.ok(along > 0.2 && across < 1e-9);
});
