import quickselect from "quickselect";

let scratch = new Float32Array(0);

/** The value that a fraction of the values lie below. It is NaN if there are none, and NaN ranks last. */
export function percentile(values: ArrayLike<number>, fraction: number): number {
  if (scratch.length < values.length) scratch = new Float32Array(2 * values.length);
  let count = 0;
  for (let k = 0; k < values.length; k++) if (!Number.isNaN(values[k])) scratch[count++] = values[k]!;
  const rank = Math.round(fraction * (values.length - 1));
  if (!(rank >= 0 && rank < count)) return NaN;
  // Its types ask for an array, but it only indexes.
  quickselect(scratch as unknown as number[], rank, 0, count - 1);
  return scratch[rank]!;
}

export const median = (values: ArrayLike<number>): number => percentile(values, 0.5);

/** The standard deviation of residuals about zero, from their median size, so that outliers do not count. */
export const robustDeviation = (residuals: readonly number[]): number => 1.4826 * median(residuals.map(Math.abs));

/** The share of the items that pass a test. It is 0 if there are none. */
export function shareOf<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let count = 0;
  for (let k = 0; k < items.length; k++) if (passes(items[k]!)) count++;
  return count / (items.length || 1);
}

/** The items that pass the first of those tests that most of them pass. */
export function largestGroupOf<T>(items: readonly T[], tests: readonly ((item: T) => boolean)[]): T[] {
  const shares = tests.map((test) => shareOf(items, test)), best = tests[shares.indexOf(Math.max(...shares))];
  return best ? items.filter(best) : [];
}

/** At most `most` of the items, evenly spread. */
export function thinned<T>(items: readonly T[], most: number): readonly T[] {
  if (items.length <= most) return items;
  const some: T[] = [];
  for (let k = 0; k < most; k++) some.push(items[Math.floor(k * items.length / most)]!);
  return some;
}

export function meanOf<T>(items: readonly T[], valueOf: (item: T) => number): number {
  let sum = 0;
  for (let k = 0; k < items.length; k++) sum += valueOf(items[k]!);
  return sum / items.length;
}
