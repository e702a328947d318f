import assert from "node:assert/strict";
import { choose, seeded } from "../../intents/random.ts";
import { search } from "./mcts.ts";

/** Reach 10 from 0 by adding 1, 3 or 4, at a cost of one a move. The fewest moves are three. */
const COUNTING = {
  options: (n) => [1, 3, 4].filter((step) => n + step <= 10),
  step: (n, step) => ({ next: n + step, reward: -1, done: n + step === 10 }),
  rollout: (n, rng) => choose(rng, COUNTING.options(n)),
};

const settings = (more = {}) => ({
  simulations: 60,
  depth: 10,
  exploration: 1,
  rng: seeded(1),
  signal: new AbortController().signal,
  ...more,
});

Deno.test("search finds the shortest way, and the same tree for the same seed", async () => {
  const result = await search(COUNTING, 0, settings());
  assert.deepEqual(result.best.moves.map(({ option }) => option).sort(), [3, 3, 4]);
  assert.deepEqual(await search(COUNTING, 0, settings()), result);
});

Deno.test("each simulation expands one untried option before any is revisited", async () => {
  const { root, simulations } = await search(COUNTING, 0, settings({ simulations: 3 }));
  assert.deepEqual(root.children.map(({ option, visits }) => [option, visits]).sort(), [[1, 1], [3, 1], [4, 1]]);
  assert.equal(root.total, simulations.reduce((sum, { total }) => sum + total, 0));
});

Deno.test("the expanded step counts toward the depth", async () => {
  const { simulations, best } = await search(COUNTING, 0, settings({ depth: 2 }));
  assert.equal(Math.max(...simulations.map(({ moves }) => moves.length)), 2);
  assert.equal(best, undefined);
});

Deno.test("with a heuristic, the tree keeps each rollout whole and knows its best return", async () => {
  const problem = { ...COUNTING, heuristic: (step) => step / 4 },
    depthOf = (node) => Math.max(-1, ...node.children.map(depthOf)) + 1;
  const once = await search(problem, 0, settings({ simulations: 1 }));
  assert.equal(depthOf(once.root), once.simulations[0].moves.length);
  const { root, best } = await search(problem, 0, settings());
  assert.deepEqual([best.total, root.best], [-3, -3]);
});

Deno.test("a bound ends search early, with no worse a plan", async () => {
  const { best, simulations } = await search({ ...COUNTING, bound: (n) => -Math.ceil((10 - n) / 4) }, 0, settings());
  assert.equal(best.total, -3);
  assert.ok(simulations.length < 60);
});

Deno.test("a timer can abort a search that never awaits anything itself", async () => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(new Error("enough")), 0);
  await assert.rejects(search(COUNTING, 0, settings({ simulations: Infinity, signal: controller.signal })), /enough/);
});

Deno.test("search ends as soon as its budget is spent, which may be sooner once it has found a way", async () => {
  let tried = 0;
  const counted = { ...COUNTING, step: (n, step) => (tried++, COUNTING.step(n, step)) };
  assert.equal((await search(counted, 0, settings({ isSpent: () => tried >= 2 }))).best, undefined);
  assert.equal(tried, 2);
  assert.equal((await search(COUNTING, 0, settings({ isSpent: Boolean }))).simulations.length, 1);
});

/** One choice between options whose rewards are fixed. */
const bandit = (rewards) => ({
  options: () => [...rewards.keys()],
  step: (_, arm) => ({ next: arm, reward: rewards[arm], done: true }),
  rollout: () => undefined,
});

async function visitsOf(rewards, more) {
  const { root } = await search(bandit(rewards), "start", settings(more));
  return root.children.toSorted((a, b) => a.option - b.option).map(({ visits }) => visits);
}

Deno.test("selection follows UCB1: a worse option is tried until its bonus no longer makes up the difference", async () => {
  assert.deepEqual(await visitsOf([0, 1, 0.5], { simulations: 50, exploration: 0 }), [1, 48, 1]);
  // The worse of two is chosen while sqrt(ln N / n) exceeds 1 + sqrt(ln N / (N - n)). With N = 999, that ends at n = 6.
  assert.deepEqual(await visitsOf([0, 1], { simulations: 1000 }), [6, 994]);
  assert.deepEqual(await visitsOf([1, 1, 1], { simulations: 30 }), [10, 10, 10]);
});
