/** What one object's pixels tell of its shape. */
import { type Point, toLocal, type Vec3 } from "../../intents/geometry.ts";
import { median, percentile, shareOf, thinned } from "../segmentation/statistics.ts";
import type { Cloud } from "./cloud.ts";
import { type Footprint, Outline } from "./outline.ts";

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

/** The cloud with each pixel's object, or 0, and the deviation of its depth in metres. */
export interface LabelledCloud {
  readonly cloud: Cloud;
  readonly labels: Uint16Array;
  readonly noise: number;
}

const MOST_POINTS = 1200;
/** Neighbours on one surface differ in depth by less than this many times a pixel's side. */
const STEEPEST = 6;
/** A rim must be seen in this share of the directions from its middle. */
const RIM = { sectors: 16, closed: 0.7 };
/** A ring whose hole is narrower than this share of it has no room for a finger beside a wall, and counts as solid. */
const LEAST_OPENING = 0.72;

export function shapeOf(view: LabelledCloud, pixels: readonly number[]): Shape | undefined {
  const { cloud, noise } = view, inner = innerOf(view, pixels);
  if (inner.length < 10) return undefined;
  const points = thinned(inner, MOST_POINTS).map((pixel) => smoothedPoint(view, pixel)),
    heights = points.map((it) => it[2]);
  const highest = percentile(heights, 0.99), top = median(heights.filter((z) => z > highest - 3 * noise));
  const border = thinned(borderOf(view, inner), MOST_POINTS / 2).map((pixel) => smoothedPoint(view, pixel));

  const seen = new Outline([...border, ...thinned(points, MOST_POINTS / 2)]), box = seen.rectangle();
  const asVessel = seen.circle() ?? seen.circleWithHandle() ?? box;
  const isHollow = hasHollow(view, view.labels[pixels[0]!]!, asVessel, top, points);
  const whole = isHollow
    ? seen
    : new Outline([...border, ...thinned(points, MOST_POINTS / 2), ...hiddenSide(cloud, border, top, box)]);
  const footprint = isHollow ? asVessel : whole.circle() ?? whole.rectangle();

  const [length, width] = footprint.size, pixelSize = cloud.pixelSizeAt(points[0]!);
  const level = shareOf(heights, (z) => z > top - 2 * noise) * pixels.length * pixelSize ** 2 /
    slopeTo(cloud, points[0]!).sin;
  const flatShare = level / (length * width * (footprint.round ? Math.PI / 4 : 1));
  return { footprint, top, lowest: percentile(heights, 0.01), isHollow, flatShare, pixels };
}

/** Without the flying pixels that a depth camera strews between an edge and what lies behind it. */
function innerOf({ cloud, labels, noise }: LabelledCloud, pixels: readonly number[]): number[] {
  const { width, image: { depth, intrinsics: { fx } } } = cloud;
  const around = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1];
  return pixels.filter((pixel) => {
    const z = depth[pixel]!, most = Math.max(2 * noise, STEEPEST / 2 * z / fx);
    let near = 0;
    for (const step of around) {
      if (labels[pixel + step] === labels[pixel] && Math.abs(depth[pixel + step]! - z) < most) near++;
    }
    return near >= 4;
  });
}

/** The pixels within two of the object's edge in the image. */
function borderOf({ cloud: { width }, labels }: LabelledCloud, pixels: readonly number[]): number[] {
  return pixels.filter((i) => [2, -2, 2 * width, -2 * width].some((step) => labels[i + step] !== labels[i]));
}

/** A pixel's point, with its depth averaged over those around it on the same surface. */
function smoothedPoint({ cloud, labels }: LabelledCloud, pixel: number): Vec3 {
  const { width, camera: { position }, image: { depth, intrinsics: { fx } } } = cloud, z = depth[pixel]!;
  let sum = 0, count = 0;
  for (let v = -width; v <= width; v += width) {
    for (let i = pixel + v - 1; i <= pixel + v + 1; i++) {
      if (labels[i] === labels[pixel] && Math.abs(depth[i]! - z) < STEEPEST * z / fx) sum += depth[i]!, count++;
    }
  }
  const [x, y, height] = cloud.pointOf(pixel),
    along = (value: number, axis: 0 | 1 | 2) => position[axis] + (value - position[axis]) * sum / count / z;
  return [along(x, 0), along(y, 1), along(height, 2)];
}

