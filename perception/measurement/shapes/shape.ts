/** What one object's pixels tell of its shape. */
import type { Box, Vec3 } from "../../../intents/geometry.ts";
import { WALL } from "../../../intents/scene.ts";
import { percentile, shareOf, thinned } from "../../segmentation/statistics.ts";
import {
  type Extent,
  isOfBackground,
  isOnBorder,
  type LabelledCloud,
  MOST_POINTS,
  smoothedPoint,
  spanOf,
  withoutStrays,
} from "../cloud/surface_points.ts";
import { areAlike, ONE_PAINT } from "../colours.ts";
import { behindOthers } from "./hidden_side.ts";
import { alongRim, containerFootprintOf, NARROWEST_CONTAINER } from "./hollow.ts";
import { boxOf, type Footprint, Outline } from "./outline.ts";
import { type Crown, solidOutlineOf } from "./solid_outline.ts";

/** An object from above, and how high it reaches. What it stands on is not known yet. */
export interface Shape extends Extent {
  readonly footprint: Footprint;
  readonly isHollow: boolean;
  readonly crown: Crown;
  /** Another shape stands on it, so that little but its sides is seen. */
  readonly isCovered?: boolean;
}

export const seenPartOf = ({ footprint, lowest, top }: Shape): Box => boxOf(footprint, lowest, top);

/** `table` is the height of the table. */
export function shapeOf(view: LabelledCloud, pixels: readonly number[], table: number): Shape | undefined {
  const { cloud, noise } = view, sound = withoutStrays(view, pixels);
  if (sound.length < 10) return undefined;
  const border = sound.filter((i) => isOnBorder(view, i)), { top, lowest } = spanOf(view, sound);
  // At its foot, a segment takes in bumps of the table or of a floor.
  const foot = table + Math.min(WALL + 4 * noise, (top - table) / 2);
  const colour = cloud.medianColourOf(sound);
  const points: Vec3[] = [];
  for (const pixel of [...thinned(sound, MOST_POINTS), ...thinned(border, MOST_POINTS)]) {
    const point = smoothedPoint(view, pixel);
    const isPainted = areAlike(colour, cloud.colourAt(pixel), ONE_PAINT);
    const belongs = point[2] > foot ? isPainted || !isOfBackground(view, pixel) : isPainted && view.offTable[pixel];
    if (belongs) points.push(point);
  }

  const known = { top, lowest, pixels, points };
  const round = view.rims.find((rim) => shareOf(thinned(pixels, 50), (pixel) => rim.pixels.has(pixel)) > 0.5);
  if (round) return { ...known, top: round.top, footprint: round.footprint, isHollow: true, crown: "other" };
  if (shareOf(thinned(pixels, 50), (pixel) => view.isShallow[pixel] === 1) > 0.8) {
    const edge = thinned(border, 2 * MOST_POINTS).flatMap((pixel) =>
      cloud.image.depth[pixel] ? [cloud.pointOf(pixel)] : []
    );
    const rim = percentile(edge.map(([, , z]) => z), 0.93);
    const footprint = alongRim(new Outline(points).simplest(), edge.filter(([, , z]) => z > rim - 3 * noise));
    if (footprint.size[1] > NARROWEST_CONTAINER) {
      return { ...known, top: Math.max(rim, top), footprint, isHollow: true, crown: "other" };
    }
  }
  // Seen from above, a thin wall is nothing but strays.
  const raw = thinned(pixels, 4 * MOST_POINTS).filter((pixel) => cloud.image.depth[pixel]).map((it) => cloud.zOf(it));
  const rawTop = percentile(raw, 0.995) - noise;
  const open = { ...known, top: rawTop > top + 2 * noise ? rawTop : top }, vessel = containerFootprintOf(view, open);
  if (vessel) return { ...open, footprint: vessel, isHollow: true, crown: "other" };
  if (points.length < 10) return undefined;

  const { outline, crown } = solidOutlineOf(view, known, table), seen = new Outline(outline).simplest();
  const upper = thinned(border.filter((pixel) => view.sharp.zOf(pixel) > (top + lowest) / 2), 200);
  // An outline that looks round is whole, so nothing of it is hidden behind another object.
  const cut = seen.round ? [] : behindOthers(view, upper);
  const footprint = cut.length > upper.length / 5 ? new Outline([...outline, ...cut]).rectangle() : seen;
  return { ...known, footprint, isHollow: false, crown };
}
