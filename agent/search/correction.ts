import type { Rng } from "../../intents/random.ts";

/**
 * The paper's adaptive schedule (Theorem 2): the chance ε, drawn once a trial, that each of its `length` steps looks
 * beyond what is believed to be afforded. It is uniform over 0, 1/(2L+2), ..., 1.
 */
export function adaptiveEpsilon(length: number, rng: Rng): number {
  return Math.floor(rng() * (2 * length + 3)) / (2 * length + 2);
}
