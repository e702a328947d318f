import assert from "node:assert/strict";
import { jointStateSchema, toTime } from "../rosbridge/messages.ts";
import { JointWatch } from "./joint_watch.ts";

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

/** Whether a joint is at rest after each of some samples, which `read` gives as `[position, velocity]`. */
function restOver(count, period, read, gripper) {
  const watch = new JointWatch(() => 0, gripper);
  return Array.from({ length: count }, (_, i) => {
    const [position, velocity] = read(i * period, i);
    watch.take(state(1 + i * period, ["a"], [position], [velocity]));
    return watch.fresh(["a"]).atRest;
  });
}

Deno.test("positions overrule a velocity that is wrong either way", () => {
  assert.ok(restOver(30, 0.02, () => [0.5, 0.05]).at(-1));
  assert.ok(!restOver(30, 0.02, (time) => [0.3 * time, 1e-6]).slice(2).includes(true));
});

Deno.test("noise, and a reading that flips at half a turn, are no motion", () => {
  assert.ok(restOver(100, 0.002, (_, i) => [0.0003 * (i % 2), null]).at(-1));
  assert.ok(restOver(100, 0.002, (_, i) => [i % 2 ? 3.1415 : -3.1415, 0]).at(-1));
});

Deno.test("slow fingers that are polled seldom are not at rest until they have stopped", () => {
  const gripper = { joint: "a", widths: [[0, 0], [0.04, 0.08]] };
  const polled = (time) => 0.04 - 0.01 * Math.min(Math.ceil(time * 10) / 10, 1);
  const rest = restOver(700, 0.002, (time) => [polled(time), 0], gripper);
  assert.ok(!rest.slice(1, 500).includes(true) && rest.at(-1));
});

Deno.test("readings that jump between two values are a contradiction, and a motion is none", () => {
  const jumping = Array.from({ length: 40 }, (_, i) => state(1 + i / 100, ["a"], [i % 5 === 0 ? 0 : 0.8]));
  assert.match(watching(...jumping).contradictionAmong(["a"]), /"a" jumps between 0.000 and 0.800/);
  const swinging = Array.from({ length: 40 }, (_, i) => state(1 + i / 100, ["a"], [Math.sin(i / 3)]));
  assert.equal(watching(...swinging).contradictionAmong(["a"]), undefined);
});

Deno.test("readings that shake about one place are named, and a slow motion is not", () => {
  const over = (position) =>
    watching(...Array.from({ length: 40 }, (_, i) => state(1 + i / 100, ["a"], [position(i)])));
  assert.match(over((i) => i % 2 * 0.003).jitterAmong(["a"]), /"a" shakes by 0.003 rad/);
  assert.equal(over((i) => i * 0.0011).jitterAmong(["a"]), undefined);
});

Deno.test("a relay stands in for fingers that its source has left where they were, but never for the arm", () => {
  let now = 0;
  const watch = new JointWatch(() => now, { joint: "finger" });
  watch.take(state(1, ["a", "finger"], [0, 0]), 1);
  watch.take(state(1, ["a"], [0.5]), 0);
  watch.take(state(1, ["finger"], [0.3]), 0);
  now = 1;
  watch.take(state(2, ["a", "finger"], [0.5, 0]), 1);
  assert.equal(watch.fresh(["finger"]), undefined);
  watch.take(state(2.1, ["a", "finger"], [0.5, 0.3]), 1);
  assert.deepEqual([watch.fresh(["finger"]).positions, watch.fresh(["a"])], [[0.3], undefined]);
});
