/** The value that a fraction of the values lie below. It is NaN if there are none. */
export function percentile(values: ArrayLike<number>, fraction: number): number {
  return new Float32Array(values).sort()[Math.round(fraction * (values.length - 1))] ?? NaN;
}

export const median = (values: ArrayLike<number>): number => percentile(values, 0.5);

/** The standard deviation of residuals about zero, from their median size, so that outliers do not count. */
export const robustDeviation = (residuals: readonly number[]): number => 1.4826 * median(residuals.map(Math.abs));

/** The share of the items that pass a test. It is 0 if there are none. */
export function shareOf<T>(items: readonly T[], passes: (item: T) => boolean): number {
  return items.reduce((count, item) => count + Number(passes(item)), 0) / (items.length || 1);
}

/** At most `most` of the items, evenly spread. */
export function thinned<T>(items: readonly T[], most: number): readonly T[] {
  if (items.length <= most) return items;
  const some: T[] = [];
  for (let k = 0; k < most; k++) some.push(items[Math.floor(k * items.length / most)]!);
  return some;
}

export function meanOf<T>(items: readonly T[], valueOf: (item: T) => number): number {
  return items.reduce((sum, item) => sum + valueOf(item), 0) / items.length;
}
