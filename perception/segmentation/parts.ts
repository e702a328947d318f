import { smoothPixels, stepLimit } from "./edges.ts";
import { componentsOf, grow, labelsOf, type Region } from "./regions.ts";
import type { Surface } from "./surface.ts";

/** Nothing lower than this is told from the table, in metres. */
const LEAST_HEIGHT = 0.005;
/** The least area of smooth surface that a part grows from, in square metres. */
const LEAST_SEED = 1e-4;

/** The area that a region shows to the camera, in square metres. */
export function areaOf({ depth, intrinsics: { fx, fy } }: Surface, region: Region): number {
  return region.reduce((sum, pixel) => sum + depth[pixel]! ** 2, 0) / (fx * fy);
}

/** Cuts what stands above the table into locally convex parts. */
export function convexParts(surface: Surface): Region[] {
  const { depth, heights, noise, table, intrinsics: { width } } = surface;
  const raised = new Uint8Array(depth.length), pixels: number[] = [];
  for (let pixel = 0; pixel < depth.length; pixel++) {
    if (heights[pixel]! > LEAST_HEIGHT + 3 * noise * depth[pixel]! * table.offset) {
      raised[pixel] = 1, pixels.push(pixel);
    }
  }
  const parts = componentsOf(smoothPixels(surface, pixels), pixels, width)
    .filter((seed) => areaOf(surface, seed) > LEAST_SEED);
  const labels = labelsOf(parts, depth.length);
  for (const slack of [0.5, 1, 3]) {
    grow(
      parts,
      labels,
      width,
      (from, to) => raised[to] === 1 && Math.abs(depth[to]! - depth[from]!) < slack * stepLimit(surface, depth[from]!),
    );
  }
  return parts;
}
