import { type Area, bottomOf, type Box, isOver, planarDistance, type Point, topOf } from "../../../intents/geometry.ts";

/** How far a measured length may be off, in metres. */
export const SLACK = 0.02;

/** How far in from its edges a table's corners and sides reach, in metres. */
const MARGIN = 0.11;

export const centre = ({ pose }: Box): Point => pose.position;
export const apart = (a: Box, b: Box): number => planarDistance(centre(a), centre(b));
const width = ({ size }: Box): number => Math.max(size[0], size[1]);
export const gap = (a: Box, b: Box): number => apart(a, b) - (width(a) + width(b)) / 2;

export const isWithin = (object: Box, host: Box): boolean => isOver(host, centre(object));
export const isLevelWith = (object: Box, below: Box): boolean => Math.abs(bottomOf(object) - topOf(below)) < 0.006;
export const isOn = (object: Box, below: Box): boolean => isWithin(object, below) && isLevelWith(object, below);
export const upwards = (objects: readonly Box[]): Box[] => objects.toSorted((a, b) => bottomOf(a) - bottomOf(b));

export const pairsOf = <T>(items: readonly T[]): [T, T][] =>
  items.flatMap((a, i) => items.slice(i + 1).map((b): [T, T] => [a, b]));

export const neighbours = <T>(items: readonly T[]): [T, T][] => items.slice(1).map((b, i) => [items[i]!, b]);

export const spread = (values: readonly number[]): number => Math.max(...values) - Math.min(...values);

export function meanOf(objects: readonly Box[]): Point {
  const mean = (axis: 0 | 1) => objects.reduce((sum, object) => sum + centre(object)[axis], 0) / objects.length;
  return [mean(0), mean(1)];
}

const HEADINGS: Readonly<Record<string, Point>> = { top: [1, 0], bottom: [-1, 0], left: [0, 1], right: [0, -1] };

/** How far a point is from another in a direction, and how far to the side of that. */
export function offset(point: Point, from: Point, direction: string): { ahead: number; aside: number } {
  const heading = HEADINGS[direction];
  if (!heading) throw new Error(`No direction is called ${JSON.stringify(direction)}`);
  const dx = point[0] - from[0], dy = point[1] - from[1];
  return { ahead: dx * heading[0] + dy * heading[1], aside: Math.abs(dx * heading[1] - dy * heading[0]) };
}

/** A region is `centre`, or directions joined by underscores: by those edges, or with `half` or `quarter` on that side. */
export function isInRegion(object: Box, region: string, { min, max }: Area): boolean {
  const middle: Point = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
  if (region === "centre") return planarDistance(centre(object), middle) < MARGIN;
  const wide = /half|quarter/.test(region);
  return region.replace(/_(half|quarter)/, "").split("_").every((direction) => {
    const edge = Math.abs(offset(max, middle, direction).ahead);
    return offset(centre(object), middle, direction).ahead > (wide ? 0 : edge - MARGIN);
  });
}

/** The widest angle between neighbouring objects as seen from a point, in radians. */
export function widestOpening(objects: readonly Box[], [x, y]: Point): number {
  const angles = objects.map((o) => Math.atan2(centre(o)[1] - y, centre(o)[0] - x)).toSorted((a, b) => a - b);
  return Math.max(...neighbours([...angles, angles[0]! + 2 * Math.PI]).map(([a, b]) => b - a));
}

/** How far a point is from the line through two others. */
export function offLine(point: Point, a: Point, b: Point): number {
  return Math.abs((b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])) / planarDistance(a, b);
}
