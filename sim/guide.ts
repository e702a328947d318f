import { fingertipAt, jointValueAt, minWidthOf } from "../arm/grippers/gripper.ts";
import { limitsOf } from "../arm/kinematics/limits.ts";
import { TopDownIk } from "../arm/kinematics/top_down.ts";
import { InputError } from "../intents/errors.ts";
import type { Vec3 } from "../intents/geometry.ts";
import type { Rig } from "./physics/rig.ts";

/** A touch is this light, in metres, so that it moves nothing. */
const HAIR = 0.0002;

/** The values of the arm's joints and then the gripper's, with the shut fingers pointing down at a point. */
export function jointsTouching({ spec, chain }: Rig, [x, y, z]: Vec3): number[] {
  const { gripper, home } = spec;
  const solver = new TopDownIk({ chain, limits: limitsOf(chain.joints, spec) }, home);
  const position = [x, y, z + fingertipAt(gripper, minWidthOf(gripper)) + HAIR] as const;
  for (const quarters of [0, 1, -1, 2]) {
    const joints = solver.solve({ position, yaw: quarters * Math.PI / 2 });
    if (joints) return [...joints, jointValueAt(gripper, 0)];
  }
  throw new InputError(`The fingers cannot point down at (${x}, ${y}, ${z}). Choose a point within the arm's reach.`);
}
