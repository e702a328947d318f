/** Joins the segments that are parts of one thing: a head and its handle, or a bottle and its cap. */
import { footprintsMeet, isOver, planarDistance, toLocal } from "../../../intents/geometry.ts";
import type { LabelledCloud } from "../cloud/surface_points.ts";
import { areAlike, ONE_PAINT } from "../colours.ts";
import { seenPartOf, type Shape, shapeOf } from "./shape.ts";

/** In metres: how far apart two parts may be measured, and how far off each other's axis. */
const GAP = 0.012, OFF_AXIS = 0.009;
/** What is shorter than this, and touches something larger of its colour, is a part of that. */
const SPLINTER = 0.045;
/** A part has an axis if it is this many times as long as it is wide. */
const ELONGATED = 2.2;
/** Of two parts in line, one is a handle, a shaft or a blade, and so no broader than this. Neither is higher than `LOW`. */
const SLENDER = 0.036, LOW = 0.05;

/** Merges the parts of each thing into one shape, and gives their pixels one label. */
export function joined(view: LabelledCloud, given: readonly Shape[], table: number): Shape[] {
  const colourOf = ({ pixels }: Shape) => view.cloud.medianColourOf(pixels);
  const isPartOf = (part: Shape, whole: Shape) => {
    const meet = (gap: number) => footprintsMeet(seenPartOf(part), seenPartOf(whole), gap);
    // A thin shaft may be lost for a stretch beside its handle.
    if (part.isHollow || whole.isHollow || !meet(2 * GAP)) return false;
    const adjoins = isInLine(part, whole) || meet(GAP) && (isUpon(part, whole) || isSplinterOf(part, whole));
    return isCapOf(part, whole) || adjoins && areAlike(colourOf(part), colourOf(whole), ONE_PAINT);
  };
  const shapes: Shape[] = [];
  for (let shape of given.toSorted((a, b) => b.pixels.length - a.pixels.length)) {
    while (true) {
      const part = shape, index = shapes.findIndex((it) => isPartOf(part, it) || isPartOf(it, part));
      if (index < 0) break;
      const [other] = shapes.splice(index, 1) as [Shape], pixels = [...other.pixels, ...shape.pixels];
      for (const pixel of shape.pixels) view.labels[pixel] = view.labels[other.pixels[0]!]!;
      shape = shapeOf(view, pixels, table) ?? other;
    }
    shapes.push(shape);
  }
  return shapes;
}

/** A narrow part centred above a round, tapering shape is its cap, even if the neck between them is out of sight. */
function isCapOf(part: Shape, whole: Shape): boolean {
  return whole.crown === "other" && whole.footprint.round && part.top > whole.top &&
    part.footprint.size[0] < 0.8 * whole.footprint.size[1] &&
    planarDistance(part.footprint.centre, whole.footprint.centre) < GAP;
}

/** Whether a part lies within the whole's footprint. Two flat-topped shapes are a stack, and so stay separate. */
function isUpon(part: Shape, whole: Shape): boolean {
  const { centre, size } = part.footprint, isMidway = planarDistance(centre, whole.footprint.centre) < GAP;
  return (part.crown !== "flat" || whole.crown !== "flat") && isOver(seenPartOf(whole), centre, -GAP / 3) &&
    size.every((side, axis) => side < whole.footprint.size[axis]! + GAP) &&
    (part.top < whole.top || part.lowest < whole.top + 3 * GAP && (whole.crown !== "flat" || isMidway));
}

function isSplinterOf({ footprint: { size: [length] }, top }: Shape, whole: Shape): boolean {
  return length < SPLINTER && whole.footprint.size[0] > 2 * length && top < whole.top + GAP;
}

function isInLine(part: Shape, whole: Shape): boolean {
  const a = seenPartOf(part), b = seenPartOf(whole), [along, across] = toLocal(b.pose, a.pose.position);
  // Two things of one kind that lie end to end are equally long, and stay two.
  const areTwins = Math.abs(a.size[0] - b.size[0]) < GAP && Math.abs(a.size[1] - b.size[1]) < GAP / 2 &&
    Math.abs(part.top - whole.top) < GAP / 3;
  return b.size[0] > ELONGATED * b.size[1] && Math.abs(across) < OFF_AXIS + Math.abs(along) / 20 &&
    Math.abs(along) > b.size[0] / 3 && !areTwins && Math.min(a.size[1], b.size[1]) < SLENDER &&
    Math.max(part.top, whole.top) - Math.min(part.lowest, whole.lowest) < LOW;
}
