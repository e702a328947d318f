/** Things that touch may share a segment. A flat top tells one of them from the rest. */
import { meanOf, median, shareOf, thinned } from "../segmentation/statistics.ts";
import { boxOf, Outline } from "./outline.ts";
import { clustersOf } from "./segments.ts";
import type { Shape } from "./shape.ts";
import type { LabelledCloud } from "./surface_points.ts";

/** A narrower top may be a cap or a knob. In metres. */
const NARROWEST = 0.04;
/** What stands on a broader top than this is no cap or knob. In metres. */
const SURFACE = 0.16;
/** A top fills this share of its rectangle or circle. */
const FILLED = 0.85;

/** The clusters of a shape's pixels that lie beside its flat top, and not under it. */
export function besideTop(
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
export function uponTop(view: LabelledCloud, { pixels, footprint, crown }: Shape, tolerance: number): number[][] {
  const { sharp, noise } = view;
  if (crown !== "other" || footprint.size[1] < SURFACE) return [];
  const heights = thinned(pixels, 300).map((pixel) => sharp.zOf(pixel)), level = median(heights);
  if (shareOf(heights, (z) => Math.abs(z - level) < 2 * noise) < 0.5) return [];
  return clustersOf(view, pixels.filter((pixel) => sharp.zOf(pixel) > level + 0.8 * tolerance));
}
