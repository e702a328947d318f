import assert from "node:assert/strict";
import { seeded } from "../../../intents/random.ts";
import { search } from "../../search/mcts.ts";
import { PALETTE } from "./blocks.ts";
import { affordancesOf, PAPER_SEARCH, paperProblem, ranked, transition } from "./problem.ts";

const { signal } = new AbortController();
const colours = ["red", "blue", "green"];
const at = (...xs) => xs.map((x, i) => ({ colour: colours[i], x, y: 0, level: 0 }));
const TASK = { extent: { width: 30, height: 30 }, colours, nameable: PALETTE, reward: "goal" };
const START = at(0, 15, 30);

Deno.test("the goal earns 10, and other steps nothing or the fall in the number of groups", () => {
  const rewards = (reward) =>
    [[START, at(0, 10, 20)], [START, at(0, 10, 30)], [at(0, 10, 30), START]]
      .map(([from, next]) => transition({ ...TASK, reward }, from, next).reward);
  assert.deepEqual(rewards("goal"), [10, 0, 0]);
  assert.deepEqual(rewards("groups"), [10, 1, -1]);
});

Deno.test("a search that never sees the goal makes the paper's 40 calls, and partial one list a state more", async () => {
  for (const [method, expected] of [["full", [40, 0]], ["oracle", [40, 0]], ["partial", [40, 37]]]) {
    const calls = [0, 0];
    const models = {
      nextState: () => void calls[0]++,
      list: () => (calls[1]++, [1, 2, 3, 4].map((y) => ({ colour: "red", x: 0, y }))),
    };
    const problem = paperProblem(TASK, affordancesOf(method, TASK, { models, m: 4, signal }), { models, signal });
    await search(problem, START, { ...PAPER_SEARCH, rng: seeded(0), signal });
    assert.deepEqual(calls, expected);
  }
});

Deno.test("partial keeps what is listed, afforded or not, unless it repeats or is no option at all", async () => {
  const listed = [["red", 14, 3], ["red", 14, 3], ["pink", 1, 1], ["mauve", 1, 1], ["red", 31, 0]]
    .map(([colour, x, y]) => ({ colour, x, y }));
  const options = (nameable) =>
    affordancesOf("partial", { ...TASK, nameable }, { models: { list: () => listed } })(START);
  assert.deepEqual(await options(PALETTE), [listed[0], listed[2]]);
  assert.deepEqual(await options(colours), [listed[0]]);
});

Deno.test("root options rank by mean return, and then by the earliest goal", () => {
  const child = (option, total) => ({ option, total, visits: 1 });
  const simulation = (option, length) => ({ reached: true, moves: Array(length).fill({ option }) });
  const result = {
    root: { children: [child("none", 0), child("late", 10), child("soon", 10), child("rich", 11)] },
    simulations: [simulation("late", 7), simulation("soon", 2), simulation("rich", 9)],
  };
  for (const seed of [0, 1, 2]) assert.deepEqual(ranked(result, seeded(seed)), ["rich", "soon", "late", "none"]);
});
