/** Corrects a segmentation by what is believed of the table, and says which object each segment is. */
import { pixelsOf } from "../../segmentation/regions.ts";
import type { Cloud } from "../cloud/cloud.ts";
import { areAlike } from "../colours.ts";
import type { Verdict } from "./verification.ts";

/** The pixels of one object, and the believed object in whose place it is. */
export interface Group {
  readonly pixels: number[];
  readonly known?: Verdict | undefined;
}

/** A believed object is in a segment if this share of the pixels in its box are. */
const MOSTLY = 0.5;
/** A segment is a part of an object if this share of it lies in that object's box. */
const WITHIN = 0.6;

/**
 * Blocks of one colour that the arm has set flush merge in an image, so a segment that holds several believed objects
 * is cut between them. Segments of one colour within one believed object are joined.
 */
export function associate(cloud: Cloud, labels: Uint16Array, verdicts: readonly Verdict[], tolerance: number): Group[] {
  const known = verdicts.filter(({ state }) => state === "seen" || state === "hidden");
  const { owners, gaps } = ownersOf(cloud, labels, known, tolerance), segments = new Map<number, number[]>();
  for (const pixel of pixelsOf(labels)) segments.getOrInsertComputed(labels[pixel]!, () => []).push(pixel);
  const tallies = [...segments.values()].map((pixels) => {
    const counts = new Int32Array(known.length);
    for (const pixel of pixels) if (owners[pixel]! >= 0) counts[owners[pixel]!]!++;
    return { pixels, counts };
  });
  const totals = known.map((_, k) => tallies.reduce((sum, { counts }) => sum + counts[k]!, 0));

  const groups = known.map((it): Group => ({ pixels: [], known: it })), fresh: Group[] = [];
  for (const { pixels, counts } of tallies) {
    const isLike = (k: number) =>
      !known[k]!.object.colour ||
      areAlike(known[k]!.object.colour, cloud.colourOf(pixels.filter((i) => owners[i] === k)));
    const held = [...known.keys()].filter((k) =>
      (counts[k]! > MOSTLY * totals[k]! || counts[k]! > WITHIN * pixels.length) && counts[k]! >= 20 && isLike(k)
    );
    const strays = held.length === 0 ? pixels : pixels.filter((pixel) => {
      const nearest = held.length === 1 ? held[0]! : held.reduce((a, b) => gaps[b]!(pixel) < gaps[a]!(pixel) ? b : a);
      const { colour, form } = known[nearest]!.object;
      const isForeign = gaps[nearest]!(pixel) > 2 * tolerance &&
        (owners[pixel]! >= 0 || (form === "solid" && colour && !areAlike(colour, cloud.colourAt(pixel))));
      const owner = isForeign ? owners[pixel]! : nearest;
      groups[owner]?.pixels.push(pixel);
      return owner < 0;
    });
    if (strays.length > 0) fresh.push({ pixels: strays });
  }
  return [...groups.filter(({ pixels }) => pixels.length > 0), ...fresh];
}

/** For each labelled pixel, the object that its point lies on, or -1. */
function ownersOf(cloud: Cloud, labels: Uint16Array, known: readonly Verdict[], tolerance: number) {
  const owners = new Int16Array(labels.length).fill(-1), least = new Float32Array(labels.length).fill(tolerance);
  const gaps = known.map(({ object }) => cloud.gapToSurface(object));
  known.forEach(({ object }, k) =>
    cloud.forEachIn(cloud.windowOf(object, tolerance), (pixel) => {
      const gap = labels[pixel] ? gaps[k]!(pixel) : Infinity;
      if (gap < least[pixel]!) least[pixel] = gap, owners[pixel] = k;
    })
  );
  return { owners, gaps };
}
