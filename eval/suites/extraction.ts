import { z } from "zod";
import { type Rng, seeded } from "../../intents/random.ts";
import { tabulate } from "../../telemetry/pages/sections.ts";
import { binomialCdf, quantile, share } from "../../telemetry/statistics.ts";
import { amountOf, type EpisodeGroup, factorOf, isDone, rowsOf, valuesOf } from "../results/measures.ts";
import { combinations, defineSuite, listOf } from "../suite.ts";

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

const tailOf = (group: EpisodeGroup) => quantile(valuesOf(group, "error"), 1 - RISK);
const boundOf = ([first]: EpisodeGroup) => first.metrics.bound ?? NaN;
const beyondOf = (group: EpisodeGroup) => share(group, (episode) => !isDone(episode));
const holds = (group: EpisodeGroup) => beyondOf(group)!.value <= RISK;
const holding = (groups: readonly EpisodeGroup[]) => `${groups.filter(holds).length} of ${groups.length}`;

export default defineSuite({
  name: "extraction",
  summary: "The paper's Theorem 1: recover a transition probability from an agent's first choices alone.",
  settings: z.strictObject({
    n: listOf(z.int().min(1).max(100_000)).default([10, 30, 100, 300, 1000]),
    zeta: listOf(z.number().min(0).lt(1)).default([0, 0.2, 0.45]),
    delta: listOf(z.number().min(0).lt(0.5)).default([0, 0.1, 0.3]),
  }),
  seeds: 200,

  cases: ({ settings: { delta, zeta, n } }) =>
    combinations({ delta, zeta, n })
      .map((factors) => ({
        name: `n ${factors.n}, ζ ${factors.zeta}, δ ${factors.delta}`,
        method: "step fit",
        factors,
      })),

  run({ factors }, { seed }) {
    const probability = seeded(seed, "probability")(), started = performance.now();
    const estimate = extract(agentFor(probability, factors, seeded(seed, "agent")), factors.n);
    const error = Math.abs(estimate - probability), bound = errorBound(factors);
    return {
      ...error < bound ? { status: "done" } : { status: "failed", reason: "the error reached the bound" },
      steps: 0,
      llmCalls: 0,
      planningMs: performance.now() - started,
      metrics: { probability, estimate, error, bound },
    };
  },

  report(episodes) {
    const groups = rowsOf(episodes), tight = groups.filter((group) => boundOf(group) < 0.1);
    const points = groups.flatMap((group) => {
      const { n, zeta, delta } = group[0].factors;
      const place = { x: Number(n), series: `ζ = ${zeta}`, panel: `δ = ${delta}` };
      return [{ ...place, y: tailOf(group) }, { ...place, y: boundOf(group), reference: true }];
    });
    return [{
      title: "Theorem 1: the error of the extracted probability",
      note: `The bound is φ + ε, with ε set so that at most ${100 * RISK} % of errors may reach it. It holds at ` +
        `${holding(groups)} points, and at ${holding(tight)} where it is under 0.1. ` +
        "Each seed draws a true probability.",
      charts: [{
        kind: "lines",
        title: "The 95th percentile of the error.",
        caption: "Dashed lines are the theorem's bounds.",
        x: { title: "n, the tries in a task", log: true },
        y: { title: "error", log: true },
        points,
      }],
      table: tabulate(groups, {
        "δ": factorOf("delta"),
        "ζ": factorOf("zeta"),
        "n": factorOf("n"),
        "Mean error": amountOf("error"),
        "95th percentile": tailOf,
        "Bound": boundOf,
        "Share that reach it": beyondOf,
        "The bound": (group) => holds(group) ? "holds" : "BROKEN",
      }),
    }];
  },
});
