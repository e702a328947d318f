import type { Box, Vec3 } from "../intents/geometry.ts";
import type { Rules } from "../intents/rules.ts";
import type { Table } from "../intents/scene.ts";
import type { Gripper } from "./grippers/gripper.ts";
import type { Transform } from "./kinematics/transform.ts";

/** One value for each joint of the arm from base to tip, in radians or metres. */
export type Joints = readonly number[];

/** Limits for one joint. They can only tighten those of the URDF. */
type JointLimits = { readonly [Key in "lower" | "upper" | "velocity" | "acceleration"]?: number | undefined };

export type Triangle = readonly [Vec3, Vec3, Vec3];

/** The outermost vertices of a mesh. With its triangles, a fixed link is avoided by its own shape and not by its hull. */
export type MeshPoints = readonly Vec3[] & { readonly triangles?: readonly Triangle[] };

/** All that is needed to plan for an arm. */
export interface ArmSpec {
  /** The text of its URDF. */
  readonly urdf: string;
  /** The link in whose frame scenes are given. Its z axis points up. */
  readonly base: string;
  readonly tip: string;
  /** The gripper's tool frame in the frame of `tip`. Default: the same frame. */
  readonly toolOffset?: Transform | undefined;
  readonly gripper: Gripper;
  /** The pose to wait and observe in. If it points down, every other pose keeps to its elbow branch. */
  readonly home: Joints;
  readonly table: Table;
  readonly limits?: Readonly<Record<string, JointLimits>> | undefined;
  /** The share of full speed to move at, in (0, 1]. Default 1. */
  readonly speed?: number | undefined;
  /** What is always there and perception does not report: a wall, a camera post. */
  readonly obstacles?: readonly (Box & { readonly name: string })[] | undefined;
  readonly rules?: Rules | undefined;
  /** The vertices of collision meshes, by the filename that the URDF gives. They come before built-in bounds. */
  readonly meshes?: ReadonlyMap<string, MeshPoints> | undefined;
  /** By link, measured boxes that hold it, in its frame. They take the place of its shapes in the URDF. */
  readonly linkBoxes?: Readonly<Record<string, readonly { readonly centre: Vec3; readonly size: Vec3 }[]>> | undefined;
  /** Where joints stand that are neither the arm's nor the gripper's. Default: as near to zero as they can. */
  readonly parked?: JointValues | undefined;
  /** Asked at each check for where such joints are now. One that it leaves out, unless parked, may stand anywhere. */
  readonly reported?: (() => JointValues) | undefined;
}

/** Joint values by name. */
export type JointValues = Readonly<Record<string, number>>;