/** How the camera's ray falls on a point: the sine and cosine of its slope, and its heading. */
function slopeTo({ camera: { position } }: Cloud, [x, y, z]: Vec3) {
  const across = Math.hypot(x - position[0], y - position[1]) || 1e-9, range = Math.hypot(across, position[2] - z);
  const away: Point = [(x - position[0]) / across, (y - position[1]) / across];
  return { sin: (position[2] - z) / range, cos: across / range, away };
}

/**
 * A rounded body goes on past the edge at which the camera loses sight of it. The further that edge lies below its top,
 * the rounder it is: an arc of radius r is left at r (1 - cos) below its top, and r (1 - sin) short of its side.
 */
function hiddenSide(cloud: Cloud, border: readonly Vec3[], top: number, { centre, size }: Footprint): Point[] {
  const { sin, cos, away } = slopeTo(cloud, [centre[0], centre[1], top]), widest = Math.min(...size) / 2;
  return border.filter(([x, y]) => (x - centre[0]) * away[0] + (y - centre[1]) * away[1] > 0).flatMap(([x, y, z]) => {
    const radius = (top - z) / (1 - cos);
    if (radius > 1.5 * widest) return [];
    const beyond = Math.max(0, Math.min(radius, widest)) * (1 - sin);
    return [[x + away[0] * beyond, y + away[1] * beyond] as const];
  });
}

/** Whether a closed rim stands around a floor that is measurably lower. */
function hasHollow(
  view: LabelledCloud,
  label: number,
  footprint: Footprint,
  top: number,
  points: readonly Vec3[],
): boolean {
  const { cloud, labels, noise } = view, { yaw, size: [length, width], round } = footprint;
  const shift = round ? (width - length) / 2 : 0, a = (round ? width : length) / 2, b = width / 2;
  const pose = {
    position: [footprint.centre[0] + shift * Math.cos(yaw), footprint.centre[1] + shift * Math.sin(yaw), top],
    yaw,
  } as const;
  /** From 0 in the middle to 1 on the outline, and the direction. */
  const polar = (point: Vec3) => {
    const [x, y] = toLocal(pose, point), u = x / a, v = y / b;
    return { out: round ? Math.hypot(u, v) : Math.max(Math.abs(u), Math.abs(v)), angle: Math.atan2(v, u) };
  };
  const inside: number[] = [];
  const window = cloud.windowOf({
    pose: { ...pose, position: [pose.position[0], pose.position[1], top - 0.1] },
    size: [2 * a, 2 * b, 0.2],
  });
  cloud.forEachIn(window, (pixel) => {
    if (pixel % 3 === 0 && (labels[pixel] === label || labels[pixel] === 0)) {
      const point = cloud.pointOf(pixel), { out } = polar(point);
      if (out < LEAST_OPENING) inside.push(point[2]);
    }
  });
  const lowest = percentile(points.map((it) => it[2]), 0.02);
  const step = Math.max(0.005, 2.5 * noise);
  // The floor of a deep and narrow one is out of sight, but then its far wall is seen from within.
  const isSunk = inside.length >= 12 ? shareOf(inside, (z) => z < top - step) > 0.8 : top - lowest > 2 * step;
  if (!isSunk) return false;
  const rim = points.filter(([, , z]) => z > top - Math.max(step, (top - lowest) / 5)).map(polar).filter(({ out }) =>
    out > LEAST_OPENING
  );
  const sectors = new Set(rim.map(({ angle }) => Math.floor((angle / Math.PI + 1) / 2 * RIM.sectors)));
  return sectors.size >= RIM.closed * RIM.sectors;
}
