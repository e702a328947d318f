/** What one object's pixels tell of its shape. */
import { median, percentile, thinned } from "../segmentation/statistics.ts";
import { behindOthers } from "./hidden_side.ts";
import { containerFootprintOf } from "./hollow.ts";
import { type Footprint, Outline } from "./outline.ts";
import { type Crown, solidOutlineOf } from "./solid_outline.ts";
import {
  type Extent,
  isOnBorder,
  type LabelledCloud,
  MOST_POINTS,
  smoothedPoint,
  withoutStrays,
} from "./surface_points.ts";

/** An object from above, and how high it reaches. What it stands on is not known yet. */
export interface Shape extends Extent {
  readonly footprint: Footprint;
  readonly isHollow: boolean;
  readonly crown: Crown;
  /** Another shape stands on it, so that little but its sides is seen. */
  readonly isCovered?: boolean;
}

/** `table` is the height of the table. */
export function shapeOf(view: LabelledCloud, pixels: readonly number[], table: number): Shape | undefined {
  const { cloud, noise } = view, sound = withoutStrays(view, pixels);
  if (sound.length < 10) return undefined;
  const pointsOf = (some: readonly number[]) => thinned(some, MOST_POINTS).map((pixel) => smoothedPoint(view, pixel));
  const surface = pointsOf(sound),
    heights = surface.map(([, , z]) => z),
    border = sound.filter((i) => isOnBorder(view, i));
  const highest = percentile(heights, 0.99), top = median(heights.filter((z) => z > highest - 3 * noise));
  const lowest = percentile(heights, 0.01);
  // At its foot, a segment takes in bumps of the table.
  const foot = table + Math.min(4 * noise, (top - table) / 2);
  const points = [...surface, ...pointsOf(border)].filter(([, , z]) => z > foot);

  const known = { top, lowest, pixels, points };
  // Seen from above, a thin wall is nothing but strays.
  const raw = thinned(pixels, 4 * MOST_POINTS).map((pixel) => cloud.zOf(pixel)),
    rawTop = percentile(raw, 0.995) - noise;
  const open = { ...known, top: rawTop > top + 2 * noise ? rawTop : top }, vessel = containerFootprintOf(view, open);
  if (vessel) return { ...open, footprint: vessel, isHollow: true, crown: "other" };
  if (points.length < 10) return undefined;

  const upper = thinned(border.filter((pixel) => cloud.zOf(pixel) > (top + lowest) / 2), 200);
  const cut = behindOthers(view, upper), behind = cut.length > upper.length / 8 ? cut : [];
  const { outline, crown } = solidOutlineOf(view, known, table, behind.length > 0);
  return { ...known, footprint: new Outline([...outline, ...behind]).simplest(), isHollow: false, crown };
}
