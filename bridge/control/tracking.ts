import { rangeOf, spansOf, stepsThrough } from "../../arm/motion/spline.ts";
import type { Trajectory } from "../../arm/motion/trajectory.ts";
import type { Joints } from "../../arm/spec.ts";
import { largestGap } from "../state/joint_watch.ts";

/** The least motion that counts, in radians. Sensor noise is less. */
const STEP = 0.003;

/** Follows how far the joints have travelled. Deadlines rest on this, so a turned-down speed slider is no fault. */
export class TrajectoryProgress {
  #mark: Joints;
  /** An arm that shakes on the spot must run out of progress too. */
  #travelLeft: number;

  /** `now` gives the joints, with continuous ones in the turn nearest to `near`. */
  constructor({ points }: Trajectory, private readonly start: Joints, private readonly now: (near: Joints) => Joints) {
    this.#mark = start;
    const steps = points.slice(1).map(({ positions }, index) => largestGap(positions, points[index]!.positions));
    this.#travelLeft = 2 * steps.reduce((sum, step) => sum + step, STEP);
  }

  /** Whether the arm has got further since this was last true. */
  advanced(): boolean {
    const joints = this.now(this.#mark), step = largestGap(joints, this.#mark);
    if (step < STEP || this.#travelLeft < 0) return false;
    this.#mark = joints;
    this.#travelLeft -= step;
    return true;
  }

  begun(): boolean {
    return this.#mark !== this.start || largestGap(this.now(this.start), this.start) >= STEP;
  }
}

/** The path is compared with the joints at steps of about this, in radians. */
const CORRIDOR_STEP = 0.01;

/**
 * Whether a joint comes within `margin` of half a turn, from a start within half a turn. A driver may wrap its reading
 * there, and Humble's trajectory controller then takes the jump for an error of a whole turn.
 */
export function meetsHalfTurn(trajectory: Trajectory, joint: number, margin: number): boolean {
  if (Math.abs(trajectory.points[0]!.positions[joint]!) > Math.PI + margin) return false;
  return spansOf(trajectory).flatMap((span) => rangeOf(span, joint)).some((it) => Math.abs(it) > Math.PI - margin);
}

/** Keeps the path tolerance in place of a controller that cannot. It knows where the arm may be, but not when. */
export function corridorOf(trajectory: Trajectory, tolerance: number, gap: (joints: Joints, pose: Joints) => number) {
  const steps = spansOf(trajectory).flatMap((span) =>
    stepsThrough(span, Math.ceil(largestGap(span[0].positions, span[1].positions) / CORRIDOR_STEP) || 1)
  );
  const poses = [trajectory.points[0]!.positions, ...steps];
  return { contains: (joints: Joints) => poses.some((pose) => gap(joints, pose) <= tolerance + CORRIDOR_STEP) };
}
