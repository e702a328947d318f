import { labelsOf, type Region } from "./regions.ts";

/** Where two regions meet: the number of pairs of neighbouring pixels, and the sum of some measure over them. */
export interface Border {
  length: number;
  sum: number;
}

export interface Node {
  pixels: Region;
  readonly borders: Map<Node, Border>;
}

/** The region adjacency graph. */
export function adjacencyOf(
  regions: readonly Region[],
  { width, height }: { readonly width: number; readonly height: number },
  measure: (a: number, b: number) => number,
): Node[] {
  const labels = labelsOf(regions, width * height);
  const nodes = regions.map((pixels): Node => ({ pixels, borders: new Map() }));
  for (const node of nodes) {
    for (const step of [1, width]) {
      for (const pixel of facing(node.pixels, labels, step)) {
        extend(node, nodes[labels[pixel + step]! - 1]!, 1, measure(pixel, pixel + step));
      }
    }
  }
  return nodes;
}

/** The pixels of a region from which one step leads into another. */
function facing(region: Region, labels: Int32Array, step: number): Region {
  const found: Region = [], own = labels[region[0]!];
  for (let k = 0; k < region.length; k++) {
    const next = labels[region[k]! + step];
    if (next !== own && next !== 0) found.push(region[k]!);
  }
  return found;
}

function extend(a: Node, b: Node, length: number, sum: number): void {
  const border = a.borders.get(b) ?? { length: 0, sum: 0 };
  if (border.length === 0) a.borders.set(b, border), b.borders.set(a, border);
  border.length += length, border.sum += sum;
}

/**
 * Merges neighbours whose affinity is above 0, the surest first. Borders are pooled as regions merge, so a pair is
 * judged by the whole of its border.
 */
export function mergeNeighbours(
  nodes: readonly Node[],
  affinity: (border: Border, a: Node, b: Node) => number,
): Region[] {
  const left = new Set(nodes);
  for (const bar of [0.35, 0.15, 0]) {
    for (let count = Infinity; left.size < count;) {
      count = left.size;
      for (const node of left) {
        let best: Node | undefined, highest = bar;
        for (const [other, border] of node.borders) {
          const score = affinity(border, node, other);
          if (score > highest) [best, highest] = [other, score];
        }
        if (!best) continue;
        const [small, large] = node.pixels.length < best.pixels.length ? [node, best] : [best, node];
        small.pixels.forEach((pixel) => large.pixels.push(pixel));
        for (const [other, { length, sum }] of small.borders) {
          other.borders.delete(small);
          if (other !== large) extend(large, other, length, sum);
        }
        left.delete(small);
      }
    }
  }
  return [...left].map(({ pixels }) => pixels);
}
