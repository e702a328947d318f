import type { RgbdImage } from "../rgbd/image.ts";

/** A larger image is decimated. 848x480 is the largest that is not. */
const MOST_PIXELS = 420_000;
/** Pixels without depth around the working image, so that no neighbourhood needs a check of its bounds. */
export const MARGIN = 1;

const strideFor = ({ intrinsics: { width, height } }: RgbdImage) => Math.ceil(Math.sqrt(width * height / MOST_PIXELS));

/** The image that is segmented: of bounded size, with a margin, and with no depth where it is ignored. */
export function workingImage(image: RgbdImage, ignored: Uint8Array | undefined): RgbdImage {
  const full = image.intrinsics, stride = strideFor(image), first = (stride - 1) >> 1;
  const columns = Math.ceil((full.width - first) / stride), rows = Math.ceil((full.height - first) / stride);
  const width = columns + 2 * MARGIN, height = rows + 2 * MARGIN;
  const depth = new Float32Array(width * height), colour = new Uint8Array(3 * width * height);
  for (let v = 0; v < rows; v++) {
    let from = (first + v * stride) * full.width + first, to = (v + MARGIN) * width + MARGIN;
    for (let u = 0; u < columns; u++, from += stride, to++) {
      const z = image.depth[from]!;
      if (z > 0 && z < Infinity && !ignored?.[from]) depth[to] = z;
      colour[3 * to] = image.colour[3 * from]!;
      colour[3 * to + 1] = image.colour[3 * from + 1]!;
      colour[3 * to + 2] = image.colour[3 * from + 2]!;
    }
  }
  const cx = (full.cx - first) / stride + MARGIN, cy = (full.cy - first) / stride + MARGIN;
  return { intrinsics: { width, height, fx: full.fx / stride, fy: full.fy / stride, cx, cy }, depth, colour };
}

/** Gives each pixel of the image the label of the working pixel around it that is nearest in depth. */
export function fullSizeLabels(
  labels: Int32Array,
  working: RgbdImage,
  image: RgbdImage,
  ignored: Uint8Array | undefined,
): Uint16Array {
  const { width, height } = image.intrinsics, stride = strideFor(image), first = (stride - 1) >> 1;
  const row = working.intrinsics.width, corners = [1, row, row + 1], full = new Uint16Array(width * height);
  const before = (index: number) => Math.floor((index - first) / stride) + MARGIN;
  const columns = Int32Array.from({ length: width }, (_, u) => before(u));
  for (let v = 0, pixel = 0; v < height; v++) {
    const start = before(v) * row;
    for (let u = 0; u < width; u++, pixel++) {
      const corner = start + columns[u]!, z = image.depth[pixel]!;
      if (!(z > 0) || ignored?.[pixel]) continue;
      let nearest = corner;
      if (stride > 1 && (labels[corner] || labels[corner + 1] || labels[corner + row] || labels[corner + row + 1])) {
        for (const step of corners) {
          if (Math.abs(working.depth[corner + step]! - z) < Math.abs(working.depth[nearest]! - z)) {
            nearest = corner + step;
          }
        }
      }
      full[pixel] = labels[nearest]!;
    }
  }
  return full;
}
