/** Things that touch may share a segment. A rim or a flat top tells one of them from the rest. */
import { meanOf, median, shareOf, thinned } from "../../segmentation/statistics.ts";
import type { LabelledCloud } from "../cloud/surface_points.ts";
import type { Expected } from "../objects.ts";
import { clustersOf } from "../segments/segments.ts";
import { boxOf, Outline } from "./outline.ts";
import { type Shape, shapeOf } from "./shape.ts";

/** A narrower top may be a cap or a knob. In metres. */
const NARROWEST = 0.04;
/** What stands on a broader top than this is no cap or knob. In metres. */
const SURFACE = 0.16;
/** A top fills this share of its rectangle or circle. */
const FILLED = 0.85;

/** It gives each part that it cuts off a label of its own, after the `count` that are in use. */
export class Splitter {
  constructor(
    private readonly view: LabelledCloud,
    private count: number,
    private readonly table: number,
    private readonly tolerance: number,
  ) {}

  /** The first is of the `known` object, if the segment has one. */
  shapesOf(pixels: readonly number[], known?: Expected): (Shape & { known?: Expected | undefined })[] {
    const { view, table, tolerance } = this, { labels } = view, shape = shapeOf(view, pixels, table);
    if (!shape) return [];
    const others = shape.isHollow
      ? outsideRim(view, shape, table, tolerance)
      : [...besideTop(view, shape, table, tolerance), ...uponTop(view, shape, tolerance)];
    const cut = new Set(others.flat()), own = cut.size === 0 ? pixels : pixels.filter((pixel) => !cut.has(pixel));
    if (cut.size === 0 || own.length === 0) return [{ ...shape, known }];
    for (const cluster of others) this.count++, cluster.forEach((pixel) => labels[pixel] = this.count);
    return [
      ...shape.isHollow ? [{ ...shape, pixels: own, known }] : this.shapesOf(own, known),
      ...others.flatMap((it) => this.shapesOf(it)),
    ];
  }
}

function outsideRim(
  view: LabelledCloud,
  { pixels, footprint, top }: Shape,
  table: number,
  tolerance: number,
): number[][] {
  const gapTo = view.sharp.gapTo(boxOf(footprint, table, top));
  return clustersOf(view, pixels.filter((pixel) => gapTo(pixel) > 1.2 * tolerance));
}

/** The clusters of a shape's pixels that lie beside its flat top, and not under it. */
function besideTop(
  view: LabelledCloud,
  { pixels, top, crown }: Shape,
  table: number,
  tolerance: number,
): number[][] {
  const { sharp, noise } = view;
  if (crown !== "other") return [];
  const highest = pixels.filter((pixel) => Math.abs(sharp.zOf(pixel) - top) < 2 * noise);
  if (highest.length < 100) return [];
  const footprint = new Outline(thinned(highest, 400).map((pixel) => sharp.pointAtHeight(pixel, top))).simplest();
  const { centre, size: [length, width], round } = footprint, side = sharp.pixelSizeAt([centre[0], centre[1], top]);
  const area = highest.length * side ** 2;
  if (width < NARROWEST || area < FILLED * length * width * (round ? Math.PI / 4 : 1)) return [];
  const gapTo = sharp.gapTo(boxOf(footprint, table - 1, top + 1));
  return clustersOf(view, pixels.filter((pixel) => gapTo(pixel) > tolerance / 2)).filter((it) =>
    meanOf(it, gapTo) > 1.5 * tolerance
  );
}

/** The clusters of a shape's pixels that stand above a broad, flat top, as things do on a shelf. */
function uponTop(view: LabelledCloud, { pixels, footprint, crown }: Shape, tolerance: number): number[][] {
  const { sharp, noise } = view;
  if (crown !== "other" || footprint.size[1] < SURFACE) return [];
  const heights = thinned(pixels, 300).map((pixel) => sharp.zOf(pixel)), level = median(heights);
  if (shareOf(heights, (z) => Math.abs(z - level) < 2 * noise) < 0.5) return [];
  return clustersOf(view, pixels.filter((pixel) => sharp.zOf(pixel) > level + 0.8 * tolerance));
}
