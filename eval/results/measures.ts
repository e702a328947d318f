import { type Estimate, groupsBy, mean, type Range, share } from "../../telemetry/statistics.ts";
import type { Episode } from "../suite.ts";

/** The episodes behind one row of a table. */
export type EpisodeGroup = readonly [Episode, ...Episode[]];

/** Episodes that belong in one row: those of one method and the same factors. */
export const rowsOf = (episodes: readonly Episode[]): EpisodeGroup[] =>
  groupsBy(episodes, ({ method, factors }) => [method, factors]);

/** The keys that any of some records has, in order of first appearance. */
export const keysOf = (records: readonly object[]): string[] => [...new Set(records.flatMap(Object.keys))];

export const isDone = ({ status }: Episode): boolean => status === "done" || status === "answered";

/** An episode's figures by name: those that all have, and its suite's metrics. */
export function measuresOf(episode: Episode): Readonly<Record<string, number | undefined>> {
  const { steps, llmCalls, planningMs, metrics } = episode;
  return { done: Number(isDone(episode)), steps, llmCalls, planningMs, ...metrics };
}

export const valuesOf = (episodes: readonly Episode[], measure: string): number[] =>
  episodes.flatMap((episode) => measuresOf(episode)[measure] ?? []);

// What follows are columns, for `tabulate`.

export type Estimator = (episodes: readonly Episode[]) => Estimate | undefined;

export const methodOf = ([first]: EpisodeGroup): string => first.method;

export const factorOf = (factor: string) => ([first]: EpisodeGroup): string | number | undefined =>
  first.factors[factor];

export const doneOf: Estimator = (episodes) => share(episodes, isDone);

export const meanOf = (measure: string, range?: Range): Estimator => (episodes) =>
  mean(valuesOf(episodes, measure), range);

/** The mean of a measure that is never negative. */
export const amountOf = (measure: string): Estimator => meanOf(measure, { least: 0 });
