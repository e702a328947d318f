import { adjacencyOf, mergeNeighbours } from "./adjacency.ts";
import { clash, paintOf } from "./chroma.ts";
import { stepLimit } from "./edges.ts";
import type { Region } from "./regions.ts";
import { areaOf, type Surface } from "./surface.ts";

/** A region that shows less than this may be a handle, a lip or a cap, and no object. In square metres. */
const FRAGMENT = 7e-4;
/** Anything that shows less than this is noise. In square metres. */
const LEAST_AREA = 2e-4;

/** Gives each small region to a much larger one that it touches in space, unless their colours clash. */
export function absorbFragments(surface: Surface, regions: readonly Region[]): Region[] {
  const { depth, intrinsics } = surface;
  const touch = (a: number, b: number) => Number(Math.abs(depth[a]! - depth[b]!) < stepLimit(surface, depth[a]!));
  return mergeNeighbours(adjacencyOf(regions, intrinsics, touch), ({ sum }, { pixels }, other) => {
    if (4 * pixels.length > other.pixels.length || areaOf(surface, pixels) > FRAGMENT) return 0;
    if (clash(paintOf(surface, pixels), paintOf(surface, other.pixels))) return 0;
    return sum / (4 * Math.sqrt(pixels.length)) - 0.1;
  });
}

export const isObject = (surface: Surface, region: Region): boolean => areaOf(surface, region) > LEAST_AREA;
