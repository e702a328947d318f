import type { JointMotion } from "./joints.ts";

/** One joint at one point of a trajectory. */
export interface Knot {
  readonly position: number;
  readonly velocity: number | undefined;
  readonly acceleration: number | undefined;
}

/** The coefficients of a polynomial in the time since a segment began, lowest power first. */
export type Spline = readonly [number, number, number, number, number, number];

/** As in ros2_control: linear between positions, cubic with velocities, and quintic with accelerations too. */
export function splineBetween(from: Knot, to: Knot, t: number): Spline {
  const { position: p0, velocity: v0, acceleration: a0 } = from;
  const { velocity: v1, acceleration: a1 } = to;
  const rise = to.position - p0;
  if (v0 === undefined || v1 === undefined) return [p0, rise / t, 0, 0, 0, 0];
  if (a0 === undefined || a1 === undefined) {
    return [p0, v0, (3 * rise - (2 * v0 + v1) * t) / t ** 2, ((v0 + v1) * t - 2 * rise) / t ** 3, 0, 0];
  }
  return [
    p0,
    v0,
    a0 / 2,
    (20 * rise - (12 * v0 + 8 * v1) * t - (3 * a0 - a1) * t ** 2) / (2 * t ** 3),
    (-30 * rise + (16 * v0 + 14 * v1) * t + (3 * a0 - 2 * a1) * t ** 2) / (2 * t ** 4),
    (12 * rise - 6 * (v0 + v1) * t - (a0 - a1) * t ** 2) / (2 * t ** 5),
  ];
}

/** Writes a spline's value at `t` into `motion`, with time running at `rate`. */
export function sampleSpline(c: Spline, t: number, rate: number, motion: JointMotion): void {
  motion.position = c[0] + t * (c[1] + t * (c[2] + t * (c[3] + t * (c[4] + t * c[5]))));
  motion.velocity = rate * (c[1] + t * (2 * c[2] + t * (3 * c[3] + t * (4 * c[4] + t * 5 * c[5]))));
  motion.acceleration = rate * rate * (2 * c[2] + t * (6 * c[3] + t * (12 * c[4] + t * 20 * c[5])));
}
