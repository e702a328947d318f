import type { PresetName } from "../../arm/grippers/gripper.ts";
import type { Joints } from "../../arm/spec.ts";
import type { GripperDriver } from "../settings.ts";

/** The nodes that a lab runs around an arm: their names, their rates and their habits. */
export interface Driver {
  readonly distro: "humble" | "jazzy";
  readonly arm: ArmNode;
  readonly gripper: GripperNode;
  readonly states: readonly StateTopic[];
  /** A joint_state_publisher, which merges some topics into /joint_states at a rate in Hz. */
  readonly relay?: { readonly rate: number; readonly sources: readonly string[] };
  readonly hasUrStatus?: boolean | undefined;
}

/** A maker's stock driver, and how to read that maker's descriptions. */
export interface Vendor {
  /** The end of the name of the flange's link. */
  readonly flange: string;
  /** Fitted to an arm whose description has no gripper that is known. */
  readonly gripper: PresetName;
  /** The same pose, as the maker's own software would have it. */
  readonly usualPose?: (joints: Joints) => Joints;
  driver(arm: { readonly jointCount: number; readonly onHumble: boolean }): Driver;
}

export interface ArmNode {
  readonly controller: string;
  readonly plugin?: string;
  /** What it commands of each joint. Default: the position. */
  readonly commands?: readonly string[];
  /** Trajectory controllers that are loaded but inactive. */
  readonly idle?: readonly string[];
  /** Continuous joints are read within half a turn of zero, and the controller takes no account of that. */
  readonly wraps?: boolean;
  /** By joint, counted back from the last: how far short of its command it stops, in radians. */
  readonly standingErrors?: readonly number[];
}

export interface GripperNode {
  readonly interface: GripperDriver;
  /** Its action, or the namespace of its actions. */
  readonly action: string;
  /** If ros2_control runs it. It then knows the fingers only as they are read. */
  readonly controller?: { readonly name: string; readonly plugin: string; readonly commands?: readonly string[] };
  /** It grips with this many newtons, whatever a goal says. */
  readonly force?: number;
  /** Of the gap, in m/s. */
  readonly speed?: number;
  /** In the units of its joint. */
  readonly goalTolerance?: number;
  readonly stallTimeout?: number;
  /** A stall is a success, and no abort. */
  readonly allowsStalling?: boolean;
  /** Default: exactly, and with their velocity. */
  readonly reading?: FingerReading;
}

export interface FingerReading {
  /** What is given for the velocity, which is not measured. rosbridge writes NaN as null. */
  readonly velocity: 0 | null;
  /** Seconds between polls. */
  readonly period?: number;
  /** How many values there are over the stroke. */
  readonly counts?: number;
  /** What the driver takes for the joint's value when the fingers are shut. */
  readonly shutAt?: number;
}

export interface StateTopic {
  readonly name: string;
  readonly node: string;
  /** In Hz. */
  readonly rate: number;
  readonly of: "arm" | "gripper" | "all";
  /** The rate until the gripper's first goal. From then on, the topic is silent between goals. */
  readonly rateBeforeGoals?: number;
}
