import type { Section } from "../../telemetry/pages/sections.ts";
import type { Episode } from "../suite.ts";
import { amountOf, doneOf, keysOf, meanOf, rowsOf } from "./measures.ts";

/** The report of a suite that has none of its own: the mean of everything. */
export function summarise(episodes: readonly Episode[]): Section[] {
  const factors = keysOf(episodes.map(({ factors }) => factors));
  const metrics = keysOf(episodes.map(({ metrics }) => metrics));
  const groups = rowsOf(episodes);
  const rows = groups.map((group) => [
    ...factors.map((factor) => group[0].factors[factor]),
    group[0].method,
    group.length,
    doneOf(group),
    ...["steps", "llmCalls", "planningMs"].map((measure) => amountOf(measure)(group)),
    ...metrics.map((metric) => meanOf(metric)(group)),
  ]);
  const points = groups.map((group) => ({
    x: Object.values(group[0].factors).join(", "),
    y: doneOf(group),
    series: group[0].method,
  }));
  return [{
    title: "Summary",
    charts: [{
      kind: "bars",
      title: "Done",
      x: { title: factors.join(", ") },
      y: { title: "share", domain: [0, 1] },
      points,
    }],
    table: {
      columns: [...factors, "Method", "Episodes", "Done", "Steps", "LLM calls", "Planning, ms", ...metrics],
      rows,
    },
  }];
}
