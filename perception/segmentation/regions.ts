/** The pixels of one region of an image, each counted row by row. */
export type Region = number[];

export const neighbourSteps = (width: number): readonly number[] => [1, width, -1, -width];

/** The 4-connected components of equal values other than 0, among some pixels. The image's border must be 0. */
export function componentsOf(values: Uint8Array, pixels: Region, width: number): Region[] {
  const left = values.slice(), steps = neighbourSteps(width), components: Region[] = [];
  pixels.forEach((start) => left[start] !== 0 && components.push(takeComponent(left, start, steps)));
  return components;
}

function takeComponent(left: Uint8Array, start: number, steps: readonly number[]): Region {
  const component = [start], value = left[start];
  left[start] = 0;
  for (let k = 0; k < component.length; k++) {
    for (let side = 0; side < 4; side++) {
      const next = component[k]! + steps[side]!;
      if (left[next] === value) left[next] = 0, component.push(next);
    }
  }
  return component;
}

export function pixelsOf(mask: Uint8Array | Uint16Array): Region {
  const pixels: Region = [];
  for (let pixel = 0; pixel < mask.length; pixel++) if (mask[pixel] !== 0) pixels.push(pixel);
  return pixels;
}

function paint<Image extends Uint8Array | Int32Array>(image: Image, region: Region, value: number): Image {
  for (let k = 0; k < region.length; k++) image[region[k]!] = value;
  return image;
}

export const maskOf = (region: Region, length: number): Uint8Array => paint(new Uint8Array(length), region, 1);

/** The number of pixels' sides along a region's outline. */
export function perimeterOf(region: Region, length: number, width: number): number {
  const mask = maskOf(region, length);
  return region.reduce((sum, p) => sum + 4 - mask[p - 1]! - mask[p + 1]! - mask[p - width]! - mask[p + width]!, 0);
}

/** An image in which each region's pixels hold its index plus 1. */
export function labelsOf(regions: readonly Region[], length: number): Int32Array {
  return regions.reduce((labels, region, index) => paint(labels, region, index + 1), new Int32Array(length));
}

type Passage = (from: number, to: number) => boolean;

/** Grows all regions at the same pace into pixels that have no label: as far as one passage lets them, then the next. */
export function grow(regions: readonly Region[], labels: Int32Array, width: number, ...passages: Passage[]): void {
  const queue: number[] = [];
  for (const region of regions) addOutline(queue, region, labels, width);
  for (const mayEnter of passages) flood(queue, regions, labels, neighbourSteps(width), mayEnter);
}

function addOutline(outline: number[], region: Region, labels: Int32Array, width: number): void {
  for (let k = 0; k < region.length; k++) {
    const pixel = region[k]!;
    if (!(labels[pixel - 1] && labels[pixel + 1] && labels[pixel - width] && labels[pixel + width])) {
      outline.push(pixel);
    }
  }
}

function flood(
  queue: number[],
  regions: readonly Region[],
  labels: Int32Array,
  steps: readonly number[],
  mayEnter: Passage,
): void {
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
