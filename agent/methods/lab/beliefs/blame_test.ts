import assert from "node:assert/strict";
import * as fc from "fast-check";
import { blame } from "./blame.ts";

const failure = (...suspects) => ({ suspects, successes: 0, failures: 1 });

Deno.test("a success clears its suspects, and one culprit lets the others off", () => {
  const cleared = blame([failure("a", "b"), { suspects: ["a"], successes: 1, failures: 0 }], () => 0.2);
  assert.ok(cleared(["a"]) > 0.98 && cleared(["b"]) < 0.1);
  const shared = blame([failure("a", "b"), failure("a", "c"), failure("a", "d")], () => 0.2);
  assert.ok(shared(["a"]) < 0.1 && shared(["b"]) > 0.7);
});

Deno.test("the chance that suspects are all innocent is that of a sum over every case", async () => {
  const names = [..."abcde"], some = fc.subarray(names, { minLength: 1 });
  const priors = fc.array(fc.integer({ min: 1, max: 99 }), { minLength: 5, maxLength: 5 });
  const property = fc.property(fc.array(some, { maxLength: 7 }), some, priors, (failed, asked, percents) => {
    const priorOf = (name) => percents[names.indexOf(name)] / 100, all = [...failed, asked];
    let total = 0, innocent = 0;
    for (let bits = 0; bits < 32; bits++) {
      const isGuilty = (name) => bits >> names.indexOf(name) & 1;
      const chance = names.reduce((product, it) => product * (isGuilty(it) ? priorOf(it) : 1 - priorOf(it)), 1) *
        0.01 ** all.filter((suspects) => !suspects.some(isGuilty)).length;
      [total, innocent] = [total + chance, innocent + (asked.some(isGuilty) ? 0 : chance)];
    }
    const found = blame(all.map((suspects) => failure(...suspects)), priorOf)(asked);
    assert.ok(Math.abs(found / (innocent / total) - 1) < 1e-9);
  });
  await fc.assert(property, { seed: 1 });
});

Deno.test("failures beyond those that are weighed together still count", () => {
  const later = Array.from({ length: 30 }, (_, i) => failure(`other ${i}`));
  assert.ok(blame([failure("first"), ...later], () => 0.2)(["first"]) < 0.1);
});
