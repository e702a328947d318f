import assert from "node:assert/strict";
import * as fc from "fast-check";
import { percentile } from "./statistics.ts";

Deno.test("a percentile is the value of its rank once sorted, with NaN last", async () => {
  await fc.assert(fc.property(fc.array(fc.double()), fc.double({ min: 0, max: 1, noNaN: true }), (values, share) => {
    const sorted = new Float32Array(values).sort()[Math.round(share * (values.length - 1))] ?? NaN;
    // Adding 0 makes the two zeros one.
    assert.equal(percentile(values, share) + 0, sorted + 0);
  }));
});
