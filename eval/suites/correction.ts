import { z } from "zod";
import { adaptiveEpsilon } from "../../agent/search/correction.ts";
import { type Rng, seeded, shuffled } from "../../intents/random.ts";
import { doneOf, isDone, meanOf, rowsOf } from "../results/measures.ts";
import { combinations, defineSuite, listOf } from "../suite.ts";

/** Theorem 2's setting. The partial model has the first `known` of the `intents`. */
export interface TheoremSetting {
  readonly intents: number;
  readonly known: number;
  /** L: a task is solved by one sequence of so many intents. */
  readonly length: number;
  /** How many of those the partial model lacks. */
  readonly missing: number;
}

/** The one sequence that solves a task. */
export function drawTask({ intents, known, length, missing }: TheoremSetting, rng: Rng): number[] {
  return shuffled(rng, Array.from({ length }, (_, i) => drawIntent(intents, known, i < missing ? 1 : 0, rng)));
}

/** The corrected model: with the chance ε, an intent from beyond the partial model. */
function drawIntent(intents: number, known: number, epsilon: number, rng: Rng): number {
  return rng() < epsilon ? known + Math.floor(rng() * (intents - known)) : Math.floor(rng() * known);
}

/** Samples sequences until one solves the task, drawing ε anew for each. Undefined if none of `most` does. */
export function countTrials(
  task: readonly number[],
  { intents, known }: TheoremSetting,
  { drawEpsilon, most, rng }: { drawEpsilon(): number; readonly most: number; readonly rng: Rng },
): number | undefined {
  for (let trial = 1; trial <= most; trial++) {
    const epsilon = drawEpsilon();
    if (task.every((needed) => drawIntent(intents, known, epsilon, rng) === needed)) return trial;
  }
}

/** The chance that one trial of the corrected model succeeds. */
export function successChance({ intents, known, length, missing }: TheoremSetting, epsilon: number): number {
  return ((1 - epsilon) / known) ** (length - missing) * (epsilon / (intents - known)) ** missing;
}

/** The ε at which {@linkcode successChance} is highest. Only one who knows the task can choose it. */
const bestEpsilon = ({ length, missing }: TheoremSetting): number => missing / length;

/** The most trials that the adaptive model may need on average. */
export function trialsBound(setting: TheoremSetting): number {
  return Math.E * (2 * setting.length + 3) / successChance(setting, bestEpsilon(setting));
}

const settingsSchema = z.strictObject({
  intents: z.int().min(2).max(10_000).default(20),
  known: z.int().min(1).default(4),
  length: z.int().min(1).max(100).default(3),
  missing: listOf(z.int().min(0)).default([0, 1, 2]),
  /** Of the method "corrected". */
  epsilon: z.number().min(0).max(1).default(0.25),
  most_trials: z.int().min(1).max(100_000_000).default(300_000),
})
  .refine(({ intents, known }) => known < intents, "known must be below intents")
  .refine(({ missing, length }) => Math.max(...missing) <= length, "missing must be at most length");

type Model = TheoremSetting & { readonly epsilon: number };

const FIXED_EPSILONS: Readonly<Record<string, (model: Model) => number>> = {
  "full": ({ intents, known }) => (intents - known) / intents,
  "partial": () => 0,
  "corrected": ({ epsilon }) => epsilon,
  "best ε": bestEpsilon,
};

function verdictOn(trials: number | undefined, bound: number | undefined): string {
  if (bound === undefined) return "";
  if (trials === undefined) return "unknown";
  return trials <= bound ? "holds" : "BROKEN";
}

export default defineSuite({
  name: "correction",
  summary: "The paper's Theorem 2: trials to success when the partial model lacks intents that a task needs.",
  settings: settingsSchema,
  seeds: 200,

  cases: ({ settings }) =>
    combinations({ missing: settings.missing, method: [...Object.keys(FIXED_EPSILONS), "adaptive"] })
      .map(({ missing, method }) => ({ name: `${missing} missing`, method, factors: { missing } })),

  run({ method, factors }, { seed, settings }) {
    const model = { ...settings, ...factors }, most = settings.most_trials, rng = seeded(seed, "trials");
    const started = performance.now();
    const task = drawTask(model, seeded(seed, "task"));
    const fixed = FIXED_EPSILONS[method]?.(model), drawEpsilon = () => fixed ?? adaptiveEpsilon(model.length, rng);
    const trials = countTrials(task, model, { drawEpsilon, most, rng });
    return {
      ...trials ? { status: "done" } : { status: "failed", reason: `none of ${most} trials succeeded` },
      steps: trials ? model.length : 0,
      llmCalls: 0,
      planningMs: performance.now() - started,
      metrics: { trials },
    };
  },

  report(episodes, { settings }) {
    const found = rowsOf(episodes).map((group) => {
      const [{ method, factors }] = group, model = { ...settings, missing: Number(factors.missing) };
      const epsilon = FIXED_EPSILONS[method]?.(model);
      return {
        method,
        missing: model.missing,
        solved: doneOf(group),
        // A mean of only those that finished would flatter the method.
        trials: group.every(isDone) ? meanOf("trials", { least: 1 })(group) : undefined,
        expected: epsilon === undefined ? undefined : 1 / successChance(model, epsilon),
        bound: epsilon === undefined ? trialsBound(model) : undefined,
      };
    });
    const rows = found.map(({ missing, method, solved, trials, expected, bound }) => {
      return [missing, method, solved, trials, expected, bound, verdictOn(trials?.value, bound)];
    });
    const points = found.flatMap(({ missing: x, method, trials, bound }) => [
      { x, y: trials, series: method },
      { x, y: bound, series: method, reference: true },
    ]);
    const { intents, known, length, epsilon, most_trials } = settings;
    return [{
      title: "Theorem 2: trials to success",
      note: `One sequence of ${length} intents solves a task. The full model has ${intents}, and the partial one ` +
        `${known}. "corrected" has ε = ${epsilon}. The bound is e(2L+3) times what the best ε needs. A mean is given ` +
        `only where every episode succeeded within ${most_trials} trials.`,
      charts: [{
        kind: "lines",
        title: "Mean trials.",
        caption: "The dashed line is the bound on the adaptive model. A model that never succeeds has no point.",
        x: { title: "needed intents that the partial model lacks" },
        y: { title: "trials", log: true },
        points,
      }],
      table: { columns: ["Missing", "Method", "Solved", "Mean trials", "Expected", "Bound", "The bound"], rows },
    }];
  },
});
