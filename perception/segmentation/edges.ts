import type { Surface } from "./surface.ts";

/** A concave bend of more than this is a crease. In radians. */
const CREASE = 0.6;
const CREASE_SLOPE = Math.tan(CREASE);
/** The least length on each side of a pixel over which its bend is measured, in metres. */
const REACH = 0.006;
/** In deviations of the noise. Over this length, noise alone seldom bends a surface into a crease. */
const NOISY_REACH = 16;
/** The steepest slope of a surface against the image plane. */
const STEEPEST = 6;

/** The largest difference in depth between neighbouring pixels of one surface, at a range of `z`. */
export function stepLimit({ noise, intrinsics }: Surface, z: number): number {
  return STEEPEST * z / intrinsics.fx + 4 * noise * z * z;
}

/**
 * Whether a pixel lies at no depth step and in no concave crease, the two signs of an object's edge. A larger `scale`
 * overlooks grooves and noise.
 */
export function isSmooth(surface: Surface, pixel: number, scale = 1): boolean {
  const { depth, noise, intrinsics: { width, fx } } = surface, z = depth[pixel]!, limit = stepLimit(surface, z);
  const reach = scale * Math.max(REACH, NOISY_REACH * noise * z * z);
  for (let direction = 0; direction < 4; direction++) {
    const isDiagonal = direction > 1, stretch = isDiagonal ? Math.SQRT2 : 1, pitch = stretch * z / fx;
    const step = direction === 0 ? 1 : direction === 1 ? width : direction === 2 ? width + 1 : width - 1;
    const most = Math.max(2, Math.round(reach / pitch));
    const back = runOf(depth, pixel, -step, most, limit * stretch);
    const forth = runOf(depth, pixel, step, most, limit * stretch);
    if (!isDiagonal && (back === 0 || forth === 0)) return false;
    if (2 * back < most || 2 * forth < most) continue;
    // The slopes of the depth before and after the pixel. The test is that of the tangent of the angle between them.
    const a = (z - depth[pixel - back * step]!) / (back * pitch);
    const b = (depth[pixel + forth * step]! - z) / (forth * pitch);
    if (a > b && a - b > CREASE_SLOPE * (1 + a * b)) return false;
  }
  return true;
}

/** How many steps can be taken from a pixel, up to `most`, before the depth jumps. */
function runOf(depth: Float32Array, pixel: number, step: number, most: number, limit: number): number {
  let count = 0;
  for (; count < most && Math.abs(depth[pixel + step]! - depth[pixel]!) < limit; count++) pixel += step;
  return count;
}
