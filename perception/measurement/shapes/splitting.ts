/** Things that touch may share a segment. A rim or a flat top tells one of them from the rest. */
import { meanOf, median, shareOf, thinned } from "../../segmentation/statistics.ts";
import type { LabelledCloud } from "../cloud/surface_points.ts";
import { areAlike } from "../colours.ts";
import type { Expected } from "../objects.ts";
import { clustersOf } from "../segments/segments.ts";
import { boxOf, Outline } from "./outline.ts";
import { type Shape, shapeOf } from "./shape.ts";

/** A top is at least so many metres wide, unlike a cap or a knob, and fills a share of its rectangle or circle. */
const TOP = { width: 0.04, filled: 0.85 };
/** Less will do for a block's, which has corners and a paint of its own. */
const BLOCK = { width: 0.03, filled: 0.7 };
/** What stands on a broader top than this is no cap or knob. In metres. */
const SURFACE = 0.16;

/** It gives each part that it cuts off a label of its own, after the `count` that are in use. */
export class Splitter {
  constructor(
    private readonly view: LabelledCloud,
    private count: number,
    private readonly table: number,
    private readonly tolerance: number,
  ) {}

  /** The shapes in a segment. The first is that of the `known` object, if there is one. */
  shapesOf(pixels: readonly number[], known?: Expected): (Shape & { known?: Expected | undefined })[] {
    const { view, table, tolerance } = this, { labels } = view, shape = shapeOf(view, pixels, table);
    if (!shape) return [];
    const others = shape.isHollow
      ? outsideRim(view, shape, table, tolerance)
      : [...offTop(view, shape, table, tolerance), ...uponTop(view, shape, tolerance)];
    const cut = new Set(others.flat()), own = cut.size === 0 ? pixels : pixels.filter((pixel) => !cut.has(pixel));
    if (cut.size === 0 || own.length === 0) return [{ ...shape, known }];
    for (const cluster of others) {
      this.count++;
      for (const pixel of cluster) labels[pixel] = this.count;
    }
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

/** The clusters of a shape's pixels that are of other things than its flat top is. */
function offTop(view: LabelledCloud, shape: Shape, table: number, tolerance: number): number[][] {
  const { sharp, noise } = view, { pixels, top, crown } = shape;
  if (crown !== "other") return [];
  const highest = pixels.filter((pixel) => Math.abs(sharp.zOf(pixel) - top) < 2 * noise);
  if (highest.length < 100) return [];
  const footprint = new Outline(thinned(highest, 400).map((pixel) => sharp.pointAtHeight(pixel, top))).simplest();
  const { centre, size: [length, width], round } = footprint, side = sharp.pixelSizeAt([centre[0], centre[1], top]);
  const filled = highest.length * side ** 2 / (length * width * (round ? Math.PI / 4 : 1));
  if (width < BLOCK.width || filled < BLOCK.filled) return [];
  const gapTo = sharp.gapTo(boxOf(footprint, table - 1, top + 1));
  const beside = clustersOf(view, pixels.filter((pixel) => gapTo(pixel) > tolerance / 2)).filter((it) =>
    meanOf(it, gapTo) > 1.5 * tolerance
  );
  if (beside.length > 0) return width < TOP.width || filled < TOP.filled ? [] : beside;
  return round ? [] : underBlock(view, pixels, highest, top - width / 2);
}

/** What is of another paint than a block's `top`, and below some `level`, is a block that is turned against it. */
function underBlock(view: LabelledCloud, pixels: readonly number[], top: readonly number[], level: number): number[][] {
  const { cloud, sharp } = view, paint = cloud.medianColourOf(top);
  const other = pixels.filter((pixel) => !areAlike(paint, cloud.colourAt(pixel)));
  const lower = other.filter((pixel) => sharp.zOf(pixel) < level);
  return lower.length > Math.max(0.8 * other.length, pixels.length / 10) ? [lower] : [];
}

/** The clusters of a shape's pixels that stand above a broad, flat top, as things do on a shelf. */
function uponTop(view: LabelledCloud, { pixels, footprint, crown }: Shape, tolerance: number): number[][] {
  const { sharp, noise } = view;
  if (crown !== "other" || footprint.size[1] < SURFACE) return [];
  const heights = thinned(pixels, 300).map((pixel) => sharp.zOf(pixel)), level = median(heights);
  if (shareOf(heights, (z) => Math.abs(z - level) < 2 * noise) < 0.5) return [];
  return clustersOf(view, pixels.filter((pixel) => sharp.zOf(pixel) > level + 0.8 * tolerance));
}
