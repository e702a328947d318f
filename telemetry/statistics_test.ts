import assert from "node:assert/strict";
import { seeded } from "../intents/random.ts";
import { binomialCdf, mean, proportion, quantile, ratio } from "./statistics.ts";

const rounded = ({ value, low, high }) => [value, low, high].map((figure) => Number(figure.toFixed(3)));

Deno.test("intervals match those of the textbook", () => {
  // t(4) = 2.776, and the standard error is √0.5.
  assert.deepEqual(rounded(mean([1, 2, undefined, 3, 4, 5])), [3, 1.037, 4.963]);
  assert.deepEqual(rounded(proportion(8, 10)), [0.8, 0.49, 0.943]);
  assert.deepEqual(rounded(proportion(0, 20)), [0, 0, 0.161]);
  assert.ok(Math.abs(binomialCdf(3, 10, 0.5) - 176 / 1024) < 1e-9);
});

Deno.test("one sample has no interval, none has no estimate, and an interval keeps to the possible", () => {
  assert.deepEqual(mean([7]), { value: 7, n: 1 });
  assert.deepEqual(
    [mean([undefined]), proportion(0, 0), ratio([0], Number, Number), quantile([], 0.5)],
    Array(4).fill(undefined),
  );
  assert.deepEqual(rounded(mean([0, 10], { least: 0, most: 10 })), [5, 0, 10]);
  assert.equal(quantile([4, 1, 3, 2], 0.75), 3);
});

Deno.test("the interval of a ratio covers the truth even when errors come in clusters", () => {
  const rng = seeded(1);
  const episode = (calls = 10 + Math.floor(rng() * 30)) => ({ calls, errors: rng() < 0.3 ? calls : 0 });
  const covering = Array.from({ length: 400 }).filter(() => {
    const { low, high } = ratio(Array.from({ length: 60 }, () => episode()), (e) => e.errors, (e) => e.calls);
    return low <= 0.3 && 0.3 <= high;
  });
  assert.ok(covering.length >= 365 && covering.length <= 392, `${covering.length} of 400`);
});
