/** Recognises an open container by its measured hollow. */
import { planarDistance, type Point, toBase, toLocal, type Vec3 } from "../../../intents/geometry.ts";
import { WALL } from "../../../intents/scene.ts";
import { largestGroupOf, median, shareOf, thinned } from "../../segmentation/statistics.ts";
import { type Extent, type LabelledCloud, MOST_POINTS } from "../cloud/surface_points.ts";
import { boxOf, type Footprint, Outline } from "./outline.ts";

/** In metres. */
export const NARROWEST_CONTAINER = 0.05;
/** How far from a rim its flying pixels may lie, in metres. */
const STRAYING = 0.03;
/** A rim must be seen in this share of the directions from its middle. */
const RIM = { sectors: 16, closed: 0.6 };
/** A ring whose hole is narrower than this share of it has no room for a finger beside a wall, and counts as solid. */
const LEAST_OPENING = 0.72;

/** Its footprint, if it is an open container. */
export function containerFootprintOf(view: LabelledCloud, extent: Extent): Footprint | undefined {
  const { cloud, noise } = view, { top, lowest, pixels, points } = extent;
  const level = top - Math.max(2 * noise, (top - lowest) / 4);
  const highest = pixels.filter((pixel) => cloud.image.depth[pixel] && cloud.zOf(pixel) > level);
  const rim = thinned(highest, MOST_POINTS).map((pixel) => cloud.pointOf(pixel));
  if (rim.length < 10 || hasSummit(rim)) return undefined;
  const footprint = alongRim(new Outline([...points, ...rim]).simplest(), rim);
  return footprint.size[1] > NARROWEST_CONTAINER && hasHollow(view, extent, footprint, rim) ? footprint : undefined;
}

/** Whether a closed rim stands around a floor that is measurably lower. */
function hasHollow(
  { cloud, sharp, labels, noise }: LabelledCloud,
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
  cloud.forEachIn(cloud.windowOf(body), (pixel) => {
    if (labels[pixel] === own || labels[pixel] === 0) candidates.push(pixel);
  });
  const inside = thinned(candidates, 1500).map((pixel) => cloud.pointOf(pixel)).filter((it) =>
    polar(it).out < LEAST_OPENING
  );
  // The floor of a deep and narrow one is out of sight, but then its far wall is seen from within.
  const { position } = cloud.camera, range = planarDistance(position, [x, y]);
  const isFarWall = (point: Vec3) => point[2] < top - 2 * step && planarDistance(position, point) > range + width / 4;
  const showsFarWall = shareOf(thinned(pixels, 200), (pixel) => isFarWall(sharp.pointOf(pixel))) > 0.1;
  const isSunk = inside.length < 8 || shareOf(inside, ([, , z]) => z < top - step) > 0.8;
  return isSunk && (showsFarWall || inside.length > 150);
}

/** Whether the highest points fill their own middle, as those of a rim cannot. It spares most solids the fit of one. */
function hasSummit(highest: readonly Vec3[]): boolean {
  const { centre, size: [, width] } = new Outline(thinned(highest, 100)).rectangle();
  return shareOf(highest, (point) => planarDistance(point, centre) < width / 4) > 0.08;
}

/** Flying pixels enlarge a footprint. This moves each of its sides to where most of the rim's points are. */
export function alongRim(footprint: Footprint, rim: readonly Point[]): Footprint {
  const { pose, size } = boxOf(footprint, 0, 0), points = rim.map((point) => toLocal(pose, point));
  if (footprint.round) {
    const across = 2 * outsideOf(points.map(([x, y]) => Math.hypot(x, y)), size[0] / 2);
    return { ...footprint, size: [across, across] };
  }
  const reach = (axis: 0 | 1, sign: number) => outsideOf(points.map((it) => sign * it[axis]), size[axis] / 2);
  const [front, back, left, right] = [reach(0, 1), reach(0, -1), reach(1, 1), reach(1, -1)];
  return {
    ...footprint,
    centre: toBase(pose, [(front - back) / 2, (left - right) / 2]),
    size: [front + back, left + right],
  };
}

/** The outer face of the wall that some points show within `STRAYING` of an `outline`. All are distances along one line. */
function outsideOf(distances: readonly number[], outline: number): number {
  const near = distances.filter((it) => it > outline - STRAYING);
  const wall = largestGroupOf(near, thinned(near, 30).map((middle) => (it) => Math.abs(it - middle) < WALL));
  return wall.length < Math.max(15, near.length / 2) ? outline : median(wall) + 0.6 * WALL;
}
