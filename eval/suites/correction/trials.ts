import { type Rng, shuffled } from "../../../intents/random.ts";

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
export const bestEpsilon = ({ length, missing }: TheoremSetting): number => missing / length;

/** The most trials that the adaptive model may need on average. */
export function trialsBound(setting: TheoremSetting): number {
  return Math.E * (2 * setting.length + 3) / successChance(setting, bestEpsilon(setting));
}
