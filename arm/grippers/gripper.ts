import type { Vec3 } from "../../intents/geometry.ts";
import type { Convex } from "../collision/convex.ts";
import { translation } from "../kinematics/transform.ts";

/**
 * A two-finger gripper, in metres. Its shape is given in the tool frame, which lies midway between the finger pads:
 * z points out of the hand, and the fingers close along y.
 */
export interface Gripper {
  /** The joint that is commanded and measured. */
  readonly joint: string;
  /** Values of that joint with the gaps that they leave, narrowest first. The gap is linear between them. */
  readonly widths: readonly (readonly [value: number, width: number])[];
  /** The force to grasp with, in newtons. */
  readonly effort: number;
  /** One finger's box: its breadth, its thickness, and its length from the hand to the tip when wide open. */
  readonly finger: Vec3;
  /** The box around all that lies behind the fingers. */
  readonly hand: Vec3;
  /** How far the fingertips reach past the tool frame when wide open. */
  readonly fingertip: number;
  /** How much further they reach when shut. */
  readonly advance: number;
}

export interface GripperPreset extends Gripper {
  /** From the face that it is mounted by to the tool frame. */
  readonly length: number;
}

export const GRIPPER_PRESETS = {
  franka_hand: {
    joint: "panda_finger_joint1",
    widths: [[0, 0], [0.04, 0.08]],
    effort: 20,
    finger: [0.021, 0.026, 0.046],
    hand: [0.064, 0.208, 0.092],
    fingertip: 0.009,
    advance: 0,
    length: 0.1034,
  },
  robotiq_2f_85: {
    joint: "robotiq_85_left_knuckle_joint",
    widths: [[0.7929, 0], [0.6, 0.0219], [0.4, 0.0443], [0.2, 0.0656], [0, 0.085]],
    effort: 40,
    finger: [0.027, 0.025, 0.045],
    hand: [0.075, 0.15, 0.105],
    fingertip: 0.015,
    advance: 0.0135,
    length: 0.135,
  },
  xarm_gripper: {
    joint: "drive_joint",
    widths: [[0.85, 0], [0.6, 0.0291], [0.4, 0.0506], [0.2, 0.0708], [0, 0.0889]],
    effort: 30,
    finger: [0.032, 0.032, 0.055],
    hand: [0.075, 0.175, 0.107],
    fingertip: 0.012,
    advance: 0.0129,
    length: 0.15,
  },
  /** The built-in arm's, and the one fitted to a simulated arm that has none. */
  parallel: {
    joint: "finger_joint",
    widths: [[0, 0], [0.04, 0.08]],
    effort: 20,
    finger: [0.02, 0.01, 0.055],
    hand: [0.05, 0.11, 0.057],
    fingertip: 0.009,
    advance: 0,
    length: 0.103,
  },
} as const satisfies Record<string, GripperPreset>;

export type PresetName = keyof typeof GRIPPER_PRESETS;

/** A wall must keep the fingers this much further apart than they stand when shut, to be felt. In metres. */
export const THINNEST_WALL = 0.001;

export const maxWidthOf = ({ widths }: Gripper): number => widths.at(-1)![1];
export const minWidthOf = ({ widths }: Gripper): number => widths[0]![1];

/** The gap between the fingers at a value of the gripper's joint. */
export function widthAt({ widths }: Gripper, value: number): number {
  return interpolate(widths.toSorted(([a], [b]) => a - b), value);
}

/** The value of the gripper's joint that leaves a gap, or the nearest gap that it can. */
export function jointValueAt({ widths }: Gripper, width: number): number {
  return interpolate(widths.map(([value, gap]) => [gap, value]), width);
}

/** How far the fingertips reach past the tool frame. Fingers on a linkage swing on an arc, flattest when shut. */
export function fingertipAt(gripper: Gripper, width: number): number {
  return gripper.fingertip + gripper.advance * (1 - (width / maxWidthOf(gripper)) ** 2.6);
}

/** How far behind the tool frame the hand's face is. */
export const palmOf = ({ finger, fingertip }: Gripper): number => finger[2] - fingertip;

/** The hand's box, in the tool frame. */
export function handOf(gripper: Gripper): Convex {
  return {
    shape: { kind: "box", size: gripper.hand },
    pose: translation([0, 0, -palmOf(gripper) - gripper.hand[2] / 2]),
  };
}

function interpolate(points: readonly (readonly [number, number])[], x: number): number {
  const next = points.findIndex(([at]) => at >= x);
  if (next <= 0) return points.at(next)![1];
  const [x0, y0] = points[next - 1]!, [x1, y1] = points[next]!;
  return y0 + (y1 - y0) * (x - x0) / (x1 - x0);
}
