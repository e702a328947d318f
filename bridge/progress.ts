import type { Trajectory } from "../arm/plan.ts";
import type { Joints } from "../arm/spec.ts";
import { largestGap } from "./joint_watch.ts";

/** The least motion that counts, in radians. Sensor noise is less. */
const STEP = 0.003;

/** Follows how far the joints have travelled. Deadlines rest on this, so a turned-down speed slider is no fault. */
export class Progress {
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
