import type { Vec3 } from "../../../intents/geometry.ts";
import { percentile, thinned } from "../../segmentation/statistics.ts";
import type { LabelledCloud } from "../cloud/surface_points.ts";

/** The pixels of each label, kept in step with the labels as those change. */
export class Segments {
  readonly #pixels: number[][] = [[]];

  constructor(private readonly view: LabelledCloud) {
    const { labels } = view;
    for (let pixel = 0; pixel < labels.length; pixel++) {
      if (labels[pixel]! > 0) (this.#pixels[labels[pixel]!] ??= []).push(pixel);
    }
  }

  pixelsOf(label: number): readonly number[] {
    return this.#pixels[label]!;
  }

  colourOf(label: number): Vec3 {
    return this.view.cloud.medianColourOf(this.pixelsOf(label), 40);
  }

  topOf(label: number): number {
    return percentile(thinned(this.pixelsOf(label), 200).map((pixel) => this.view.sharp.zOf(pixel)), 0.95);
  }

  /** Labels those of some pixels that have no label, by default with a new one. */
  give(pixels: readonly number[], label = this.#pixels.length): void {
    const { labels } = this.view, own = this.#pixels[label] ??= [];
    for (const pixel of pixels) if (labels[pixel] === 0) labels[pixel] = label, own.push(pixel);
  }

  /** Makes a segment of each cluster among some pixels. */
  giveEach(pixels: readonly number[]): void {
    for (const cluster of clustersOf(this.view, pixels)) this.give(cluster);
  }

  /** Makes a segment of some pixels. What is left of the segments that had them may fall apart. */
  take(pixels: readonly number[]): void {
    const losers = new Set(pixels.map((pixel) => this.view.labels[pixel]!).filter((label) => label > 0));
    const parts = [...losers].map((label) => this.dissolve(label));
    this.give(pixels);
    for (const part of parts) this.giveEach(part.filter((pixel) => this.view.labels[pixel] === 0));
  }

  /** Removes a segment, and gives its pixels. */
  dissolve(label: number): number[] {
    const pixels = this.#pixels[label]!;
    for (const pixel of pixels) this.view.labels[pixel] = 0;
    this.#pixels[label] = [];
    return pixels;
  }
}

/** Anything that shows less than this is noise. In square metres. */
const LEAST_AREA = 2e-4;

/** The connected clusters that are larger than noise. Gaps of one pixel are bridged, since a thin wall has those. */
export function clustersOf({ sharp }: LabelledCloud, pixels: readonly number[]): number[][] {
  const left = new Set(pixels), offsets = [-2, -1, 0, 1, 2], clusters: number[][] = [];
  const steps = offsets.flatMap((v) => offsets.map((u) => v * sharp.width + u));
  for (const seed of left) {
    const cluster = [seed];
    left.delete(seed);
    for (const pixel of cluster) for (const step of steps) if (left.delete(pixel + step)) cluster.push(pixel + step);
    if (cluster.length * sharp.pixelSizeAt(sharp.pointOf(seed)) ** 2 > LEAST_AREA) clusters.push(cluster);
  }
  return clusters;
}
