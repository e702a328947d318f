import { distance, type Vec3 } from "../../intents/geometry.ts";
import { between, seeded } from "../../intents/random.ts";
import { pointsDown } from "../collision/posture.ts";
import type { ArmSpec, Joints } from "../spec.ts";
import { framesOf, spanOf, toolPoseOf } from "./forward.ts";
import { type Linkage, solveNear } from "./inverse.ts";
import type { Limit } from "./limits.ts";
import { pointingDown, unwrap, yawOf } from "./transform.ts";

/** Each try starts from the nearest of some random poses. */
const TRIES = 48, DRAWS = 24;
/** The merit that a pose loses for each radian that it is from home. */
const DISTANCE_COST = 0.2;

/** The pose that all others are solved from: home if that points down, or else a good one near it that does. */
export function readyPoseOf(linkage: Linkage, { home, table: { area: { min, max }, height } }: ArmSpec): Joints {
  const { chain, limits } = linkage, x = (min[0] + max[0]) / 2, y = (min[1] + max[1]) / 2;
  if (pointsDown(toolPoseOf(chain, home))) return home;
  const nearHome = (value: number, joint: number): number => {
    const near = unwrap(value, home[joint]), { lower, upper } = limits[joint]!;
    return near - Math.PI / 2 > lower && near + Math.PI / 2 < upper ? near : value;
  };
  const worth = (joints: Joints): number =>
    meritOf(linkage, joints) - DISTANCE_COST * Math.hypot(...joints.map((value, joint) => value - home[joint]!));
  const poses = posesAt(linkage, [x, y, height + spanOf(chain) / 5], Math.atan2(y, x))
    .map((joints) => joints.map(nearHome));
  return poses.sort((a, b) => worth(b) - worth(a))[0] ?? home;
}

export const middleOf = ({ lower, upper }: Limit): number => upper - lower < Infinity ? (lower + upper) / 2 : 0;

/** Poses that point down at a spot, from starts all over the joints' ranges. */
export function posesAt(linkage: Linkage, position: Vec3, yaw: number): Joints[] {
  const { chain, limits } = linkage, rng = seeded(0, "home"), middle = limits.map(middleOf);
  const turns = (joint: number): boolean => limits[joint]!.upper - limits[joint]!.lower >= 2 * Math.PI;
  return Array.from({ length: TRIES }, (_, attempt) => {
    // Half of the starts leave the rolling joints of a seven-joint arm straight, which keeps its elbow in plane.
    const straight = (joint: number): boolean => attempt % 2 === 0 && limits.length === 7 && joint % 2 === 0;
    const draws = Array.from({ length: DRAWS }, () => {
      const joints = limits.map(({ lower, upper }, joint) =>
        middle[joint]! + (straight(joint) ? 0 : between(rng, -0.45, 0.45) * Math.min(upper - lower, 2 * Math.PI))
      );
      const tool = toolPoseOf(chain, joints);
      return { joints, tool, miss: distance(tool.position, position) / spanOf(chain) + tool.rotation[2][2] / 2 };
    });
    const seed = draws.reduce((a, b) => b.miss < a.miss ? b : a);
    const target = pointingDown({ position, yaw: attempt % 4 < 3 ? yawOf(seed.tool) : yaw });
    const solved = solveNear(linkage, target, seed.joints);
    if (!solved) return [];
    const joints = solved.map((value, joint) => turns(joint) ? unwrap(value, middle[joint]) : value);
    const centred = joints.with(-1, middle.at(-1)!), tool = toolPoseOf(chain, centred);
    return [distance(tool.position, position) < 0.02 && tool.rotation[2][2] < -0.9999 ? centred : joints];
  }).flat();
}

/** High links keep clear of what is on the table, and joints near their middles have room to move. */
export function meritOf({ chain, limits }: Linkage, joints: Joints): number {
  const height = framesOf(chain, joints).reduce((sum, { position }) => sum + position[2], 0) / spanOf(chain);
  const strain = limits.reduce((sum, limit, joint) => {
    const room = Math.min((limit.upper - limit.lower) / 2, Math.PI);
    return sum + ((joints[joint]! - middleOf(limit)) / room) ** 2;
  }, 0);
  return height - strain / 4;
}
