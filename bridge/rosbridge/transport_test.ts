import assert from "node:assert/strict";
import * as fc from "fast-check";
import { withoutBareNaN } from "./transport.ts";

Deno.test("bare NaN and Infinity become null", () => {
  const frame = '{"covariance": [NaN, -Infinity, 1], "label": "a \\"NaN\\" NaN"}';
  assert.deepEqual(JSON.parse(withoutBareNaN(frame)), { covariance: [null, null, 1], label: 'a "NaN" NaN' });
});

Deno.test("valid JSON is never changed", async () => {
  const tricky = fc.string({ unit: fc.constantFrom("NaN", "Infinity", '"', "\\", "a") });
  await fc.assert(
    fc.property(fc.dictionary(tricky, fc.oneof(tricky, fc.jsonValue())), (value) => {
      assert.equal(withoutBareNaN(JSON.stringify(value)), JSON.stringify(value));
    }),
    { seed: 1 },
  );
});
