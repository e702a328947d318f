/** What one object's pixels tell of its shape. */
import { toBase, toLocal, type Vec3 } from "../../intents/geometry.ts";
import { median, percentile, shareOf, thinned } from "../segmentation/statistics.ts";
import { behindOthers, mirrored } from "./hidden_side.ts";
import { type Footprint, Outline } from "./outline.ts";
import { roundRimOf } from "./rim.ts";
import { isOnBorder, type LabelledCloud, smoothedPoint, withoutStrays } from "./surface_points.ts";

/** An object from above, and how high it reaches. What it stands on is not known yet. */
export interface Shape {
  readonly footprint: Footprint;
  readonly top: number;
  /** Of the lowest point that is seen. */
  readonly lowest: number;
  readonly isHollow: boolean;
  /** The share of its footprint in which it is seen to be as high as its top. */
  readonly flatShare: number;
  readonly pixels: readonly number[];
}

const MOST_POINTS = 700;
/** A rim must be seen in this share of the directions from its middle. */
const RIM = { sectors: 16, closed: 0.6 };
/** A ring whose hole is narrower than this share of it has no room for a finger beside a wall, and counts as solid. */
const LEAST_OPENING = 0.72;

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
  if (points.length < 10) return undefined;

  const known = { top, lowest, pixels }, vessel = vesselOf(view, known, points);
  if (vessel) return { ...known, footprint: vessel, isHollow: true, flatShare: 0 };

  const summit = new Outline(points.filter(([, , z]) => z > top - Math.max(3 * noise, (top - lowest) / 6))).rectangle();
  const upper = thinned(border.filter((pixel) => cloud.zOf(pixel) > (top + lowest) / 2), 200);
  const behind = behindOthers(view, upper), isCutOff = behind.length > upper.length / 8;
  const whole = new Outline([...points, ...mirrored(view, points, summit.centre), ...isCutOff ? behind : []]);
  const footprint = whole.simplest();

  const middle: Vec3 = [footprint.centre[0], footprint.centre[1], top], { position } = cloud.camera;
  const pixelArea = cloud.pixelSizeAt(middle) ** 2 * -cloud.depthOf(middle) / (top - position[2]);
  const level = shareOf(heights, (z) => z > top - 2 * noise) * pixels.length * pixelArea;
  const area = footprint.size[0] * footprint.size[1] * (footprint.round ? Math.PI / 4 : 1);
  return { ...known, footprint, isHollow: false, flatShare: level / area };
}

type Extent = Pick<Shape, "top" | "lowest" | "pixels">;

/** Its footprint, if it is an open container. */
function vesselOf(view: LabelledCloud, extent: Extent, points: readonly Vec3[]): Footprint | undefined {
  const { cloud, noise } = view,
    { top, lowest, pixels } = extent,
    level = top - Math.max(2 * noise, (top - lowest) / 4);
  // A thin rim is mostly strays, which the circle's fit can bear.
  const rim = thinned(pixels.filter((pixel) => cloud.zOf(pixel) > level), MOST_POINTS).map((pixel) =>
    cloud.pointOf(pixel)
  );
  const round = roundRimOf(rim, [...points, ...rim], Math.max(0.004, 1.6 * noise));
  const footprint = round ?? new Outline([...points, ...rim]).rectangle();
  return hasHollow(view, extent, footprint, rim) ? footprint : undefined;
}

/** Whether a closed rim stands around a floor that is measurably lower. */
function hasHollow(
  { cloud, labels, noise }: LabelledCloud,
  { top, lowest, pixels }: Extent,
  { centre, yaw, size: [length, width], round }: Footprint,
  rim: readonly Vec3[],
): boolean {
  const [x, y] = toBase({ position: [centre[0], centre[1], 0], yaw }, [round ? (width - length) / 2 : 0, 0]);
  const body = {
    pose: { position: [x, y, (top + lowest) / 2], yaw },
    size: [round ? width : length, width, top - lowest],
  } as const;
  /** `out` goes from 0 in the middle to 1 on the outline. */
  const polar = (point: Vec3) => {
    const [along, across] = toLocal(body.pose, point), u = 2 * along / body.size[0], v = 2 * across / width;
    return { out: round ? Math.hypot(u, v) : Math.max(Math.abs(u), Math.abs(v)), angle: Math.atan2(v, u) };
  };
  const step = Math.max(0.005, 2.5 * noise), own = labels[pixels[0]!];
  const sectors = new Set(
    rim.map(polar).flatMap(({ out, angle }) =>
      out > LEAST_OPENING ? Math.floor((angle / Math.PI + 1) / 2 * RIM.sectors) : []
    ),
  );
  if (sectors.size < RIM.closed * RIM.sectors) return false;

  // A thin floor may be taken for the table.
  const candidates: number[] = [];
  cloud.forEachIn(
    cloud.windowOf(body),
    (pixel) => void ((labels[pixel] === own || labels[pixel] === 0) && candidates.push(pixel)),
  );
  const inside = thinned(candidates, 1500).map((pixel) => cloud.pointOf(pixel)).filter((it) =>
    polar(it).out < LEAST_OPENING
  );
  // The floor of a deep and narrow one is out of sight, but then its far wall is seen from within.
  return inside.length >= 8 ? shareOf(inside, ([, , z]) => z < top - step) > 0.8 : top - lowest > 2 * step;
}
