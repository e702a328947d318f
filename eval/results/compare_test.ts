import assert from "node:assert/strict";
import { compare, differences } from "./compare.ts";

const episodesOf = (scores, method = "m") =>
  scores.map((score, seed) => ({
    name: "case",
    method,
    seed,
    factors: {},
    status: "done",
    steps: 1,
    llmCalls: 0,
    planningMs: 0,
    metrics: { score },
  }));
const scoreIn = (...runs) => differences(...runs).find(({ measure }) => measure === "score");
const resultsOf = (episodes, suite = "s") => ({ manifest: { suite, source: { kind: "none" } }, episodes });

Deno.test("pairing by seed shows a small steady gain among large differences between seeds", () => {
  const { difference, verdict } = scoreIn(episodesOf([0, 50, 100, 200]), episodesOf([1, 51.2, 100.8, 201]).reverse());
  assert.equal(verdict, "higher");
  assert.ok(Math.abs(difference.value - 1) < 1e-9 && difference.low > 0.7 && difference.high < 1.3);
});

Deno.test("a difference is inconclusive where its interval holds zero, or it rests on too few pairs", () => {
  const verdict = (a, b) => scoreIn(episodesOf(a), episodesOf(b)).verdict;
  assert.equal(verdict([0, 0, 0], [5, -1, 3]), "inconclusive");
  assert.equal(verdict([0], [10]), "inconclusive");
  assert.equal(verdict([10, 10], [0, 0]), "inconclusive");
  assert.equal(verdict(Array(6).fill(10), Array(6).fill(0)), "lower");
  assert.equal(verdict([1, 2], [1, 2]), "identical");
});

Deno.test("only what both episodes of a pair measured is compared", () => {
  assert.equal(scoreIn(episodesOf([1, undefined, 3, 4]), episodesOf([2, 2, 2])).difference.n, 2);
});

Deno.test("two methods can be paired, and runs with nothing in common are refused", () => {
  const [x, y] = [episodesOf([1, 2], "x"), episodesOf([3, 5], "y")];
  assert.equal(scoreIn([...x, ...y], [...x, ...y], ["x", "y"]).difference.value, 2.5);
  assert.deepEqual(compare(resultsOf(x), resultsOf(y)).found[0].methods, ["x", "y"]);
  assert.throws(() => compare(resultsOf(x), resultsOf(y), ["y", "x"]), /No episode of A/);
  assert.throws(() => compare(resultsOf(x), resultsOf(x, "other")), /runs of one suite/);
});

Deno.test("a comparison names every setting in which its runs differ", () => {
  const runWith = (settings) => ({
    manifest: { suite: "s", source: { kind: "none" }, settings },
    episodes: episodesOf([1]),
  });
  const { note } = compare(runWith({ steps: 1, m: 4, depth: 2 }), runWith({ steps: 10, m: 4, depth: 3 })).sections[0];
  assert.match(note, /differ in settings.steps \(1 and 10\), settings.depth \(2 and 3\)\./);
});

Deno.test("a comparison ends with the share of tasks done, even where that is the same", () => {
  const { sections } = compare(resultsOf(episodesOf([1, 2])), resultsOf(episodesOf([3, 5])));
  assert.deepEqual(sections.map(({ table }) => table.rows.map((row) => row[2])), [["score"], ["done"]]);
});
