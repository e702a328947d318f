import assert from "node:assert/strict";
import { adaptiveEpsilon } from "../../agent/search/correction.ts";
import { seeded } from "../../intents/random.ts";
import { mean } from "../../telemetry/statistics.ts";
import { countTrials, drawTask, successChance, trialsBound } from "./correction.ts";

/** Whether a schedule's exact expectation is within the bound, for every length up to 12 and every count missing. */
function keepsBound(schedule) {
  return Array.from({ length: 12 }, (_, i) => i + 1).every((length) => {
    const draws = 10 * (2 * length + 3);
    const epsilons = Array.from({ length: draws }, (_, i) => schedule(length, () => (i + 0.5) / draws));
    return Array.from({ length: length + 1 }, (_, missing) => ({ intents: 50, known: 5, length, missing }))
      .every((setting) => 1 / mean(epsilons.map((e) => successChance(setting, e))).value <= trialsBound(setting));
  });
}

Deno.test("the agent's schedule for ε keeps Theorem 2's bound, which broken ones do not", () => {
  assert.ok(keepsBound(adaptiveEpsilon));
  for (const broken of [() => 0, () => 0.5, (_, rng) => Math.round(rng()), (_, rng) => rng() / 2]) {
    assert.ok(!keepsBound(broken));
  }
});

Deno.test("the schedule is uniform over the paper's 2L+3 values", () => {
  const drawn = Array.from({ length: 5 }, (_, i) => adaptiveEpsilon(1, () => (i + 0.5) / 5));
  assert.deepEqual(drawn, [0, 0.25, 0.5, 0.75, 1]);
});

Deno.test("sampled trials agree with the formula, and the partial model never solves what it lacks", () => {
  const setting = { intents: 7, known: 2, length: 2, missing: 1 }, rng = seeded(3);
  const trials = (epsilon) =>
    countTrials(drawTask(setting, rng), setting, { drawEpsilon: () => epsilon, most: 20_000, rng });
  const { low, high } = mean(Array.from({ length: 2000 }, () => trials(0.5)));
  assert.equal(1 / successChance(setting, 0.5), 40);
  assert.ok(low < 40 && 40 < high, `${low} to ${high}`);
  assert.equal(trials(0), undefined);
});
