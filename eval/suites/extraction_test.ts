import assert from "node:assert/strict";
import * as fc from "fast-check";
import { seeded } from "../../intents/random.ts";
import { agentFor, errorBound, extract, fitStep, RISK } from "./extraction.ts";

Deno.test("the fitted step has the fewest errors of any", async () => {
  const errorsOf = (values, place) => values.filter((value, k) => value !== k >= place).length;
  await fc.assert(
    fc.property(fc.array(fc.boolean(), { minLength: 1, maxLength: 30 }), (values) => {
      assert.equal(errorsOf(values, fitStep(values)), Math.min(...values.map((_, place) => errorsOf(values, place))));
    }),
    { seed: 1 },
  );
});

Deno.test("an optimal agent's choices give the median, and so the probability", () => {
  for (const probability of [0.03, 0.3, 0.5, 0.97]) {
    assert.equal(extract(agentFor(probability, { n: 100, zeta: 0, delta: 0 }, seeded(0)), 100), probability);
  }
});

Deno.test("the bound is the theorem's", () => {
  assert.equal(errorBound({ n: 100, zeta: 0, delta: 0 }), 0.05);
  // φ = √(1.6 / 160) / 2 = 0.05, and ρ = 0.6.
  const epsilon = errorBound({ n: 400, zeta: 0.6, delta: 0.1 }) - 0.05;
  assert.ok(Math.abs(0.6 ** (400 * epsilon) / 0.4 - RISK) < 1e-12);
});

Deno.test("a bound under 0.1 holds for the step fit, and not for the first switch of choice", () => {
  const competence = { n: 300, zeta: 0.3, delta: 0.1 }, bound = errorBound(competence), rng = seeded(2);
  const firstSwitch = (choose, n) => Array.from({ length: n + 1 }, (_, k) => choose(k, n)).indexOf("at most") / n;
  const shareBeyond = (estimate) =>
    Array.from({ length: 100 }, rng).filter((p) => Math.abs(estimate(agentFor(p, competence, rng), 300) - p) >= bound)
      .length / 100;
  assert.ok(bound < 0.1);
  assert.ok(shareBeyond(extract) <= RISK);
  assert.ok(shareBeyond(firstSwitch) > 0.5);
});
