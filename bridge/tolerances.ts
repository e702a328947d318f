import type { Trajectory } from "../arm/plan.ts";
import type { Joints } from "../arm/spec.ts";
import { rangeOf, spansOf, stepsThrough } from "../arm/spline.ts";
import { largestGap } from "./joint_watch.ts";

/** The path is compared with the joints at steps of about this, in radians. */
const STEP = 0.01;

/**
 * Whether a joint comes within `margin` of half a turn, from a start within half a turn. A driver may wrap its reading
 * there, and Humble's trajectory controller then takes the jump for an error of a whole turn.
 */
export function meetsHalfTurn(trajectory: Trajectory, joint: number, margin: number): boolean {
  if (Math.abs(trajectory.points[0]!.positions[joint]!) > Math.PI + margin) return false;
  return spansOf(trajectory).flatMap((span) => rangeOf(span, joint)).some((it) => Math.abs(it) > Math.PI - margin);
}

/** Keeps the path tolerance in place of a controller that cannot. It knows where the arm may be, but not when. */
export class Corridor {
  readonly #poses: Joints[];

  /** `gap` compares the joints as they are read with a pose of the path. */
  constructor(
    trajectory: Trajectory,
    private readonly tolerance: number,
    private readonly gap: (joints: Joints, pose: Joints) => number,
  ) {
    const steps = spansOf(trajectory).flatMap((span) =>
      stepsThrough(span, Math.ceil(largestGap(span[0].positions, span[1].positions) / STEP) || 1)
    );
    this.#poses = [trajectory.points[0]!.positions, ...steps];
  }

  contains(joints: Joints): boolean {
    return this.#poses.some((pose) => this.gap(joints, pose) <= this.tolerance + STEP);
  }
}
