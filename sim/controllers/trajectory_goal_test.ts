import assert from "node:assert/strict";
import * as fc from "fast-check";
import { sampleSpline, splineBetween } from "./trajectory_goal.ts";

const value = fc.double({ min: -3, max: 3, noNaN: true });
const knot = fc.record({ position: value, velocity: value, acceleration: value });

Deno.test("a spline meets all that its knots give, at both ends", async () => {
  const given = fc.constantFrom(["position"], ["position", "velocity"], ["position", "velocity", "acceleration"]);
  const duration = fc.double({ min: 0.05, max: 5, noNaN: true });
  await fc.assert(
    fc.property(knot, knot, duration, given, (from, to, duration, keys) => {
      const only = (knot) => Object.fromEntries(keys.map((key) => [key, knot[key]]));
      const spline = splineBetween(only(from), only(to), duration);
      for (const [time, expected] of [[0, from], [duration, to]]) {
        const motion = {};
        sampleSpline(spline, time, 1, motion);
        for (const key of keys) assert.ok(Math.abs(motion[key] - expected[key]) < 1e-6, key);
      }
    }),
    { seed: 1 },
  );
});
