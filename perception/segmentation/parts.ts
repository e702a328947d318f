import { adjacencyOf, mergeNeighbours } from "./adjacency.ts";
import { isSmooth, stepLimit } from "./edges.ts";
import { componentsOf, grow, labelsOf, type Region } from "./regions.ts";
import { percentile, thinned } from "./statistics.ts";
import { areaOf, type Surface } from "./surface.ts";
import { basinsOf } from "./watershed.ts";

/** Nothing lower than this is told from the table, in metres. */
const LEAST_HEIGHT = 0.004;
/** A part whose top is lower than this is no object. */
const LEAST_TOP = 0.0085;
/** The least height and area of a sheet. */
const SHEET = { height: 0.0025, area: 6e-4 };
/** The least area of smooth surface that a part grows from, in square metres. */
const LEAST_SEED = 0.5e-4;
/** Two regions are one part if more than this share of their border is smooth. */
const SMOOTH_SHARE = 0.5;
/** The same, at a scale so many times larger. */
const COARSE = 2.5, COARSE_SHARE = 0.5;

/**
 * Cuts what stands above the table into locally convex parts. An edge often has gaps, so the smooth surface is also
 * cut at its necks, and such a cut stays only where it completes an edge.
 */
export function convexParts(surface: Surface): Region[] {
  const { depth, heights, noise, table, intrinsics } = surface, { width } = intrinsics;
  const raised = new Uint8Array(depth.length), pixels: number[] = [];
  for (let pixel = 0; pixel < depth.length; pixel++) {
    if (heights[pixel]! > LEAST_HEIGHT + 3 * noise * depth[pixel]! * table.offset) {
      raised[pixel] = 1, pixels.push(pixel);
    }
  }
  const smooth = new Uint8Array(depth.length);
  for (const pixel of pixels) smooth[pixel] = Number(isSmooth(surface, pixel));
  const seeds = basinsOf(smooth, pixels.filter((pixel) => smooth[pixel]), width)
    .filter((seed) => areaOf(surface, seed) > LEAST_SEED);
  const labels = labelsOf(seeds, depth.length);
  for (const slack of [0.5, 1, 3]) {
    const mayEnter = (from: number, to: number) =>
      raised[to] === 1 && Math.abs(depth[to]! - depth[from]!) < slack * stepLimit(surface, depth[from]!);
    grow(seeds, labels, width, mayEnter);
  }
  // What is left is too thin to have a smooth middle, like the rim of a bowl from above.
  for (const pixel of pixels) if (labels[pixel]) raised[pixel] = 0;
  seeds.push(...componentsOf(raised, pixels, width).filter((sliver) => areaOf(surface, sliver) > LEAST_SEED));
  const graph = adjacencyOf(seeds, intrinsics, (a, b) => smooth[a]! & smooth[b]!);
  const patches = mergeNeighbours(graph, ({ length, sum }) => sum / length - SMOOTH_SHARE);
  const coarse = adjacencyOf(
    patches,
    intrinsics,
    (a, b) => Number(isSmooth(surface, a, COARSE) && isSmooth(surface, b, COARSE)),
  );
  return mergeNeighbours(coarse, ({ length, sum }) => sum / length - COARSE_SHARE)
    .filter((part) => percentile(thinned(part, 200).map((pixel) => heights[pixel]!), 0.9) > LEAST_TOP);
}

/** Wide regions outside the parts that are only just above the table: containers' floors, mats, or flaws in the depth. */
export function sheetsOf(surface: Surface, parts: readonly Region[]): Region[] {
  const { heights, intrinsics: { width } } = surface, low = new Uint8Array(heights.length);
  for (let pixel = 0; pixel < heights.length; pixel++) {
    if (heights[pixel]! > SHEET.height && heights[pixel]! < LEAST_TOP) low[pixel] = 1;
  }
  for (const part of parts) for (const pixel of part) low[pixel] = 0;
  const core = new Uint8Array(heights.length), pixels: number[] = [], row = 2 * width;
  for (let pixel = row; pixel < heights.length - row; pixel++) {
    if (low[pixel] && low[pixel - 2] && low[pixel + 2] && low[pixel - row] && low[pixel + row]) {
      core[pixel] = 1, pixels.push(pixel);
    }
  }
  const sheets = componentsOf(core, pixels, width).filter((sheet) => areaOf(surface, sheet) > SHEET.area);
  const isByCore = (pixel: number) => core[pixel - 2] || core[pixel + 2] || core[pixel - row] || core[pixel + row];
  grow(sheets, labelsOf(sheets, heights.length), width, (_, to) => low[to] === 1 && isByCore(to) === 1);
  return sheets;
}
