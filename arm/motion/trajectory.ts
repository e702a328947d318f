import type { Pose, Vec3 } from "../../intents/geometry.ts";
import type { Push } from "../../intents/pushing.ts";
import type { Id } from "../../intents/scene.ts";
import type { Transform } from "../kinematics/transform.ts";
import type { Joints } from "../spec.ts";

export interface TrajectoryPoint {
  readonly positions: Joints;
  readonly velocities: Joints;
  /** Seconds from the start. */
  readonly time: number;
}

/**
 * A motion that was checked whole, as the cubic spline through its points. The first point is the given start, at time
 * zero. It and the last have velocities of exactly zero.
 */
export interface Trajectory {
  readonly points: readonly TrajectoryPoint[];
}

/** How an object sits in the hand. */
export interface Grasp {
  readonly object: Id;
  readonly size: Vec3;
  /** The object's centre in the tool frame. */
  readonly offset: Transform;
  /** The gap that it leaves between the fingers, in metres. */
  readonly width: number;
  /** Whether its outline is the circle within its box. */
  readonly round?: boolean | undefined;
  /** That of the generator that gave it. */
  readonly style?: string | undefined;
  /** Only where the fingers pinch a container's wall. All in metres. */
  readonly wall?: {
    /** The gaps at which the inner finger clears the container, widest first. */
    readonly openings: readonly number[];
    /** How far past either end of its box the container may reach, once the fingers have turned it. */
    readonly play: number;
    /** The gap that was measured between the empty fingers when shut. */
    readonly shut?: number | undefined;
  } | undefined;
}

/** The arm as measured, at rest. */
export interface ArmState {
  readonly joints: Joints;
  /** The gap between the fingers, in metres. */
  readonly width: number;
  /** What it holds, if anything. */
  readonly grasp?: Grasp | undefined;
}

/** Follow `carry`, open the fingers to `release`, and follow `retreat`. */
export interface PlacePlan {
  readonly carry: Trajectory;
  readonly release: number;
  readonly retreat: Trajectory;
}

/** Set the fingers to `opening`, follow `approach`, close on the object, and go on as a {@linkcode PlacePlan}. */
export interface OptionPlan extends PlacePlan {
  readonly opening: number;
  readonly approach: Trajectory;
  readonly grasp: Grasp;
}

/** Shut the fingers, follow `approach` to behind the object, and follow `stroke`, which takes the tool to `to`. */
export interface PushPlan {
  readonly push: Push;
  readonly approach: Trajectory;
  readonly stroke: Trajectory;
  readonly to: Pose;
  /** How far the fingers go before they meet the object, and so how far they back away from it. In metres. */
  readonly runUp: number;
}

/** A stage of an option, with its motions. */
export type PlannedStage =
  | ({ readonly type: "pick" } & Omit<OptionPlan, keyof PlacePlan>)
  | { readonly type: "move"; readonly to: Pose; readonly trajectory: Trajectory }
  | ({ readonly type: "push" } & PushPlan)
  | ({ readonly type: "place"; readonly grasp: Grasp } & PlacePlan);
