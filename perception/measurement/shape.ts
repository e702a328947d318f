/** What one object's pixels tell of its shape. */
import { isOver, planarDistance, toBase, toLocal, type Vec3 } from "../../intents/geometry.ts";
import { median, percentile, shareOf, thinned } from "../segmentation/statistics.ts";
import { behindOthers, mirrored } from "./hidden_side.ts";
import { boxOf, type Footprint, Outline } from "./outline.ts";
import { roundRimOf } from "./rim.ts";
import { isOnBorder, type LabelledCloud, smoothedPoint, withoutStrays } from "./surface_points.ts";
import { edgeByColour } from "./top_face.ts";

/** An object from above, and how high it reaches. What it stands on is not known yet. */
export interface Shape {
  readonly footprint: Footprint;
  readonly top: number;
  /** Of the lowest point that is seen. */
  readonly lowest: number;
  readonly isHollow: boolean;
  /** Its top is flat and as wide as the rest, or is not, or only the upper edge of its sides is seen. */
  readonly crown: "flat" | "other" | "hidden";
  readonly pixels: readonly number[];
  /** Some of their points. */
  readonly points: readonly Vec3[];
}

const MOST_POINTS = 700;
/** A prism has this share of its points under its top. */
const WITHIN_TOP = 0.9;
/** In metres. */
const NARROWEST_CONTAINER = 0.05;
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

  const known = { top, lowest, pixels, points }, vessel = vesselOf(view, known, points);
  if (vessel) return { ...known, footprint: vessel, isHollow: true, crown: "other" };

  const upper = thinned(border.filter((pixel) => cloud.zOf(pixel) > (top + lowest) / 2), 200);
  const cut = behindOthers(view, upper), behind = cut.length > upper.length / 8 ? cut : [];
  const level = top - 2.5 * noise,
    crown = points.filter(([, , z]) => z > level),
    summit = new Outline(crown).rectangle();
  const shaft = boxOf(summit, lowest, top), isLow = top - table < 5 * noise;
  const showsTop = summit.size[1] > 4 * noise && shareOf(crown, (it) => isOver(shaft, it, summit.size[1] / 5)) > 0.08;
  // The sides of a prism add only noise to what its top tells.
  const isPrism = isLow || shareOf(points, (it) => isOver(shaft, it, -2 * noise)) > WITHIN_TOP;
  const seen = !isPrism
    ? [...points, ...mirrored(view, points, summit.centre)]
    : (showsTop && edgeByColour(cloud, sound.filter((pixel) => cloud.zOf(pixel) > level), top)) ||
      (isLow ? points : crown);
  const footprint = new Outline([...seen, ...behind]).simplest();
  return { ...known, footprint, isHollow: false, crown: !showsTop ? "hidden" : isPrism ? "flat" : "other" };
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
  const rectangle = new Outline([...points, ...rim]).rectangle(), tolerance = Math.max(0.004, 1.6 * noise);
  const walls = boxOf(rectangle, lowest, top), onWalls = shareOf(rim, (it) => !isOver(walls, it, 2.5 * tolerance));
  const footprint = roundRimOf(rim, [...points, ...rim], { tolerance, toBeat: onWalls }) ?? rectangle;
  return footprint.size[1] > NARROWEST_CONTAINER && hasHollow(view, extent, footprint, rim) ? footprint : undefined;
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
  const { position } = cloud.camera, range = planarDistance(position, [x, y]);
  const isFarWall = (point: Vec3) => point[2] < top - 2 * step && planarDistance(position, point) > range + width / 4;
  const showsFarWall = shareOf(thinned(pixels, 200), (pixel) => isFarWall(cloud.pointOf(pixel))) > 0.1;
  const isSunk = inside.length < 8 || shareOf(inside, ([, , z]) => z < top - step) > 0.8;
  return isSunk && (showsFarWall || inside.length > 150);
}
