import { planarDistance, type Point } from "./geometry.ts";

/** The convex hull, clockwise, by gift wrapping. */
export function hullOf(points: readonly Point[]): Point[] {
  const first = points.reduce((a, b) => (b[0] - a[0] || b[1] - a[1]) < 0 ? b : a), hull: Point[] = [];
  for (let at = first; hull.length === 0 || (planarDistance(at, first) > 0 && hull.length < points.length);) {
    const from = at;
    hull.push(from);
    at = points.reduce((a, b) => {
      const turn = (a[0] - from[0]) * (b[1] - from[1]) - (a[1] - from[1]) * (b[0] - from[0]);
      return (turn || planarDistance(from, b) - planarDistance(from, a)) > 0 ? b : a;
    });
  }
  return hull;
}

/** Of a clockwise polygon. */
export function areaWithin(polygon: readonly Point[]): number {
  return polygon.reduce((sum, b, k) => {
    const a = polygon.at(k - 1)!;
    return sum + (b[0] * a[1] - a[0] * b[1]) / 2;
  }, 0);
}

/** How far a point is inside a clockwise convex polygon. It is negative outside. */
export function insetOf(hull: readonly Point[], point: Point): number {
  let inset = hull.length < 2 ? -Infinity : Infinity;
  for (let k = 0, a = hull.at(-1)!; k < hull.length; a = hull[k++]!) {
    const b = hull[k]!, across = (b[1] - a[1]) * (point[0] - a[0]) - (b[0] - a[0]) * (point[1] - a[1]);
    inset = Math.min(inset, across / planarDistance(a, b));
  }
  return inset;
}

/** The least distance between two parallel lines that hold a clockwise convex polygon. */
export function widthOf(hull: readonly Point[]): number {
  if (hull.length < 3) return 0;
  return Math.min(...hull.map((b, k) => {
    const a = hull.at(k - 1)!, across = (p: Point) => (b[1] - a[1]) * (p[0] - a[0]) - (b[0] - a[0]) * (p[1] - a[1]);
    return Math.max(...hull.map(across)) / planarDistance(a, b);
  }));
}

/** Points evenly spaced around a polygon. */
export function pointsAround(polygon: readonly Point[], count: number): Point[] {
  const lengths = polygon.map((b, k) => planarDistance(polygon.at(k - 1)!, b)), points: Point[] = [];
  const spacing = lengths.reduce((sum, length) => sum + length, 0) / count;
  let along = spacing / 2;
  polygon.forEach((b, k) => {
    const a = polygon.at(k - 1)!, length = lengths[k]!;
    for (; along < length; along += spacing) {
      points.push([a[0] + (b[0] - a[0]) * along / length, a[1] + (b[1] - a[1]) * along / length]);
    }
    along -= length;
  });
  return points;
}

/** The greatest distance between two corners. */
export function diameterOf(polygon: readonly Point[]): number {
  return Math.max(0, ...polygon.flatMap((a) => polygon.map((b) => planarDistance(a, b))));
}
