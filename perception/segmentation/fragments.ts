import { adjacencyOf, mergeNeighbours } from "./adjacency.ts";
import { areAlike, clash, paintOf } from "./chroma.ts";
import { isSmooth, stepLimit } from "./edges.ts";
import { areTwoDiscs } from "./footprint.ts";
import type { Region } from "./regions.ts";
import { shareOf, thinned } from "./statistics.ts";
import { areaOf, type Surface } from "./surface.ts";

/** A region that shows less than this may be a handle, a lip or a cap, and no object. In square metres. */
const FRAGMENT = 7e-4;
/** Anything that shows less than this is noise. In square metres. */
const LEAST_AREA = 2e-4;

/** Grooves and noise are overlooked at a scale so many times larger. */
const COARSE = 2.5;
/** A region that shows less than this may have been cut off by them. In square metres. */
const CHIP = 25e-4;
/** The share of a border that must be smooth at that scale, for a small region, and for two of one plain colour. */
const CHIP_SHARE = 0.25, PLAIN_SHARE = 0.5;

/** The least convexity of one textured object, and of a plain one. */
const CONVEX = 0.7, PLAIN_CONVEX = 0.6;

/** Undoes cuts that do not show at a larger scale, where size or colour suggests one object. */
export function healCracks(surface: Surface, regions: readonly Region[]): Region[] {
  const smooth = (a: number, b: number) => Number(isSmooth(surface, a, COARSE) && isSmooth(surface, b, COARSE));
  return mergeNeighbours(adjacencyOf(regions, surface.intrinsics, smooth), ({ length, sum }, a, b) => {
    const share = sum / length;
    if (sum === 0 || a.pixels.length > b.pixels.length) return 0;
    const small = paintOf(surface, a.pixels), large = paintOf(surface, b.pixels);
    if (small.isPlain && large.isPlain) {
      if (share <= PLAIN_SHARE || !areAlike(small, large) || areTwoDiscs(surface, a.pixels, b.pixels)) return 0;
      return convexityOf(surface, a.pixels, b.pixels) > PLAIN_CONVEX ? share - PLAIN_SHARE : 0;
    }
    if (share > CHIP_SHARE && areaOf(surface, a.pixels) < CHIP) return share - CHIP_SHARE;
    return areAlike(small, large) ? convexityOf(surface, a.pixels, b.pixels) - CONVEX : 0;
  });
}

/** The share of the chords between two regions that stay behind the surface, as all would in one convex solid. */
function convexityOf({ depth, noise, intrinsics: { width } }: Surface, a: Region, b: Region): number {
  const ends = thinned(b, 7), chords = thinned(a, 7).flatMap((from) => ends.map((to) => [from, to] as const));
  return shareOf(chords, ([from, to]) => {
    const between = (start: number, end: number, k: number) => start + (end - start) * k / 10;
    for (let k = 1; k < 10; k++) {
      const row = Math.round(between(Math.floor(from / width), Math.floor(to / width), k));
      const seen = depth[row * width + Math.round(between(from % width, to % width, k))]!;
      const z = 1 / between(1 / depth[from]!, 1 / depth[to]!, k);
      if (seen - z > 0.003 + 3 * noise * z * z) return false;
    }
    return true;
  });
}

/** Gives each small region to a much larger one that it touches in space, unless their colours clash. */
export function absorbFragments(surface: Surface, regions: readonly Region[]): Region[] {
  const { depth, intrinsics } = surface;
  const touch = (a: number, b: number) => Number(Math.abs(depth[a]! - depth[b]!) < stepLimit(surface, depth[a]!));
  return mergeNeighbours(adjacencyOf(regions, intrinsics, touch), ({ sum }, { pixels }, other) => {
    if (sum === 0 || 4 * pixels.length > other.pixels.length || areaOf(surface, pixels) > FRAGMENT) return 0;
    if (clash(paintOf(surface, pixels), paintOf(surface, other.pixels))) return 0;
    return sum / (4 * Math.sqrt(pixels.length)) - 0.1;
  });
}

export const isObject = (surface: Surface, region: Region): boolean => areaOf(surface, region) > LEAST_AREA;
