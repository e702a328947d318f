import { z } from "zod";
import { after, isAfforded, supportOf, uncovered } from "../../agent/methods/paper/blocks.ts";
import type { BlockPlacement, Blocks } from "../../agent/methods/paper/blocks.ts";
import { GOAL_REWARD, PAPER_SEARCH, ranked } from "../../agent/methods/paper/problem.ts";
import { type Problem, search } from "../../agent/search/mcts.ts";
import { choose, type Rng, seeded } from "../../intents/random.ts";
import { tabulate } from "../../telemetry/pages/sections.ts";
import { share } from "../../telemetry/statistics.ts";
import { amountOf, doneOf, type Estimator, factorOf, isDone, rowsOf } from "../results/measures.ts";
import { combinations, defineSuite, listOf } from "../suite.ts";
import { REAL_STEPS } from "./paper/settings.ts";
import { drawMove } from "./paper/simulated.ts";
import { drawPlace, squareFor, startOf } from "./paper/start.ts";

const BLOCKS = 3;
const SQUARE = squareFor(BLOCKS);

/** Each block is on the one before it. */
const isTower = (blocks: Blocks): boolean =>
  blocks.every(({ x, y, level }, i) => level === i && x === blocks[0]!.x && y === blocks[0]!.y);

/** One move for each way of meeting an intent: every uncovered block onto each other one, and to a free place. */
function trueOptions(blocks: Blocks, rng: Rng): BlockPlacement[] {
  const tops = uncovered(blocks);
  const toFreePlace = (colour: string): BlockPlacement => {
    const move = { colour, ...drawPlace(SQUARE, rng) };
    return isAfforded(blocks, move) && !supportOf(blocks, move) ? move : toFreePlace(colour);
  };
  return tops.flatMap(({ colour }) => [
    ...tops.filter((other) => other.colour !== colour).map(({ x, y }) => ({ colour, x, y })),
    toFreePlace(colour),
  ]);
}

/** Stacking with a perfect world model. Each true option is kept with the chance `accuracy`, or else made a wrong one. */
export function stacking(accuracy: number, rng: Rng): Problem<Blocks, BlockPlacement> {
  const corrupted = (blocks: Blocks, move: BlockPlacement) =>
    rng() < accuracy ? move : drawMove(blocks, SQUARE, false, rng)!;
  return {
    options: (blocks) => trueOptions(blocks, rng).map((move) => corrupted(blocks, move)),
    rollout: (blocks) => corrupted(blocks, choose(rng, trueOptions(blocks, rng))!),
    step(blocks, move) {
      const next = after(blocks, move), done = isTower(next);
      return { next, reward: done ? GOAL_REWARD : 0, done };
    },
  };
}

export default defineSuite({
  name: "affordance-accuracy",
  summary:
    "The paper's Figure 3: stack three blocks with a perfect world model, and affordances that are partly wrong.",
  settings: z.strictObject({
    accuracies: listOf(z.number().min(0).max(1)).default([0, 0.1, 0.25, 0.5, 0.75, 1]),
    simulations: listOf(z.int().min(1).max(10_000)).default([PAPER_SEARCH.simulations, 16]),
    depth: z.int().min(1).max(100).default(PAPER_SEARCH.depth),
  }),
  seeds: 200,

  cases: ({ settings }) =>
    combinations({ simulations: settings.simulations, accuracy: settings.accuracies }).map((factors) => ({
      name: `accuracy ${factors.accuracy}, ${factors.simulations} simulations`,
      method: "corrupted oracle",
      factors,
    })),

  async run({ factors: { simulations, accuracy } }, { seed, settings: { depth }, signal }) {
    const rng = seeded(seed, "search"), problem = stacking(accuracy, seeded(seed, "affordances"));
    const started = performance.now();
    let blocks = startOf(BLOCKS, seed), steps = 0, goalFound;
    for (; steps < REAL_STEPS && !isTower(blocks); steps++) {
      const result = await search(problem, blocks, { ...PAPER_SEARCH, simulations, depth, rng, signal });
      goalFound ??= Number(result.best !== undefined);
      blocks = after(blocks, ranked(result, rng)[0]!);
    }
    const planningMs = performance.now() - started;
    return { status: isTower(blocks) ? "done" : "failed", steps, llmCalls: 0, planningMs, metrics: { goalFound } };
  },

  report(episodes) {
    const groups = rowsOf(episodes);
    const goalFound: Estimator = (group) => share(group, ({ metrics }) => metrics.goalFound === 1);
    const chartOf = (title: string, shareOf: Estimator) => ({
      kind: "lines" as const,
      title,
      x: { title: "affordance accuracy" },
      y: { title: "share of episodes", domain: [0, 1] as const },
      points: groups.map((group) => {
        const { accuracy, simulations } = group[0].factors;
        return { x: Number(accuracy), y: shareOf(group), series: `${simulations} simulations` };
      }),
    });
    return [{
      title: "Figure 3: success against affordance accuracy",
      note: "The true rules are the world model and carry out the real steps; no LLM and no physics take part. " +
        "The paper's figure shows success rising with accuracy, and its text gives no values.",
      charts: [
        chartOf(`Stacked within ${REAL_STEPS} steps`, doneOf),
        chartOf("Goal found by the first search", goalFound),
      ],
      table: tabulate(groups, {
        "Simulations": factorOf("simulations"),
        "Accuracy": factorOf("accuracy"),
        "Done": doneOf,
        "Goal found": goalFound,
        "Steps to completion": (group) => amountOf("steps")(group.filter(isDone)),
      }),
    }];
  },
});
