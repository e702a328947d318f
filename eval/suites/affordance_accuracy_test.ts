import assert from "node:assert/strict";
import { isAfforded } from "../../agent/methods/paper/blocks.ts";
import { seeded } from "../../intents/random.ts";
import suite, { stacking } from "./affordance_accuracy.ts";
import { startOf } from "./paper/start.ts";

Deno.test("the share of options that are afforded is the accuracy", () => {
  for (const accuracy of [0, 0.5, 1]) {
    const problem = stacking(accuracy, seeded(0)), starts = Array.from({ length: 100 }, (_, seed) => startOf(3, seed));
    const verdicts = starts.flatMap((start) => problem.options(start).map((move) => isAfforded(start, move)));
    assert.ok(Math.abs(verdicts.filter(Boolean).length / verdicts.length - accuracy) < 0.05);
  }
});

Deno.test("stacking succeeds more often with better affordances, and never with none", async () => {
  const context = { settings: suite.settings.parse({}), signal: new AbortController().signal }, done = [];
  for (const accuracy of [0, 0.25, 1]) {
    const one = { factors: { accuracy, simulations: 4 } };
    const outcomes = await Promise.all(Array.from({ length: 30 }, (_, seed) => suite.run(one, { ...context, seed })));
    done.push(outcomes.filter(({ status }) => status === "done").length);
  }
  assert.ok(done[0] === 0 && done[1] > 0 && done[2] > done[1] + 8, done.join());
});
