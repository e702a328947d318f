import assert from "node:assert/strict";
import { TrajectoryProgress } from "./tracking.ts";

/** Which of some readings count as progress on a move from 0 to 0.1. */
function advances(readings) {
  let now = 0;
  const progress = new TrajectoryProgress({ points: [{ positions: [0] }, { positions: [0.1] }] }, [0], () => [now]);
  return readings.map((reading) => {
    now = reading;
    return progress.advanced();
  });
}

Deno.test("creeping is progress, and noise is not", () => {
  assert.deepEqual(advances([0.002, 0.004, 0.006, 0.008]), [false, true, false, true]);
  assert.deepEqual(advances([0.001, -0.001, 0.002, -0.002]), [false, false, false, false]);
});

Deno.test("an arm that shakes on the spot runs out of progress", () => {
  assert.equal(advances(Array.from({ length: 30 }, (_, index) => index % 2 * 0.01)).at(-1), false);
});
