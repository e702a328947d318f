import assert from "node:assert/strict";
import { methodNamed } from "../agent/methods/mod.ts";
import { obedient, scriptedModel } from "../agent/methods/paper/test_model.ts";
import { ModelClient } from "../agent/models/client.ts";
import { actOn } from "../eval/acting.ts";
import { planarDistance } from "../intents/geometry.ts";
import { Guard } from "../intents/guard.ts";
import { UNLIMITED_REACH } from "../intents/ports.ts";
import { seeded } from "../intents/random.ts";
import { startSimulator } from "../sim/simulator.ts";
import { goalIn, sceneOf } from "./fixtures.ts";

const { signal } = new AbortController();
const SCENE = sceneOf([{ id: "a", label: "red block", at: [0.4, -0.15] }, {
  id: "b",
  label: "blue block",
  at: [0.5, 0.15],
}]);
const GOAL = goalIn(SCENE, "together: [a, b]");
const FREE = new Guard({}, UNLIMITED_REACH);

const plannerOf = (method, guard, means = {}) =>
  methodNamed(method)({
    llm: new ModelClient(scriptedModel(obedient)),
    sentences: [],
    guard,
    rng: seeded(1),
    ...means,
  });

Deno.test("each of the paper's methods brings two blocks together through the act loop", async () => {
  await using simulator = await startSimulator({ scene: SCENE });
  for (const method of ["full", "partial", "oracle"]) {
    simulator.reset(SCENE);
    const { status, reason } = await actOn(simulator, { ground: () => GOAL }, {
      method,
      model: scriptedModel(obedient),
      seed: 1,
      signal,
    });
    assert.equal(status, "done", `${method}: ${reason}`);
    assert.ok(planarDistance(...simulator.truth().objects.map(({ pose }) => pose.position)) <= 0.121);
  }
});

Deno.test("the guard stays on for the paper's methods", async () => {
  const guard = new Guard({ never_move: ["blue"] }, UNLIMITED_REACH);
  assert.match((await plannerOf("partial", guard).plan(SCENE, GOAL, signal)).reason, /must never be moved/);
  assert.equal((await plannerOf("full", guard).plan(SCENE, GOAL, signal)).steps[0].option.object, "a");
});

Deno.test("the paper's methods refuse another goal, no model, and intents that they cannot hold to", async () => {
  await assert.rejects(plannerOf("full", FREE).plan(SCENE, goalIn(SCENE, "stack: [a, b]"), signal), /only the goal/);
  assert.throws(() => plannerOf("oracle", FREE, { llm: undefined }), /needs a language model/);
  assert.throws(() => plannerOf("partial", FREE, { sentences: ["Red is fragile."] }), /cannot apply intents/);
});
