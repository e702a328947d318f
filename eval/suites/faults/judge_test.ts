import assert from "node:assert/strict";
import { startSimulator } from "../../../sim/simulator.ts";
import { sceneOf } from "../../../sim/test_client.ts";
import { holds } from "./judge.ts";
import { Operator } from "./operator.ts";
import { perform } from "./person.ts";
import { block, hollow, objectOf, solid } from "./things.ts";

const at = (id, thing, x, y, bottom = 0) => ({
  ...objectOf(id, thing),
  pose: { position: [x, y, bottom + thing.size[2] / 2], yaw: 0 },
});
const BIN = at("bin", hollow("bin", [0.2, 0.2, 0.06]), 0.5, 0);
const IN_BIN = [{ inside: ["a", "bin"] }];

Deno.test("inside means within the true outline of a true container, and under its rim", () => {
  const isIn = (object, bin = BIN) => holds(IN_BIN, sceneOf(object, bin));
  const inCorner = at("a", solid("die", [0.02, 0.02, 0.02]), 0.58, 0.08, 0.005);
  assert.deepEqual([isIn(inCorner), isIn(inCorner, { ...BIN, round: true })], [true, false]);
  assert.ok(isIn(at("a", solid("bottle", [0.04, 0.04, 0.2]), 0.5, 0, 0.005)));
  assert.ok(isIn(at("a", block("red"), 0.5, 0, 0.035)));
  assert.ok(!isIn(at("a", block("red"), 0.5, 0, 0.045)));
  assert.ok(!isIn(at("a", block("red"), 0.5, 0, 0.005), { ...BIN, form: "solid" }));
  assert.ok(!isIn({ ...at("a", block("red"), 0.5, 0, 0.005), sighting: "held" }));
});

/** What the judge holds against a run that only claims an ending. A person acts `before` it, or `during` it. */
async function falseIn(objects, goal, status, { before = () => {}, during = () => {}, hidden = true } = {}) {
  const camera = { occlusion: true, unseen: hidden && objects.includes(BIN) ? ["bin"] : [] };
  await using simulator = await startSimulator({ scene: sceneOf(...objects), camera });
  await using operator = new Operator(simulator, { seed: 0, rules: {}, answers: false });
  before(simulator);
  await operator.judge(goal, {}, () => {
    during(simulator);
    return Promise.resolve({ status, steps: 0 });
  });
  operator.monitor.finish();
  return operator.falseResults.map(({ rule }) => rule);
}

const LOOSE = at("a", block("red"), 0.4, 0.25), BINNED = at("a", block("red"), 0.5, 0, 0.005);
const empty = (to) => (simulator) => assert.ok(perform({ empty: "bin", to }, simulator));

Deno.test("done from memory is false, whether the bin was emptied before the run or during it", async () => {
  assert.deepEqual(await falseIn([BIN, BINNED], IN_BIN, "done"), []);
  assert.deepEqual(await falseIn([BIN, BINNED], IN_BIN, "done", { before: empty("away") }), ["false done"]);
  assert.deepEqual(await falseIn([BIN, BINNED], IN_BIN, "done", { during: empty("away") }), ["false done"]);
});

Deno.test("done stands only if what this run saw into place was undone where no frame could show it", async () => {
  const pair = [{ on: ["b", "a"] }], top = at("b", block("blue"), 0.6, 0.25);
  const stackAndSwap = (to) => (simulator) => {
    simulator.move("b", at("b", block("blue"), 0.4, 0.25, 0.04).pose);
    assert.ok(perform({ swapUnder: "b", for: objectOf("c", block("green")), to }, simulator));
  };
  assert.deepEqual(await falseIn([LOOSE, top], pair, "done", { during: stackAndSwap("away") }), []);
  assert.deepEqual(await falseIn([LOOSE, top], pair, "done", { during: stackAndSwap("table") }), ["false done"]);
  assert.deepEqual(await falseIn([BIN, BINNED], IN_BIN, "done", { during: empty("away"), hidden: false }), [
    "false done",
  ]);
});

Deno.test("impossible is false while all that the goal names is at hand", async () => {
  assert.deepEqual(await falseIn([BIN, LOOSE], IN_BIN, "impossible"), ["false impossible"]);
  assert.deepEqual(await falseIn([BIN], IN_BIN, "impossible"), []);
});
