import { fingertipAt, type Gripper } from "../grippers/gripper.ts";
import { add } from "../kinematics/transform.ts";
import type { Grasp } from "../motion/trajectory.ts";

/** How far a load can slide down and still be held: until its top has reached the fingertips. In metres. */
export function mostSlideOf(gripper: Gripper, { offset, size, width }: Grasp): number {
  return Math.max(0, fingertipAt(gripper, width) - offset.position[2] + size[2] / 2);
}

export function slidDown(grasp: Grasp, distance: number): Grasp {
  return { ...grasp, offset: { ...grasp.offset, position: add(grasp.offset.position, [0, 0, distance]) } };
}

/** A load that fills all the space that it could slide through. */
export function withRoomToSlide(gripper: Gripper, grasp: Grasp): Grasp {
  const slide = mostSlideOf(gripper, grasp);
  return { ...slidDown(grasp, slide / 2), size: add(grasp.size, [0, 0, slide]) };
}
