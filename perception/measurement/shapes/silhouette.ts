/** Colour outlines a plain surface better than depth does. */
import { maskOf } from "../../segmentation/regions.ts";
import { shareOf, thinned } from "../../segmentation/statistics.ts";
import type { LabelledCloud } from "../cloud/surface_points.ts";
import { areAlike } from "../colours.ts";

export interface Silhouette {
  readonly inside: readonly number[];
  /** The pixels just outside it, each with one beside it that is inside. */
  readonly edge: ReadonlyMap<number, number>;
}

/** A segment has its edge within this many pixels of the true place. */
const RAGGED = 3;

/** The silhouette of the surface that some pixels show, if it has one colour and that colour ends near them. */
export function silhouetteOf(
  { cloud, labels }: LabelledCloud,
  pixels: readonly number[],
  likeness: { chroma: number; brightness: number },
): Silhouette | undefined {
  const some = thinned(pixels, 100), colour = cloud.medianColourOf(pixels, 100);
  const own = labels[pixels[0]!];
  const matches = (i: number) =>
    (labels[i] === own || labels[i] === 0) && areAlike(colour, cloud.colourAt(i), likeness);
  if (shareOf(some, matches) < 0.7) return undefined;

  const steps = [1, -1, cloud.width, -cloud.width], edge = new Map<number, number>();
  let front = pixels.filter(matches);
  const inside = [...front], isInside = maskOf(inside, labels.length);
  for (let ring = 0; ring <= RAGGED; ring++) {
    const next: number[] = [];
    for (const pixel of front) {
      for (const step of steps) {
        if (isInside[pixel + step]) continue;
        if (!matches(pixel + step)) edge.set(pixel + step, pixel);
        else if (ring < RAGGED) isInside[pixel + step] = 1, inside.push(pixel + step), next.push(pixel + step);
      }
    }
    if (ring < RAGGED) front = next;
  }
  // If the colour runs on past the segment, the table has it too, and it outlines nothing.
  return front.length > edge.size / 12 ? undefined : { inside, edge };
}
