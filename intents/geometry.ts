import { between, type Rng } from "./random.ts";

/** Metres, in the robot's base frame: x forward, y to the left, z up. */
export type Vec3 = readonly [x: number, y: number, z: number];

/** A point seen from above. Any {@linkcode Vec3} will do as one. */
export type Point = readonly [x: number, y: number, ...rest: number[]];

/** The centre of an upright box, and its turn about the vertical in radians. */
export interface Pose {
  /** In the robot's base frame. */
  readonly position: Vec3;
  /** In radians. */
  readonly yaw: number;
}

/** An upright box. `size` holds whole lengths along its own axes. */
export interface Box {
  /** Of its centre. */
  readonly pose: Pose;
  /** Its full sides, along its own axes. */
  readonly size: Vec3;
  /** Its outline is the ellipse within the box. If that is "unknown", it may be either. */
  readonly round?: boolean | "unknown";
}

/** A rectangle on the table, along the axes of the base frame. */
export interface Area {
  /** The corner with the least x and y. */
  readonly min: Point;
  /** The opposite one. */
  readonly max: Point;
}

export const bottomOf = ({ pose, size }: Box): number => pose.position[2] - size[2] / 2;
export const topOf = ({ pose, size }: Box): number => pose.position[2] + size[2] / 2;

/** The radius of the smallest circle around a box's footprint. */
export const radiusOf = ({ size }: Pick<Box, "size">): number => Math.sqrt(size[0] ** 2 + size[1] ** 2) / 2;

/** Two sides count as equal if they differ by less than this, in metres. A round outline is measured less well. */
const SQUARE = 0.0015, CIRCULAR = 0.004;

/** Whether a quarter turn leaves a box the same. */
export const isSquare = ({ size }: Pick<Box, "size">): boolean => Math.abs(size[0] - size[1]) < SQUARE;

/** Whether any turn leaves an outline the same. */
export const isCircular = ({ size, round }: Pick<Box, "size" | "round">): boolean =>
  round === true && Math.abs(size[0] - size[1]) < CIRCULAR;

/** The area of the rectangle under a box. */
export const footprintArea = ({ size }: Box): number => size[0] * size[1];

/** The side of a cube of the same volume. */
export const bulkOf = ({ size }: Box): number => Math.cbrt(size[0] * size[1] * size[2]);

/** Whether a box has the proportions of a cylinder on its side: oblong from above, and as tall as it is one way across. */
export function mayLieOnItsSide([x, y, z]: Vec3): boolean {
  const areAlike = (a: number, b: number) => Math.abs(a - b) <= 0.1 * Math.max(a, b);
  return !areAlike(x, y) && (areAlike(x, z) || areAlike(y, z));
}

/** Whether a box has the proportions of a ball: round from above, and as tall as it is wide. */
export const mayBeBall = ({ round, size: [x, y, z] }: Pick<Box, "size" | "round">): boolean =>
  round === true && Math.abs(z / Math.min(x, y) - 1) < 0.15;

export const planarDistance = (a: Point, b: Point): number => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
export const distance = (a: Vec3, b: Vec3): number => Math.sqrt(planarDistance(a, b) ** 2 + (a[2] - b[2]) ** 2);

/** A point of the base frame, along a pose's own axes. */
export function toLocal({ position, yaw }: Pose, point: Point): Point {
  const dx = point[0] - position[0], dy = point[1] - position[1];
  return [dx * Math.cos(yaw) + dy * Math.sin(yaw), dy * Math.cos(yaw) - dx * Math.sin(yaw)];
}

/** The inverse of {@linkcode toLocal}. */
export function toBase({ position, yaw }: Pose, [x, y]: Point): Point {
  return [position[0] + x * Math.cos(yaw) - y * Math.sin(yaw), position[1] + x * Math.sin(yaw) + y * Math.cos(yaw)];
}

export function cornersOf({ pose, size }: Box): Point[] {
  const x = size[0] / 2, y = size[1] / 2;
  return [toBase(pose, [x, y]), toBase(pose, [-x, y]), toBase(pose, [-x, -y]), toBase(pose, [x, -y])];
}

/** A footprint as a polygon. A round one gets `roundCorners` corners. */
export function polygonOf(box: Box, roundCorners: number): Point[] {
  if (box.round !== true) return cornersOf(box);
  return Array.from({ length: roundCorners }, (_, i) => 2 * Math.PI * i / roundCorners)
    .map((angle) => toBase(box.pose, [box.size[0] / 2 * Math.cos(angle), box.size[1] / 2 * Math.sin(angle)]));
}

