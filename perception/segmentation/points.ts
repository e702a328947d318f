import type { Vec3 } from "../../intents/geometry.ts";
import type { Intrinsics, RgbdImage } from "../rgbd/image.ts";

export type DepthImage = Pick<RgbdImage, "intrinsics" | "depth">;

/** One pixel's point in the optical frame. Pixels are counted row by row. */
export function pointAt({ intrinsics: { width, fx, fy, cx, cy }, depth }: DepthImage, pixel: number): Vec3 {
  const z = depth[pixel]!;
  return [(pixel % width - cx) / fx * z, (Math.floor(pixel / width) - cy) / fy * z, z];
}

/** The pixel that shows a point of the optical frame, if any does. */
export function pixelOf({ width, height, fx, fy, cx, cy }: Intrinsics, [x, y, z]: Vec3): number | undefined {
  const u = Math.round(x / z * fx + cx), v = Math.round(y / z * fy + cy);
  return z > 0 && u >= 0 && u < width && v >= 0 && v < height ? v * width + u : undefined;
}
