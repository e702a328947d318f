import { rotate, type Rotation, rotationAlong, unrotate } from "../../arm/kinematics/transform.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import type { RgbdImage } from "../rgbd/image.ts";
import { noiseOf } from "./noise.ts";
import { heightAbove, type Plane } from "./plane.ts";
import { type DepthImage, pixelOf, pointAt } from "./points.ts";
import type { Region } from "./regions.ts";
import { meanOf, thinned } from "./statistics.ts";

/** An image with its depth smoothed and measured against the table. */
export interface Surface extends RgbdImage {
  readonly table: Plane;
  /** Of the table's frame, whose z is up. */
  readonly axes: Rotation;
  /** Of each pixel above the table, in metres. It is 0 where there is no depth. */
  readonly heights: Float32Array;
  /** The standard deviation of the smoothed depth at a range of 1 m. It grows with the square of range. */
  readonly noise: number;
}

/** Points this near the plane, in metres, are taken as the table when its noise is measured. */
const NEAR_TABLE = 0.012;
/** Of the smoothing, in pixels. */
const RADIUS = 2;

export function surfaceOf(image: RgbdImage, table: Plane): Surface {
  const rawNoise = noiseOver(image, table), { width } = image.intrinsics;
  const depth = smoothed(smoothed(image.depth, 1, rawNoise), width, rawNoise);
  const smooth = { ...image, depth };
  return {
    ...smooth,
    table,
    axes: rotationAlong(table.normal),
    heights: heightsOf(smooth, table),
    noise: noiseOver(smooth, table),
  };
}

/** A pixel's point in the table's frame: z is its height. */
export function placeOf(surface: Surface, pixel: number): Vec3 {
  const [x, y] = unrotate(surface.axes, pointAt(surface, pixel));
  return [x, y, surface.heights[pixel]!];
}

/** The pixel that looks towards a point of the table's frame. */
export function pixelTowards({ intrinsics, axes, table }: Surface, [x, y, z]: Vec3): number | undefined {
  return pixelOf(intrinsics, rotate(axes, [x, y, z - table.offset]));
}

/** The area that a region shows to the camera, in square metres. */
export function areaOf({ depth, intrinsics: { fx, fy } }: Surface, region: Region): number {
  return region.length * meanOf(thinned(region, 30), (pixel) => depth[pixel]! * depth[pixel]!) / (fx * fy);
}

function heightsOf({ intrinsics: { width, height, fx, fy, cx, cy }, depth }: DepthImage, table: Plane): Float32Array {
  const heights = new Float32Array(depth.length), [nx, ny, nz] = table.normal;
  for (let v = 0, pixel = 0; v < height; v++) {
    const row = ny * (v - cy) / fy + nz - nx * cx / fx, slope = nx / fx;
    for (let u = 0; u < width; u++, pixel++) {
      const z = depth[pixel]!;
      if (z > 0) heights[pixel] = z * (row + slope * u) + table.offset;
    }
  }
  return heights;
}

const noiseOver = (image: DepthImage, table: Plane) =>
  noiseOf(image, (pixel) => Math.abs(heightAbove(table, pointAt(image, pixel))) < NEAR_TABLE);

/**
 * A mean along one axis that keeps edges. Neighbours count in opposite pairs, and only while the pair is in line with
 * the pixel, so a slope is neither flattened nor bent where it ends.
 */
function smoothed(depth: Float32Array, step: number, noise: number): Float32Array {
  const result = new Float32Array(depth.length);
  for (let pixel = 0; pixel < depth.length; pixel++) {
    const z = depth[pixel]!;
    if (z === 0) continue;
    const tolerance = 0.002 + 8 * noise * z * z;
    let sum = z, count = 1;
    for (let reach = step; count <= 2 * RADIUS; reach += step) {
      const before = depth[pixel - reach]!, after = depth[pixel + reach]!;
      if (Math.abs(before + after - 2 * z) > tolerance) break;
      sum += before + after, count += 2;
    }
    result[pixel] = sum / count;
  }
  return result;
}
