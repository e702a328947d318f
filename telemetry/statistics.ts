import jStat from "jstat";

/** A figure with its 95 % interval, which a single sample does not have. */
export interface Estimate {
  readonly value: number;
  readonly low?: number;
  readonly high?: number;
  /** How many samples it rests on. */
  readonly n: number;
}

const studentT: { inv(probability: number, freedom: number): number } = jStat.studentt;

/** The chance of at most `k` successes in `n` trials. */
export const binomialCdf: (k: number, n: number, probability: number) => number = jStat.binomial.cdf;

/** Fewer samples than this can all agree through chance alone, more than once in twenty times. */
export const LEAST_UNANIMOUS = 6;

const NORMAL_975 = 1.959964;

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** The values that a quantity can take. Its interval is cut to them. */
export interface Range {
  readonly least?: number;
  readonly most?: number;
}

function around(value: number, margin: number, n: number, { least = -Infinity, most = Infinity }: Range): Estimate {
  return { value, low: Math.max(least, value - margin), high: Math.min(most, value + margin), n };
}

/** The mean of the values that are defined, with Student's interval. Undefined if none is. */
export function mean(samples: readonly (number | undefined)[], range: Range = {}): Estimate | undefined {
  const values = samples.filter((value) => value !== undefined), n = values.length;
  if (n === 0) return undefined;
  const value = sum(values) / n;
  if (n === 1) return { value, n };
  const variance = sum(values.map((sample) => (sample - value) ** 2)) / (n - 1);
  const margin = studentT.inv(0.975, n - 1) * Math.sqrt(variance / n);
  return around(value, margin, n, range);
}

/**
 * One sum of counts over another, such as errors over calls. Calls within an episode are not independent, so the interval
 * comes from how the items vary (the delta method). Undefined if the second sum is 0.
 */
export function ratio<T>(
  items: readonly T[],
  top: (item: T) => number,
  bottom: (item: T) => number,
  range: Range = {},
): Estimate | undefined {
  const total = sum(items.map(bottom));
  if (total === 0) return undefined;
  const value = sum(items.map(top)) / total;
  const spread = mean(items.map((item) => (top(item) - value * bottom(item)) * items.length / total))!;
  if (spread.high === undefined) return { value, n: spread.n };
  return around(value, spread.high - spread.value, spread.n, { least: 0, ...range });
}

/** The share of trials that succeeded, with Wilson's interval. Undefined if there was none. */
export function proportion(successes: number, n: number): Estimate | undefined {
  if (n === 0) return undefined;
  const value = successes / n, pull = NORMAL_975 ** 2 / n;
  const centre = (value + pull / 2) / (1 + pull);
  const margin = Math.sqrt(pull * value * (1 - value) + pull ** 2 / 4) / (1 + pull);
  return { value, low: successes === 0 ? 0 : centre - margin, high: successes === n ? 1 : centre + margin, n };
}

/** The share of some items that pass a test. */
export function share<T>(items: readonly T[], passes: (item: T) => boolean): Estimate | undefined {
  return proportion(items.filter(passes).length, items.length);
}

/** The value below which a share of the values lie, by nearest rank. */
export function quantile(values: readonly number[], fraction: number): number | undefined {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(fraction * values.length) - 1)];
}

/** Items in groups of equal key, in order of first appearance. */
export function groupsBy<T>(items: readonly T[], keyOf: (item: T) => unknown): [T, ...T[]][] {
  return [...Map.groupBy(items, (item) => JSON.stringify(keyOf(item))).values()] as [T, ...T[]][];
}
