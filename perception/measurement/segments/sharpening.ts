/** Edges are ragged in depth and sharp in colour. So near an edge, each pixel follows those of its colour around it. */
import type { Cloud } from "../cloud/cloud.ts";
import type { LabelledCloud } from "../cloud/surface_points.ts";

/** Of the window, in pixels. */
const RADIUS = 2;
/** Colours are one if their channels differ by less than `least` in all, or by less than a `share` of the edge's contrast. */
const SAME = { least: 22, share: 0.36 };
/** A step within a segment is an edge if it is of so many deviations of the depth. */
const STEP = 4;
/** A hole is filled if so many pixels of its colour around it have depth, and that share of them. */
const FILLING = { least: 4, share: 0.4 };

/** A weighted mode filter of the labels, and a weighted median filter of the depth. The arm's pixels stay out. */
export function sharpened(raw: Omit<LabelledCloud, "sharp">, isArm: Uint8Array): LabelledCloud {
  const { cloud, labels } = raw, { width, height } = cloud, window = new Window(cloud, labels, raw.offTable);
  const view = { ...raw, sharp: cloud.copy(), labels: labels.slice() };
  for (let v = RADIUS; v < height - RADIUS; v++) sharpenRow(view, labels, isArm, window, v * width);
  return view;
}

/** `labels` are those from before the filter. */
function sharpenRow(view: LabelledCloud, labels: Uint16Array, isArm: Uint8Array, window: Window, start: number): void {
  const { cloud: { width, image: { depth } }, noise } = view, row = RADIUS * width;
  for (let i = start + RADIUS; i < start + width - RADIUS; i++) {
    const own = labels[i]!;
    const isInside = labels[i - RADIUS] === own && labels[i + RADIUS] === own && labels[i - row] === own &&
      labels[i + row] === own;
    if (isInside && own === 0 || isArm[i]) continue;
    const bend = Math.abs(depth[i - RADIUS]! + depth[i + RADIUS]! - 2 * depth[i]!) +
      Math.abs(depth[i - row]! + depth[i + row]! - 2 * depth[i]!);
    if (isInside && bend < 2 * STEP * noise || !window.gather(i)) continue;
    const label = view.labels[i] = window.commonestLabel();
    if (label > 0) view.sharp.setDepth(i, window.medianDepthOf(label));
  }
}

/** The pixels around one that have its colour, and depth. */
class Window {
  readonly #steps: Int32Array;
  readonly #contrasts: Int32Array;
  readonly #pixels: Int32Array;
  readonly #sorted: Float32Array;
  #count = 0;

  constructor(
    private readonly cloud: Cloud,
    private readonly labels: Uint16Array,
    private readonly offTable: Uint8Array,
  ) {
    const offsets = Array.from({ length: 2 * RADIUS + 1 }, (_, k) => k - RADIUS), length = offsets.length ** 2;
    this.#steps = Int32Array.from(offsets.flatMap((v) => offsets.map((u) => v * cloud.width + u)));
    this.#contrasts = new Int32Array(length);
    this.#pixels = new Int32Array(length);
    this.#sorted = new Float32Array(length);
  }

  /** Gives whether there are enough of them. */
  gather(pixel: number): boolean {
    const { colour, depth } = this.cloud.image, steps = this.#steps, contrasts = this.#contrasts;
    const r = colour[3 * pixel]!, g = colour[3 * pixel + 1]!, b = colour[3 * pixel + 2]!;
    let most = 0, alike = 0, count = 0;
    for (let k = 0; k < steps.length; k++) {
      const i = 3 * (pixel + steps[k]!);
      contrasts[k] = Math.abs(colour[i]! - r) + Math.abs(colour[i + 1]! - g) + Math.abs(colour[i + 2]! - b);
      if (contrasts[k]! > most) most = contrasts[k]!;
    }
    const limit = Math.max(SAME.least, SAME.share * most);
    for (let k = 0; k < steps.length; k++) {
      if (contrasts[k]! > limit) continue;
      alike++;
      // A hole that has the table's colour is of the table.
      if (depth[pixel + steps[k]!]! > 0 || !this.offTable[pixel + steps[k]!]) this.#pixels[count++] = pixel + steps[k]!;
    }
    this.#count = count;
    return depth[pixel]! > 0 || (count >= FILLING.least && count >= FILLING.share * alike);
  }

  /** By Boyer and Moore's vote, which finds a majority if there is one. */
  commonestLabel(): number {
    let leader = 0, lead = 0;
    for (let k = 0; k < this.#count; k++) {
      const label = this.labels[this.#pixels[k]!]!;
      if (lead === 0) leader = label;
      lead += label === leader ? 1 : -1;
    }
    return leader;
  }

  medianDepthOf(label: number): number {
    const { depth } = this.cloud.image, sorted = this.#sorted;
    let count = 0;
    for (let k = 0; k < this.#count; k++) {
      if (this.labels[this.#pixels[k]!] !== label) continue;
      const z = depth[this.#pixels[k]!]!;
      let place = count++;
      for (; place > 0 && sorted[place - 1]! > z; place--) sorted[place] = sorted[place - 1]!;
      sorted[place] = z;
    }
    return sorted[count - 1 >> 1]!;
  }
}
