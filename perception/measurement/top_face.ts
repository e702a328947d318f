/** Edges are ragged in depth and sharp in colour, so a flat top of one colour is outlined by that. */
import type { Point } from "../../intents/geometry.ts";
import { shareOf, thinned } from "../segmentation/statistics.ts";
import type { Cloud } from "./cloud.ts";
import { areAlike, medianColourOf } from "./words.ts";

/** Depth has an edge within this many pixels of its true place. */
const RAGGED = 4;
/** The sides are of the same paint as the top, and differ only by their shade. */
const ONE_FACE = { chroma: 0.03, brightness: 1.07 };

/** The edge of the face that some pixels are on, at a height. None if it has no one colour that sets it off. */
export function edgeByColour(cloud: Cloud, pixels: readonly number[], height: number): Point[] | undefined {
  const colour = medianColourOf(thinned(pixels, 100).map((pixel) => cloud.colourAt(pixel)));
  const matches = (pixel: number) => areAlike(colour, cloud.colourAt(pixel), ONE_FACE);
  if (shareOf(thinned(pixels, 100), matches) < 0.7) return undefined;

  const steps = [1, -1, cloud.width, -cloud.width], face = new Set(pixels.filter(matches)), edge = new Set<number>();
  let front = [...face];
  for (let ring = 0; ring <= RAGGED; ring++) {
    const next: number[] = [];
    for (const pixel of front) {
      for (const step of steps) {
        if (face.has(pixel + step)) continue;
        if (!matches(pixel + step)) edge.add(pixel + step);
        else if (ring < RAGGED) face.add(pixel + step), next.push(pixel + step);
      }
    }
    if (ring < RAGGED) front = next;
  }
  // Where the colour runs on, it is that of the table or of a neighbour too.
  if (front.length > edge.size / 12) return undefined;
  // The first pixel of another colour is the one that the edge runs through.
  return [...edge].map((pixel) => cloud.pointAtHeight(pixel, height));
}