/** Whether a point lies over a box, at least `inset` from its edges. */
export function isOver(box: Box, point: Point, inset = 0): boolean {
  const [x, y] = toLocal(box.pose, point), a = box.size[0] / 2 - inset, b = box.size[1] / 2 - inset;
  return Math.abs(x) <= a && Math.abs(y) <= b && (box.round !== true || (x / a) ** 2 + (y / b) ** 2 <= 1);
}

export function isInArea({ min, max }: Area, [x, y]: Point, inset = 0): boolean {
  return x >= min[0] + inset && x <= max[0] - inset && y >= min[1] + inset && y <= max[1] - inset;
}

/** The smallest area that holds a box's footprint. */
export const areaUnder = (box: Box): Area => boundsOf(cornersOf(box));

/** The smallest area that holds some points, with a margin around them. */
export function boundsOf(points: readonly Point[], margin = 0): Area {
  const xs = points.map(([x]) => x), ys = points.map(([, y]) => y);
  return {
    min: [Math.min(...xs) - margin, Math.min(...ys) - margin],
    max: [Math.max(...xs) + margin, Math.max(...ys) + margin],
  };
}

/** Whether two areas share more than an edge. */
export function areasOverlap(a: Area, b: Area): boolean {
  return a.min[0] < b.max[0] && b.min[0] < a.max[0] && a.min[1] < b.max[1] && b.min[1] < a.max[1];
}

/** A random point, `inset` from the edges where there is room for that. */
export function pointInArea({ min, max }: Area, inset: number, rng: Rng): Point {
  const along = (axis: 0 | 1) => {
    const room = Math.min(inset, (max[axis] - min[axis]) / 2);
    return between(rng, min[axis] + room, max[axis] - room);
  };
  return [along(0), along(1)];
}

export function pointAround([x, y]: Point, radius: number, angle: number): Point {
  return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
}

/** Whether two footprints are less than `gap` apart. A negative gap asks for an overlap of that depth. */
export function footprintsMeet(a: Box, b: Box, gap = 0): boolean {
  if (planarDistance(a.pose.position, b.pose.position) >= radiusOf(a) + radiusOf(b) + Math.max(gap, 0)) return false;
  return !separatedAlongAxesOf(a, b, gap) && !separatedAlongAxesOf(b, a, gap) &&
    (!(a.round === true || b.round === true) || gapToCircle(a, b) < gap);
}

/** From the circle around a round footprint to another footprint. It is negative where they overlap. */
function gapToCircle(a: Box, b: Box): number {
  if (a.round !== true) return gapToCircle(b, a);
  const radius = ({ size }: Box) => Math.max(size[0], size[1]) / 2, centre = a.pose.position;
  if (b.round === true) return planarDistance(centre, b.pose.position) - radius(a) - radius(b);
  return isOver(b, centre) ? -Infinity : gapToPoint(b, centre) - radius(a);
}

/** From a point to the nearest point of a footprint. */
export function gapToPoint(box: Box, point: Point): number {
  const [x, y] = toLocal(box.pose, point);
  return Math.hypot(Math.max(0, Math.abs(x) - box.size[0] / 2), Math.max(0, Math.abs(y) - box.size[1] / 2));
}

/** The shortest way from one footprint to another. */
export function footprintGap(a: Box, b: Box): number {
  if (footprintsMeet(a, b)) return 0;
  const betweenBoxes = separatedAlongAxesOf(a, b, 0) || separatedAlongAxesOf(b, a, 0)
    ? Math.min(...cornersOf(a).map((it) => gapToPoint(b, it)), ...cornersOf(b).map((it) => gapToPoint(a, it)))
    : 0;
  return a.round === true || b.round === true ? Math.max(betweenBoxes, gapToCircle(a, b)) : betweenBoxes;
}

/** Whether two boxes share more than `depth` in every direction. */
export function boxesOverlap(a: Box, b: Box, depth = 0): boolean {
  return Math.min(topOf(a), topOf(b)) - Math.max(bottomOf(a), bottomOf(b)) > depth && footprintsMeet(a, b, -depth);
}

function separatedAlongAxesOf(a: Box, b: Box, gap: number): boolean {
  const [x, y] = toLocal(a.pose, b.pose.position);
  const cos = Math.abs(Math.cos(b.pose.yaw - a.pose.yaw)), sin = Math.abs(Math.sin(b.pose.yaw - a.pose.yaw));
  return Math.abs(x) >= (a.size[0] + b.size[0] * cos + b.size[1] * sin) / 2 + gap ||
    Math.abs(y) >= (a.size[1] + b.size[0] * sin + b.size[1] * cos) / 2 + gap;
}
