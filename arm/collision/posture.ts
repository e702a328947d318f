import { planarDistance, type Vec3 } from "../../intents/geometry.ts";
import { type Chain, framesOf } from "../kinematics/forward.ts";
import { apply, compose, dot, IDENTITY, type Transform, unrotate } from "../kinematics/transform.ts";
import type { Joints } from "../spec.ts";
import { type Convex, type ConvexShape, extentAlong, TOUCHING } from "./convex.ts";

/** The arm in one pose. Most parts are far from everything, and for those a centre and a height are enough. */
export class Posture {
  readonly tool: Transform;
  readonly #frames: readonly Transform[];

  constructor(chain: Chain, joints: Joints) {
    this.#frames = framesOf(chain, joints);
    this.tool = this.#frames.at(-1)!;
  }

  get pointsDown(): boolean {
    return pointsDown(this.tool);
  }

  /** A part in the base frame. */
  place({ stage, origin, shape }: Part): Convex {
    return { shape, pose: compose(this.#frameOf(stage), origin) };
  }

  centreOf({ stage, origin }: Part): Vec3 {
    return apply(this.#frameOf(stage), origin.position);
  }

  /** The height of a part's lowest point. */
  bottomOf({ stage, origin, shape }: Part): number {
    const { position, rotation } = this.#frameOf(stage);
    return position[2] - extentAlong({ shape, pose: origin }, unrotate(rotation, [0, 0, -1]));
  }

  #frameOf(stage: number): Transform {
    return stage < 0 ? IDENTITY : this.#frames[stage]!;
  }
}

export const pointsDown = ({ rotation }: Transform): boolean => rotation[2][2] < -0.99;

/** Whether the tool points down, and another of its poses is straight above or below it with the same heading. */
export const inOneColumn = (tool: Transform, { position, rotation }: Transform): boolean =>
  pointsDown(tool) && planarDistance(position, tool.position) < TOUCHING && dot(rotation[0], tool.rotation[0]) > 0.9999;

/** A convex piece of the arm, or what it holds. */
export interface Part {
  readonly name: string;
  readonly role: "link" | "hand" | "finger" | "held";
  /** The stage of the chain that it is fixed to, or -1 for the base. */
  readonly stage: number;
  /** In the frame of that stage. */
  readonly origin: Transform;
  readonly shape: ConvexShape;
  readonly guessed?: true | undefined;
  readonly bound: number;
  /** For each stage up to its own, the most that any of its points moves for each radian or metre of that stage. */
  readonly levers: readonly number[];
}
