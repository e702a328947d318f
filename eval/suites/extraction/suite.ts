import { z } from "zod";
import { seeded } from "../../../intents/random.ts";
import { listOf } from "../../settings.ts";
import { mean, quantile, share } from "../../statistics.ts";
import { defineSuite } from "../../suite.ts";
import { isDone, rowsOf } from "../../summary.ts";
import { agentFor } from "./agent.ts";
import { errorBound, extract, RISK } from "./extract.ts";

export default defineSuite({
  name: "extraction",
  summary: "The paper's Theorem 1: recover a transition probability from an agent's first choices alone.",
  settings: z.strictObject({
    n: listOf(z.int().min(1).max(100_000)).default([10, 30, 100, 300, 1000]),
    zeta: listOf(z.number().min(0).lt(1)).default([0, 0.2, 0.45]),
    delta: listOf(z.number().min(0).lt(0.5)).default([0, 0.1, 0.3]),
  }),
  seeds: 200,

  cases: ({ settings }) =>
    settings.delta.flatMap((delta) =>
      settings.zeta.flatMap((zeta) =>
        settings.n.map((n) => ({
          name: `n ${n}, ζ ${zeta}, δ ${delta}`,
          method: "step fit",
          factors: { delta, zeta, n },
        }))
      )
    ),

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
    const found = rowsOf(episodes).map((group) => {
      const errors = group.map(({ metrics }) => metrics.error!), beyond = share(group, (episode) => !isDone(episode))!;
      const [{ factors, metrics: { bound } }] = group;
      return { factors, bound: bound!, error: mean(errors), tail: quantile(errors, 1 - RISK), beyond };
    });
    const points = found.flatMap(({ factors: { n, zeta, delta }, tail, bound }) => {
      const place = { x: n!, series: `ζ = ${zeta}`, panel: `δ = ${delta}` };
      return [{ ...place, y: tail }, { ...place, y: bound, reference: true }];
    });
    const rows = found.map(({ factors, error, tail, bound, beyond }) => [
      ...Object.values(factors),
      ...[error, tail, bound, beyond, beyond.value <= RISK ? "holds" : "BROKEN"],
    ]);
    const tight = found.filter(({ bound }) => bound < 0.1);
    const holding = (some: typeof found) =>
      `${some.filter(({ beyond }) => beyond.value <= RISK).length} of ${some.length}`;
    return [{
      title: "Theorem 1: the error of the extracted probability",
      note: `The bound is φ + ε, with ε set so that at most ${100 * RISK} % of errors may reach it. It holds at ` +
        `${holding(found)} points, and at ${holding(tight)} where it is under 0.1. Each seed draws a true probability.`,
      charts: [{
        kind: "lines",
        title: "The 95th percentile of the error.",
        caption: "Dashed lines are the theorem's bounds.",
        x: { title: "n, the tries in a task", log: true },
        y: { title: "error", log: true },
        points,
      }],
      table: {
        columns: ["δ", "ζ", "n", "Mean error", "95th percentile", "Bound", "Share that reach it", "The bound"],
        rows,
      },
    }];
  },
});
