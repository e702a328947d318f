import { pointAt } from "./spline.ts";
import type { Trajectory, TrajectoryPoint } from "./trajectory.ts";

/** Points of two strokes that are closer than this become one, in seconds. */
const SAME_MOMENT = 0.002;
/** The result has at least so many spans, so that it can be slowed down just where it needs to be. */
const SPANS = 4;

/**
 * Rounds the corners between strokes by superposition: each begins `overlaps[i]` seconds before the one before it ends.
 * Their speeds and accelerations add up meanwhile, so the result must be timed anew.
 */
export function superposed(strokes: readonly Trajectory[], overlaps: readonly number[]): Trajectory {
  let end = 0;
  const shifts = strokes.map(({ points }, i) => {
    const shift = end - (overlaps[i - 1] ?? 0) - points[0]!.time;
    end = shift + points.at(-1)!.time;
    return shift;
  });
  const knots = strokes.flatMap(({ points }, i) => points.map(({ time }) => time + shifts[i]!)).sort((a, b) => a - b);
  const times = [0];
  for (const knot of knots.filter((time) => time < end - SAME_MOMENT).concat(end)) {
    const last = times.at(-1)!, pieces = Math.ceil(SPANS * (knot - last) / end);
    if (knot - last < SAME_MOMENT) continue;
    for (let piece = 1; piece <= pieces; piece++) times.push(last + (knot - last) * piece / pieces);
  }

  const first = strokes[0]!.points[0]!, last = strokes.at(-1)!.points.at(-1)!;
  const inner = times.slice(1, -1).map((time): TrajectoryPoint => {
    const positions = [...first.positions], velocities = positions.map(() => 0);
    strokes.forEach((stroke, i) => {
      const point = pointAt(stroke, time - shifts[i]!);
      stroke.points[0]!.positions.forEach((start, joint) => {
        positions[joint]! += point.positions[joint]! - start;
        velocities[joint]! += point.velocities[joint]!;
      });
    });
    return { positions, velocities, time };
  });
  return { points: [{ ...first, time: 0 }, ...inner, { ...last, time: end }] };
}
