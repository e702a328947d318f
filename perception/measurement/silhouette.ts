/** Edges are ragged in depth and sharp in colour, so what is of one colour is outlined by that. */
import { planarDistance, type Point } from "../../intents/geometry.ts";
import { shareOf, thinned } from "../segmentation/statistics.ts";
import { Outline } from "./outline.ts";
import { isOnBorder, type LabelledCloud } from "./surface_points.ts";
import { areAlike, medianColourOf } from "./words.ts";

/** Depth has an edge within this many pixels of its true place. */
const RAGGED = 5;
/** A top differs from the sides of the same paint only by its shade. */
const ONE_FACE = { chroma: 0.03, brightness: 1.07 }, ONE_PAINT = { chroma: 0.06, brightness: 2 };

/**
 * The edge of a flat top at a height, from those of an object's pixels that are `onTop`. None if it has no one colour
 * that sets it off, or if the object shows behind or beside it: then it is only the lit side of something round.
 */
export function edgeOfTop(
  view: LabelledCloud,
  pixels: readonly number[],
  onTop: readonly number[],
  top: number,
): Point[] | undefined {
  const { cloud } = view, atTop = (edge: number[] | undefined) => edge?.map((pixel) => cloud.pointAtHeight(pixel, top));
  const face = atTop(edgeByColour(view, onTop, ONE_FACE)), whole = face && atTop(edgeByColour(view, pixels, ONE_PAINT));
  if (!face || !whole) return face;
  const [inner, outer] = [new Outline(face), new Outline(whole)], [x, y] = inner.rectangle().centre;
  const away = Math.atan2(y - cloud.camera.position[1], x - cloud.camera.position[0]);
  const beyond = [-1, 0, 1].map((quarters) =>
    outer.reachTowards(away + quarters * Math.PI / 2) - inner.reachTowards(away + quarters * Math.PI / 2)
  );
  return Math.max(...beyond) < 2.5 * cloud.pixelSizeAt([x, y, top]) ? face : undefined;
}

/**
 * The widest outline of a body that is round in section, as a fruit or a lying can is. Its flanks give no depth, but
 * its silhouette shows them. Seen aslant, that is longer than the body by what its height adds.
 */
export function waistOf(view: LabelledCloud, pixels: readonly number[], top: number, radius: number): Point[] {
  const { cloud } = view, edge = edgeByColour(view, pixels, ONE_PAINT) ?? pixels.filter((i) => isOnBorder(view, i));
  const points = edge.map((pixel) => cloud.pointAtHeight(pixel, top - radius));
  const { centre } = new Outline(points).rectangle(), { position } = cloud.camera;
  const across = planarDistance(centre, position) || 1e-9, range = Math.hypot(across, position[2] - top + radius);
  const stretch = 1 - (position[2] - top + radius) / range;
  const away = [(centre[0] - position[0]) / across, (centre[1] - position[1]) / across] as const;
  const most = radius / (1 - stretch), margin = cloud.pixelSizeAt([centre[0], centre[1], top]) / 2;
  return points.map(([x, y]) => {
    const along = (x - centre[0]) * away[0] + (y - centre[1]) * away[1];
    const excess = stretch * Math.max(-most, Math.min(along, most));
    // The edge runs through the middle of its pixels, and those are half outside.
    const inwards = 1 - margin / (planarDistance([x, y], centre) || 1);
    return [
      centre[0] + (x - centre[0]) * inwards - excess * away[0],
      centre[1] + (y - centre[1]) * inwards - excess * away[1],
    ];
  });
}

/** The pixels through which the edge of a patch runs, if it is of one colour and that ends near the patch. */
function edgeByColour({ cloud, labels }: LabelledCloud, pixels: readonly number[], alike: typeof ONE_FACE) {
  const some = thinned(pixels, 100), colour = medianColourOf(some.map((pixel) => cloud.colourAt(pixel)));
  const own = labels[pixels[0]!];
  const matches = (i: number) => (labels[i] === own || labels[i] === 0) && areAlike(colour, cloud.colourAt(i), alike);
  if (shareOf(some, matches) < 0.7) return undefined;

  const steps = [1, -1, cloud.width, -cloud.width], edge = new Set<number>();
  let front = pixels.filter(matches);
  const patch = new Set(front);
  for (let ring = 0; ring <= RAGGED; ring++) {
    const next: number[] = [];
    for (const pixel of front) {
      for (const step of steps) {
        if (patch.has(pixel + step)) continue;
        if (!matches(pixel + step)) edge.add(pixel + step);
        else if (ring < RAGGED) patch.add(pixel + step), next.push(pixel + step);
      }
    }
    if (ring < RAGGED) front = next;
  }
  // Where the colour runs on, it is that of the table too.
  return front.length > edge.size / 12 ? undefined : [...edge];
}
