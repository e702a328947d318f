import { mayLieOnItsSide } from "../../intents/geometry.ts";
import { fingertipAt, type Gripper } from "../grippers/gripper.ts";
import { add } from "../kinematics/transform.ts";
import type { Grasp } from "../motion/trajectory.ts";
import { isLong } from "./generators/span.ts";

/** How far a load can slide down and still be held: until its top has reached the fingertips. In metres. */
export function mostSlideOf(gripper: Gripper, { offset, size, width }: Grasp): number {
  return Math.max(0, fingertipAt(gripper, width) - offset.position[2] + size[2] / 2);
}

/** Of the width that a cone has at the fingertips, the share that is still taken for a grip on it. */
const TAPER = 0.7;

/**
 * The least gap at which the fingers have their object, and not an edge of it or something else. A box says only how
 * wide a thing may be: it may taper as a cone does or, if it is long and lies flat, be a tool with a thin handle.
 */
export function narrowestOf(gripper: Gripper, grasp: Grasp): number {
  const { size, width, wall } = grasp;
  if (wall || (isLong(grasp) && size[2] < width)) return 0;
  return TAPER * width * Math.min(1, mostSlideOf(gripper, grasp) / size[2]);
}

export function slidDown(grasp: Grasp, distance: number): Grasp {
  return { ...grasp, offset: { ...grasp.offset, position: add(grasp.offset.position, [0, 0, distance]) } };
}

/** A load whose centre is further than this from the tool, in metres, is pulled round by its weight or a jolt. */
const OFF_CENTRE = 0.01;

/** Whether a load may well turn between the pads: they hold it off its centre, or on sides that may be curved. */
export function mayTurn({ offset, size, wall, round }: Grasp): boolean {
  const [aside, , below] = offset.position;
  if (wall) return false;
  if (round) return size[2] > size[0] + OFF_CENTRE && below > OFF_CENTRE;
  return Math.abs(aside) > OFF_CENTRE || (mayLieOnItsSide(size) && size[2] < Math.max(size[0], size[1]) - OFF_CENTRE);
}

/** How far a load that swings may creep along its length, in metres. */
const CREEP = 0.02;

/** How much lower a long load would reach if it turned between the pads until it hung by them, in metres. */
export function mostSwingOf(gripper: Gripper, grasp: Grasp): number {
  const { offset: { position: [x, , z] }, size, width, wall } = grasp, length = Math.max(size[0], size[1]);
  if (wall || !isLong(grasp)) return 0;
  const hang = fingertipAt(gripper, width) + Math.hypot(Math.abs(x) + length / 2, size[2] / 2) + CREEP;
  return Math.max(0, hang - (z + size[2] / 2));
}

/** A load that fills all the space down to some way under it. */
export function reachingDown(grasp: Grasp, distance: number): Grasp {
  return { ...slidDown(grasp, distance / 2), size: add(grasp.size, [0, 0, distance]) };
}
