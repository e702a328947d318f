import assert from "node:assert/strict";
import { JointWatch } from "./joint_watch.ts";
import { jointStateSchema, toTime } from "./messages.ts";

const state = (time, name, position, velocity = []) =>
  jointStateSchema.parse({ header: { stamp: toTime(time) }, name, position, velocity });

function watching(...states) {
  const watch = new JointWatch(() => 0);
  for (const each of states) watch.take(each);
  return watch;
}

Deno.test("joints are found by name, across publishers", () => {
  const watch = watching(state(1, ["b", "a"], [2, 1]), state(1, ["finger"], [0.04]));
  assert.deepEqual(watch.fresh(["a", "b", "finger"])?.positions, [1, 2, 0.04]);
  assert.equal(watch.fresh(["a", "elbow"]), undefined);
});

Deno.test("null and out-of-order readings are passed over", () => {
  const watch = watching(state(2, ["a"], [2]), state(1, ["a"], [1]), state(3, ["a"], [null]), state(4, ["a"], []));
  assert.deepEqual(watch.fresh(["a"])?.positions, [2]);
});

Deno.test("an old reading says nothing of the present", () => {
  let now = 0;
  const watch = new JointWatch(() => now);
  watch.take(state(1, ["a"], [0]));
  now = 1;
  assert.equal(watch.fresh(["a"]), undefined);
});

Deno.test("rest is judged by positions where a driver measures no velocity", () => {
  for (const velocity of [[], [null], [0]]) {
    const watch = watching(state(1, ["a"], [0], velocity), state(1.1, ["a"], [0.05], velocity));
    assert.equal(watch.fresh(["a"])?.atRest, false);
    watch.take(state(1.2, ["a"], [0.05], velocity));
    assert.equal(watch.fresh(["a"])?.atRest, true);
    assert.equal(watch.fresh(["a"])?.stillSince, 1.1);
  }
  assert.equal(watching(state(1, ["a"], [0])).fresh(["a"])?.atRest, false);
  assert.equal(watching(state(1, ["a"], [0], [-0.5])).fresh(["a"])?.atRest, false);
});

Deno.test("a reading that comes twice is no sign of a paused clock, unless its stamp stays", () => {
  let now = 0;
  const watch = new JointWatch(() => now);
  const isPausedAt = (wallTime, stamp) => {
    now = wallTime;
    watch.take(state(stamp, ["a"], [0]));
    return watch.fresh(["a"]).clockPaused;
  };
  const verdicts = [isPausedAt(0, 1), isPausedAt(0.001, 1), isPausedAt(0.1, 1), isPausedAt(0.2, 2)];
  assert.deepEqual(verdicts, [false, false, true, false]);
});

Deno.test("a reading that comes twice does not bring a moving joint to rest", () => {
  const moving = state(1.1, ["a"], [0.05]);
  assert.equal(watching(state(1, ["a"], [0]), moving, moving).fresh(["a"]).atRest, false);
});
