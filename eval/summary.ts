import type { Section } from "./sections.ts";
import { groupsBy, mean, share } from "./statistics.ts";
import type { Episode } from "./suite.ts";

/** The keys that any of some records has, in order of first appearance. */
export const keysOf = (records: readonly object[]): string[] => [...new Set(records.flatMap(Object.keys))];

/** Episodes that belong in one row: those of one method and the same factors. */
export const rowsOf = (episodes: readonly Episode[]): [Episode, ...Episode[]][] =>
  groupsBy(episodes, ({ method, factors }) => [method, factors]);

export const isDone = ({ status }: Episode): boolean => status === "done" || status === "answered";

export const valuesOf = (episodes: readonly Episode[], metric: string): (number | undefined)[] =>
  episodes.map(({ metrics }) => metrics[metric]);

/** The report of a suite that has none of its own: the mean of everything. */
export function summarise(episodes: readonly Episode[]): Section[] {
  const factors = keysOf(episodes.map(({ factors }) => factors));
  const metrics = keysOf(episodes.map(({ metrics }) => metrics));
  const groups = rowsOf(episodes);
  const rows = groups.map((group) => [
    ...factors.map((factor) => group[0].factors[factor]),
    group[0].method,
    group.length,
    share(group, isDone),
    ...(["steps", "llmCalls", "planningMs"] as const).map((key) =>
      mean(group.map((episode) => episode[key]), { least: 0 })
    ),
    ...metrics.map((metric) => mean(valuesOf(group, metric))),
  ]);
  const points = groups.map((group) => ({
    x: Object.values(group[0].factors).join(", "),
    y: share(group, isDone),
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
