import type { Rng } from "../../../intents/random.ts";
import { binomialCdf } from "../../../telemetry/statistics.ts";

/**
 * A deterministic (n, ζ, δ)-optimal agent that knows a transition probability, and is as misleading as that allows: it
 * leans one way wherever the regret stays below ζ, and in each task takes the worse branch with the chance δ.
 */
export function agentFor(probability: number, { n, zeta, delta }: Competence, rng: Rng): Chooser {
  const leansToAtMost = rng() < 0.5;
  const lapses = Array.from({ length: n + 1 }, () => rng() < delta);
  return (k, tries) => {
    const advantage = 2 * binomialCdf(k, tries, probability) - 1;
    if (lapses[k]) return advantage >= 0 ? "more than" : "at most";
    return (Math.abs(advantage) < zeta ? leansToAtMost : advantage >= 0) ? "at most" : "more than";
  };
}

/**
 * An agent's first choice in the either-or task of Appendix B.1: whether, in `n` tries of an option, to go for at most
 * `k` that end in a given state or for more than `k`. This is all that extraction sees of it.
 */
export type Chooser = (k: number, n: number) => "at most" | "more than";

/** The transition probability that an agent's choices imply. */
export function extract(choose: Chooser, n: number): number {
  return fitStep(Array.from({ length: n + 1 }, (_, k) => choose(k, n) === "at most")) / n;
}

/** The place at which a step from false to true disagrees with the fewest values. Of equally good ones, the first. */
export function fitStep(values: readonly boolean[]): number {
  let best = 0, fewest = 0, errors = 0;
  // Moving the step past a true value adds an error, and past a false one removes one.
  for (let place = 1; place < values.length; place++) {
    errors += values[place - 1] ? 1 : -1;
    if (errors < fewest) [best, fewest] = [place, errors];
  }
  return best;
}

export interface Competence {
  readonly n: number;
  /** The regret that the agent may have. */
  readonly zeta: number;
  /** The chance that it has more. Below 1/2. */
  readonly delta: number;
}

/** The chance with which an error may reach {@linkcode errorBound}. */
export const RISK = 0.05;

/** Theorem 1's φ + ε, for the ε at which its right-hand side is {@linkcode RISK}. */
export function errorBound({ n, zeta, delta }: Competence): number {
  const phi = Math.sqrt((1 + zeta) / (n * (1 - zeta))) / 2, rho = 2 * Math.sqrt(delta * (1 - delta));
  return phi + Math.log(RISK * (1 - rho)) / (n * Math.log(rho));
}
