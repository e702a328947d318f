import type { RgbdImage } from "../rgbd/image.ts";
import { heightAbove, type Plane } from "./plane.ts";
import { pointAt } from "./points.ts";

/** An image is decimated until it has no more pixels, and no more above the table. These bound the time that it takes. */
const MOST_PIXELS = 420_000, MOST_RAISED = 100_000;
/** Pixels without depth around the working image, which end every walk before it leaves the image. */
const MARGIN = 1;
/** Nothing further away is segmented, in metres. The noise there is as large as things on a table. */
const FURTHEST = 2.5;

function strideFor(image: RgbdImage, table: Plane, ignored: Uint8Array | undefined): number {
  const { depth } = image, spacing = depth.length / 1000 | 1;
  let raised = 0;
  for (let pixel = 0; pixel < depth.length; pixel += spacing) {
    const isUsed = depth[pixel]! > 0 && depth[pixel]! < FURTHEST && !ignored?.[pixel];
    if (isUsed && heightAbove(table, pointAt(image, pixel)) > 0.004) raised += spacing;
  }
  return Math.ceil(Math.sqrt(Math.max(depth.length / MOST_PIXELS, raised / MOST_RAISED))) | 0;
}

/** Takes an image to the one that is segmented, and its labels back. */
export class Resampling {
  /** Of bounded size, with a margin, and with no depth where it is ignored. */
  readonly working: RgbdImage;
  readonly #stride: number;
  /** The first row and column that are kept. */
  readonly #first: number;
  readonly #ignored: Uint8Array;

  constructor(private readonly image: RgbdImage, table: Plane, ignored: Uint8Array | undefined) {
    const full = image.intrinsics, stride = strideFor(image, table, ignored);
    const first = stride - 1 >> 1, sideFor = (side: number) => Math.ceil((side - first) / stride) + 2 * MARGIN | 0;
    const width = sideFor(full.width), height = sideFor(full.height);
    const cx = (full.cx - first) / stride + MARGIN, cy = (full.cy - first) / stride + MARGIN;
    this.#stride = stride, this.#first = first, this.#ignored = ignored ?? new Uint8Array(image.depth.length);
    this.working = {
      intrinsics: { width, height, fx: full.fx / stride, fy: full.fy / stride, cx, cy },
      depth: new Float32Array(width * height),
      colour: new Uint8Array(3 * width * height),
    };
    for (let v = 0; v < height - 2 * MARGIN; v++) {
      this.#copyRow((first + v * stride) * full.width + first, (v + MARGIN) * width + MARGIN, width - 2 * MARGIN);
    }
  }

  #copyRow(from: number, to: number, count: number): void {
    const { image, working: { depth, colour } } = this, stride = this.#stride, ignored = this.#ignored;
    for (const end = to + count; to < end; from += stride, to++) {
      const z = image.depth[from]!;
      depth[to] = z > 0 && z < FURTHEST && ignored[from] === 0 ? z : 0;
      colour[3 * to] = image.colour[3 * from]!;
      colour[3 * to + 1] = image.colour[3 * from + 1]!;
      colour[3 * to + 2] = image.colour[3 * from + 2]!;
    }
  }

  /** Gives each pixel of the image the label of the working pixel around it that is nearest in depth. */
  restore(labels: Int32Array): Uint16Array {
    const { width, height } = this.image.intrinsics, full = new Uint16Array(width * height);
    const row = this.working.intrinsics.width;
    for (let v = 0; v < height; v++) {
      const start = this.#before(v) * row;
      if (this.#stride === 1) full.set(labels.subarray(start + MARGIN, start + MARGIN + width), v * width);
      else this.#restoreRow(labels, start, full, v * width);
    }
    return full;
  }

  /** The working row or column at or before one of the image. */
  #before(index: number): number {
    return (index - this.#first + MARGIN * this.#stride) / this.#stride | 0;
  }

  #restoreRow(labels: Int32Array, start: number, full: Uint16Array, pixel: number): void {
    const { image, working: { depth, intrinsics: { width: row } } } = this;
    for (let u = 0; u < image.intrinsics.width; u++, pixel++) {
      const corner = start + this.#before(u), z = image.depth[pixel]!;
      if (!(labels[corner] || labels[corner + 1] || labels[corner + row] || labels[corner + row + 1])) continue;
      if (!(z > 0 && z < FURTHEST) || this.#ignored[pixel]) continue;
      let nearest = corner;
      for (let k = 1; k < 4; k++) {
        const other = corner + (k & 1) + (k >> 1) * row;
        if (Math.abs(depth[other]! - z) < Math.abs(depth[nearest]! - z)) nearest = other;
      }
      full[pixel] = labels[nearest]!;
    }
  }
}
