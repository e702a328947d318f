import type { Surface } from "./surface.ts";

/** A concave bend of more than this is a crease. In radians. */
const CREASE = 0.6;
/** The least length of surface on each side of a pixel over which its bend is measured, in metres. */
const REACH = 0.007;

/** The largest difference in depth between neighbouring pixels of one surface, at a range of `z`. */
export function stepLimit({ noise, intrinsics }: Surface, z: number): number {
  return 4 * z / intrinsics.fx + 4 * noise * z * z;
}

/** Marks those of the pixels that lie at no depth step and in no concave crease, the two signs of an object's edge. */
export function smoothPixels(surface: Surface, pixels: readonly number[]): Uint8Array {
  const { depth, noise, intrinsics: { width, fx } } = surface, smooth = new Uint8Array(depth.length);
  const steps = [1, width, width + 1, width - 1];
  const walk = (pixel: number, step: number, most: number, limit: number) => {
    let count = 0;
    for (; count < most && Math.abs(depth[pixel + step]! - depth[pixel]!) < limit; count++) pixel += step;
    return count;
  };
  for (const pixel of pixels) {
    const z = depth[pixel]!, limit = stepLimit(surface, z), pitch = z / fx;
    const reach = Math.max(REACH, 14 * noise * z * z);
    let isSmooth = true;
    for (let k = 0; k < 4 && isSmooth; k++) {
      const step = steps[k]!, stretch = k < 2 ? 1 : Math.SQRT2, most = Math.max(2, Math.round(reach / pitch / stretch));
      const back = walk(pixel, -step, most, limit * stretch), forth = walk(pixel, step, most, limit * stretch);
      if (k < 2 && (back === 0 || forth === 0)) isSmooth = false;
      if (2 * back < most || 2 * forth < most) continue;
      // The slopes of the depth profile before and after the pixel, and the angle between them.
      const a = (z - depth[pixel - back * step]!) / (back * stretch * pitch);
      const b = (depth[pixel + forth * step]! - z) / (forth * stretch * pitch);
      if (a > b && a - b > Math.tan(CREASE) * (1 + a * b)) isSmooth = false;
    }
    smooth[pixel] = Number(isSmooth);
  }
  return smooth;
}
