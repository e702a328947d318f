import { adjacencyOf, mergeNeighbours } from "./adjacency.ts";
import { isSmooth, stepLimit } from "./edges.ts";
import { areTwoDiscs } from "./footprint.ts";
import { componentsOf, grow, labelsOf, maskOf, pixelsOf, type Region } from "./regions.ts";
import { areaOf, type Surface } from "./surface.ts";
import { basinsOf } from "./watershed.ts";

/** The least area that a part grows from, in square metres, and in pixels. */
const LEAST_SEED = 0.5e-4, FEWEST_PIXELS = 12;
/** Two regions are one part if more than this share of their border is smooth. */
const SMOOTH_SHARE = 0.5;

/**
 * Cuts the pixels of a mask into locally convex parts. An edge often has gaps, so the smooth surface is also cut at its
 * necks, and such a cut stays only where it completes an edge.
 */
export function convexParts(surface: Surface, mask: Uint8Array): Region[] {
  const { depth, intrinsics } = surface, { width } = intrinsics, pixels = pixelsOf(mask);
  const smoothPixels = pixels.filter((pixel) => isSmooth(surface, pixel)), smooth = maskOf(smoothPixels, depth.length);
  const isSeed = (region: Region) => region.length >= FEWEST_PIXELS && areaOf(surface, region) > LEAST_SEED;
  const seeds = basinsOf(smoothPixels, depth.length, width).filter(isSeed), labels = labelsOf(seeds, depth.length);

  // An edge's pixels go first to the side that they continue best.
  const within = (slack: number) => (from: number, to: number) =>
    mask[to] === 1 && Math.abs(depth[to]! - depth[from]!) < slack * stepLimit(surface, depth[from]!);
  grow(seeds, labels, width, within(0.5), within(1), within(3));

  // What is left is too thin to have a smooth middle, like the rim of a bowl from above.
  const left = pixels.filter((pixel) => labels[pixel] === 0);
  const slivers = componentsOf(maskOf(left, depth.length), left, width);
  const graph = adjacencyOf([...seeds, ...slivers.filter(isSeed)], intrinsics, (a, b) => smooth[a]! & smooth[b]!);
  return mergeNeighbours(graph, ({ length, sum }, a, b) => {
    const excess = sum / length - SMOOTH_SHARE;
    return excess > 0 && areTwoDiscs(surface, a.pixels, b.pixels) ? 0 : excess;
  });
}
