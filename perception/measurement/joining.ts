/** Joins the segments that are parts of one thing: a head and its handle, or a bottle and its cap. */
import { type Box, footprintsMeet, planarDistance, toLocal } from "../../intents/geometry.ts";
import { thinned } from "../segmentation/statistics.ts";
import { boxOf } from "./outline.ts";
import { type Shape, shapeOf } from "./shape.ts";
import type { LabelledCloud } from "./surface_points.ts";
import { areAlike, medianColourOf } from "./words.ts";

/** In metres: how far apart two parts may be measured, and how far off each other's axis. */
const GAP = 0.012, OFF_AXIS = 0.009;
/** What is shorter than this, and touches something larger of its colour, is a part of that. */
const SPLINTER = 0.045;
/** A part has an axis if it is this many times as long as it is wide. */
const ELONGATED = 2.2;
const ONE_PAINT = { chroma: 0.03, brightness: 1.5 };

/** It relabels the pixels of the parts. */
export function joined(view: LabelledCloud, given: readonly Shape[], table: number): Shape[] {
  const colourOf = ({ pixels }: Shape) =>
    medianColourOf(thinned(pixels, 60).map((pixel) => view.cloud.colourAt(pixel)));
  const shapes: Shape[] = [];
  for (let shape of given.toSorted((a, b) => b.pixels.length - a.pixels.length)) {
    while (true) {
      const part = shape,
        index = shapes.findIndex((it) =>
          (isPartOf(part, it) || isPartOf(it, part)) && areAlike(colourOf(it), colourOf(part), ONE_PAINT)
        );
      if (index < 0) break;
      const [other] = shapes.splice(index, 1) as [Shape], pixels = [...other.pixels, ...shape.pixels];
      for (const pixel of shape.pixels) view.labels[pixel] = view.labels[other.pixels[0]!]!;
      shape = shapeOf(view, pixels, table) ?? other;
    }
    shapes.push(shape);
  }
  return shapes;
}

function isPartOf(part: Shape, whole: Shape): boolean {
  const [a, b] = [part, whole].map(({ footprint, lowest, top }) => boxOf(footprint, lowest, top)) as [Box, Box];
  if (part.isHollow || whole.isHollow || !footprintsMeet(a, b, GAP)) return false;
  const isCap = whole.crown !== "flat" && part.top > whole.top && a.size[0] < 0.6 * b.size[1] &&
    planarDistance(a.pose.position, b.pose.position) < GAP;
  const [along, across] = toLocal(b.pose, a.pose.position);
  // Two things of one kind that lie end to end are equally long, and stay two.
  const areTwins = Math.abs(a.size[0] - b.size[0]) < GAP && Math.abs(a.size[1] - b.size[1]) < GAP / 2 &&
    Math.abs(part.top - whole.top) < GAP / 3;
  const isInLine = b.size[0] > ELONGATED * b.size[1] && Math.abs(across) < OFF_AXIS + Math.abs(along) / 20 &&
    Math.abs(along) > b.size[0] / 3;
  const isSplinter = a.size[0] < SPLINTER && b.size[0] > 2 * a.size[0] && part.top < whole.top + GAP;
  return isCap || isSplinter ||
    (isInLine && !areTwins && Math.max(part.top, whole.top) - Math.min(part.lowest, whole.lowest) < 0.05);
}
