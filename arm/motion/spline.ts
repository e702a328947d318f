import type { Joints } from "../spec.ts";
import type { Trajectory, TrajectoryPoint } from "./trajectory.ts";

/** The stretch of a trajectory between two of its points. Each joint follows a cubic, as in ros2_control. */
export type Span = readonly [from: TrajectoryPoint, to: TrajectoryPoint];

export const spansOf = ({ points }: Trajectory): Span[] => points.slice(1).map((to, index) => [points[index]!, to]);

export function atRest(positions: Joints, time = 0): TrajectoryPoint {
  return { positions, velocities: positions.map(() => 0), time };
}

export const endOf = ({ points }: Trajectory): Joints => points.at(-1)!.positions;

export const durationOf = ({ points }: Trajectory): number => points.at(-1)!.time - points[0]!.time;

/** The square and cubic terms of one joint's position, in seconds from the start of a span. */
function termsOf([from, to]: Span, joint: number): [number, number] {
  const duration = to.time - from.time, mean = (to.positions[joint]! - from.positions[joint]!) / duration;
  const first = from.velocities[joint]!, last = to.velocities[joint]!;
  return [(3 * mean - 2 * first - last) / duration, (first + last - 2 * mean) / duration ** 2];
}

export function positionsAt(span: Span, time: number): Joints {
  const from = span[0], elapsed = time - from.time;
  return from.positions.map((start, joint) => {
    const terms = termsOf(span, joint);
    return start + elapsed * (from.velocities[joint]! + elapsed * (terms[0] + elapsed * terms[1]));
  });
}

/** A motion at any time. Before its start and after its end, it stands there. */
export function pointAt({ points }: Trajectory, time: number): TrajectoryPoint {
  const next = points.findIndex((point) => point.time > time);
  if (next <= 0) return points.at(next)!;
  const span: Span = [points[next - 1]!, points[next]!], elapsed = time - span[0].time;
  const velocities = span[0].velocities.map((first, joint) => {
    const terms = termsOf(span, joint);
    return first + elapsed * (2 * terms[0] + 3 * elapsed * terms[1]);
  });
  return { positions: positionsAt(span, time), velocities, time };
}

/** The positions at the ends of `count` equal steps through a span. */
export function stepsThrough(span: Span, count: number): Joints[] {
  const [from, to] = span;
  const timeAt = (step: number) => from.time + (to.time - from.time) * (step + 1) / count;
  return Array.from({ length: count }, (_, step) => positionsAt(span, timeAt(step)));
}

export function peakVelocity(span: Span, joint: number): number {
  const [from, to] = span, [square, cubic] = termsOf(span, joint), first = from.velocities[joint]!;
  const turning = -square / (3 * cubic), within = turning > 0 && turning < to.time - from.time;
  return Math.max(Math.abs(first), Math.abs(to.velocities[joint]!), within ? Math.abs(first + square * turning) : 0);
}

/** At the start and at the end of a span. Between them it changes evenly. */
export function accelerationsOf(span: Span, joint: number): [number, number] {
  const [square, cubic] = termsOf(span, joint), duration = span[1].time - span[0].time;
  return [2 * square, 2 * square + 6 * cubic * duration];
}

export function peakAcceleration(span: Span, joint: number): number {
  const [first, last] = accelerationsOf(span, joint);
  return Math.max(Math.abs(first), Math.abs(last));
}

/** The least and the greatest value that a joint takes. */
export function rangeOf(span: Span, joint: number): [number, number] {
  const [from, to] = span, [square, cubic] = termsOf(span, joint), first = from.velocities[joint]!;
  // This form of the roots of the velocity holds up where the cubic term vanishes.
  const half = -(square + (square < 0 ? -1 : 1) * Math.sqrt(square ** 2 - 3 * cubic * first));
  const turns = [half / (3 * cubic), first / half].filter((time) => time > 1e-9 && time < to.time - from.time - 1e-9);
  const values = turns.map((time) => positionsAt(span, from.time + time)[joint]!);
  values.push(from.positions[joint]!, to.positions[joint]!);
  return [Math.min(...values), Math.max(...values)];
}

/** One motion after another. Each must begin where the one before it ends. */
export function joined(first: Trajectory, ...rest: readonly Trajectory[]): Trajectory {
  const points = [...first.points];
  for (const next of rest) {
    const start = points.at(-1)!.time;
    points.push(...next.points.slice(1).map((point) => ({ ...point, time: start + point.time })));
  }
  return { points };
}

export function reversed({ points }: Trajectory): Trajectory {
  const end = points.at(-1)!.time;
  return {
    points: points.toReversed().map(({ positions, velocities, time }) => (
      { positions, velocities: velocities.map((velocity) => -velocity), time: end - time }
    )),
  };
}

/** A motion up to its last rest on the way, and from there on. Undefined if it has no such rest. */
export function splitAtLastRest(trajectory: Trajectory): [Trajectory, Trajectory] | undefined {
  const strokes = strokesOf(trajectory);
  if (strokes.length < 2) return undefined;
  const { points } = strokes.at(-1)!, start = points[0]!.time;
  const last = points.map((point) => ({ ...point, time: point.time - start }));
  return [{ points: trajectory.points.slice(0, 1 - points.length) }, { points: last }];
}

/** The inverse of {@linkcode joined}: the motions from each rest to the next. */
export function strokesOf({ points }: Trajectory): Trajectory[] {
  const rests = points.flatMap(({ velocities }, index) =>
    index === 0 || index === points.length - 1 || velocities.every((velocity) => velocity === 0) ? [index] : []
  );
  return rests.slice(1).map((end, index) => ({ points: points.slice(rests[index], end + 1) }));
}
