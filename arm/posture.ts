import type { Convex } from "./convex.ts";
import { type Chain, framesOf } from "./kinematics.ts";
import type { Part } from "./model.ts";
import type { Joints } from "./spec.ts";
import { compose, type Transform } from "./transform.ts";

/** The arm in one pose. Each part's place is worked out once, when it is first asked for. */
export class Posture {
  readonly tool: Transform;
  readonly #frames: readonly Transform[];
  readonly #placed = new Map<Transform, Transform>();

  constructor(chain: Chain, joints: Joints) {
    this.#frames = framesOf(chain, joints);
    this.tool = this.#frames.at(-1)!;
  }

  get pointsDown(): boolean {
    return pointsDown(this.tool);
  }

  /** A part in the base frame. */
  place({ stage, origin, shape }: Part): Convex {
    let pose = stage < 0 ? origin : this.#placed.get(origin);
    if (!pose) this.#placed.set(origin, pose = compose(this.#frames[stage]!, origin));
    return { shape, pose };
  }
}

export const pointsDown = ({ rotation }: Transform): boolean => rotation[2][2] < -0.99;
