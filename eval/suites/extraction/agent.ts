import type { Rng } from "../../../intents/random.ts";
import { binomialCdf } from "../../statistics.ts";
import type { Chooser, Competence } from "./extract.ts";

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
