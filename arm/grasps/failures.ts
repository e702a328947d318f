/** What the grasps that failed earlier in a task say of the next one. */
import { planarDistance, type Point } from "../../intents/geometry.ts";
import type { FailedGrasp, SceneObject } from "../../intents/scene.ts";
import { rotate, scale, type Transform, yawOf } from "../kinematics/transform.ts";
import type { Grasp } from "../motion/trajectory.ts";
import { GRASP_MARGIN } from "./footprint.ts";

/** A grasp that has failed once is the last choice. After this many failures it is none. */
export const FAILURES = 2;
/** Grasps whose places on an object differ by less than this, and half their distance from its centre, are alike. */
const SAME_SPOT = 0.007;

/** How a grasp is remembered, when the tool had a pose as the fingers closed. */
export function failureOf({ offset, size }: Grasp, tool: Transform): FailedGrasp {
  const [x, y] = scale(rotate(tool.rotation, offset.position), -1);
  return { yaw: yawOf(tool), height: offset.position[2] + size[2] / 2, offset: [x, y] };
}

/** How often a grasp like this one has failed on an object. */
export function failuresAlike({ failedGrasps = [] }: SceneObject, grasp: Required<FailedGrasp>): number {
  const centre: Point = [0, 0], near = SAME_SPOT + planarDistance(grasp.offset, centre) / 2;
  return failedGrasps.filter(({ yaw, height, offset = centre }) =>
    Math.abs(Math.sin(yaw - grasp.yaw)) < Math.SQRT1_2 && Math.abs(height - grasp.height) < GRASP_MARGIN &&
    planarDistance(offset, grasp.offset) < near
  ).length;
}
