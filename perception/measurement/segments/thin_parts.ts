/** A blade, a shaft or a tapering end hardly shows in a depth camera's noise, but its colour shows it. */
import { meanOf, percentile } from "../../segmentation/statistics.ts";
import type { LabelledCloud } from "../cloud/surface_points.ts";
import { areAlike, ONE_PAINT } from "../colours.ts";
import { patchesOfColour } from "./patches.ts";
import type { Segments } from "./segments.ts";

/** In metres: how high a thing with thin parts usually is, and how broad and long such a part is. */
const LOW = 0.045, BROADEST = 0.02, SHORTEST = 0.02;
/** In metres: the mean height that tells a part from a shadow or a stain, and what a fifth of a lone object reaches. */
const RAISED = { part: 0.0015, object: 0.006 };

/** Adds to the segments, or makes new ones. `table` is the height of the table. */
export function addThinParts(
  { sharp, labels, offTable }: LabelledCloud,
  segments: Segments,
  ignored: Uint8Array,
  table: number,
): void {
  const heightOf = (pixel: number) => sharp.zOf(pixel) - table, free = offTable.slice();
  for (let pixel = 0; pixel < free.length; pixel++) {
    if (free[pixel] && (labels[pixel] || ignored[pixel])) free[pixel] = 0;
  }

  for (const { pixels, colour, around, area, breadth } of patchesOfColour(sharp, free)) {
    if (breadth > BROADEST || meanOf(pixels, heightOf) < RAISED.part) continue;
    const touched = around.filter((pixel) => labels[pixel] && areAlike(colour, sharp.colourAt(pixel), ONE_PAINT));
    const contacts = [...Map.groupBy(touched, (pixel) => labels[pixel]!)]
      .filter(([label]) => areAlike(colour, segments.colourOf(label), ONE_PAINT))
      .map(([label, { length }]) => ({ label, length, isLow: segments.topOf(label) - table < LOW }));
    // A part sticks out from its segment, while a mere fringe touches it along half of its outline.
    const isPart = area / breadth * (1 - 2 * touched.length / around.length) > SHORTEST;
    const [whole] = contacts.filter(({ isLow }) => isLow || !isPart).sort((a, b) => b.length - a.length);
    const heights = pixels.map(heightOf);
    if (whole) segments.give(pixels, whole.label);
    else if (isPart && percentile(heights, 0.8) > RAISED.object && percentile(heights, 0.9) < LOW) {
      segments.give(pixels);
    }
  }
}
