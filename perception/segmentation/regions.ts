/** The pixels of one region of an image, each counted row by row. */
export type Region = number[];

export const neighbourSteps = (width: number): readonly number[] => [1, width, -1, -width];

/** The 4-connected components of equal values other than 0, among some pixels. The image's border must be 0. */
export function componentsOf(values: Uint8Array, pixels: Iterable<number>, width: number): Region[] {
  const left = values.slice(), steps = neighbourSteps(width), components: Region[] = [];
  for (const start of pixels) {
    const value = left[start];
    if (!value) continue;
    const component = [start];
    left[start] = 0;
    for (let k = 0; k < component.length; k++) {
      for (let side = 0; side < 4; side++) {
        const next = component[k]! + steps[side]!;
        if (left[next] === value) left[next] = 0, component.push(next);
      }
    }
    components.push(component);
  }
  return components;
}

/** An image in which each region's pixels hold its index plus 1. */
export function labelsOf(regions: readonly Region[], length: number): Int32Array {
  const labels = new Int32Array(length);
  regions.forEach((region, index) => region.forEach((pixel) => labels[pixel] = index + 1));
  return labels;
}

/** Grows all regions at the same pace into pixels that none has, wherever `mayEnter` lets them. */
export function grow(
  regions: readonly Region[],
  labels: Int32Array,
  width: number,
  mayEnter: (from: number, to: number) => boolean,
): void {
  const steps = neighbourSteps(width), queue: number[] = [];
  for (const region of regions) {
    for (const pixel of region) {
      if (!(labels[pixel - 1] && labels[pixel + 1] && labels[pixel - width] && labels[pixel + width])) {
        queue.push(pixel);
      }
    }
  }
  for (let k = 0; k < queue.length; k++) {
    const from = queue[k]!, label = labels[from]!;
    for (let side = 0; side < 4; side++) {
      const to = from + steps[side]!;
      if (labels[to] || !mayEnter(from, to)) continue;
      labels[to] = label;
      regions[label - 1]!.push(to);
      queue.push(to);
    }
  }
}

/** Merges the pair of items that has the highest affinity, again and again, while any pair's is above 0. */
export function agglomerate<T>(items: readonly T[], affinity: (a: T, b: T) => number, merge: (a: T, b: T) => T): T[] {
  const left = new Set<T>();
  let pairs: { a: T; b: T; score: number }[] = [];
  const admit = (b: T) => {
    for (const a of left) {
      const score = affinity(a, b);
      if (score > 0) pairs.push({ a, b, score });
    }
    left.add(b);
  };
  items.forEach(admit);
  while (pairs.length > 0) {
    const { a, b } = pairs.reduce((best, pair) => pair.score > best.score ? pair : best);
    left.delete(a), left.delete(b);
    pairs = pairs.filter((pair) => left.has(pair.a) && left.has(pair.b));
    admit(merge(a, b));
  }
  return [...left];
}
