import { distance, type Vec3 } from "../intents/geometry.ts";
import { between, seeded } from "../intents/random.ts";
import { spanOf } from "./capsules.ts";
import { Checker } from "./collision.ts";
import { maxWidthOf } from "./gripper.ts";
import { type Linkage, solveNear } from "./inverse.ts";
import { chainOf, framesOf, toolPoseOf } from "./kinematics.ts";
import { type Limit, limitsOf } from "./limits.ts";
import { modelOf } from "./model.ts";
import type { ArmSpec, Joints } from "./spec.ts";

import { pointingDown, unwrap } from "./transform.ts";
import { parseUrdf } from "./urdf.ts";

/** Where the tool may wait, best first: out from the first joint and up from the table, as shares of the arm's length. */
const SPOTS = [[0.5, 0.5], [0.55, 0.4], [0.5, 0.3], [0.6, 0.2], [0.7, 0.3], [0.5, 0.12]] as const;
/** Ahead if it can be, and otherwise to the left, to the right or behind. */
const HEADINGS = [0, Math.PI / 2, -Math.PI / 2, Math.PI];
const TRIES = 32;
/** How far the first joint must be free to turn each way, in radians. */
const LEAST_SWING = 0.8;

/** A pose to wait in: pointing down over the table, elbow up, and far from the joints' limits. */
export function findHome(spec: Omit<ArmSpec, "home">): Joints | undefined {
  const urdf = parseUrdf(spec.urdf), chain = chainOf(urdf, spec), limits = limitsOf(chain.joints, spec);
  const middle = limits.map(middleOf), [x, y] = framesOf(chain, middle)[0]!.position, span = spanOf(chain);
  const empty = { table: spec.table, objects: [], time: 0 }, hand = { width: maxWidthOf(spec.gripper) };

  for (const heading of HEADINGS) {
    for (const [out, up] of SPOTS) {
      const spot: Vec3 = [
        x + out * span * Math.cos(heading),
        y + out * span * Math.sin(heading),
        spec.table.height + up * span,
      ];
      const home = posesAt({ chain, limits }, spot, heading)
        .filter(([first]) => Math.min(first! - limits[0]!.lower, limits[0]!.upper - first!) > LEAST_SWING)
        .map((joints) => ({ joints, merit: meritOf({ chain, limits }, joints) }))
        .sort((a, b) => b.merit - a.merit)
        .find(({ joints: home }) => !new Checker(modelOf({ ...spec, home }, urdf), empty, hand).checkPose(home));
      if (home) return home.joints;
    }
  }
  return undefined;
}

const middleOf = ({ lower, upper }: Limit): number => upper - lower < Infinity ? (lower + upper) / 2 : 0;

/** Poses that point down at a spot, from starts all over the joints' ranges. */
function posesAt(linkage: Linkage, position: Vec3, yaw: number): Joints[] {
  const { chain, limits } = linkage, rng = seeded(0, "home"), middle = limits.map(middleOf);
  const turns = (joint: number): boolean => limits[joint]!.upper - limits[joint]!.lower >= 2 * Math.PI;
  return Array.from({ length: TRIES }, (_, attempt) => {
    // Half of the starts leave the rolling joints of a seven-joint arm straight, which keeps its elbow in plane.
    const straight = (joint: number): boolean => attempt % 2 === 0 && limits.length === 7 && joint % 2 === 0;
    const seed = limits.map(({ lower, upper }, joint) =>
      middle[joint]! + (straight(joint) ? 0 : between(rng, -0.4, 0.4) * Math.min(upper - lower, 2 * Math.PI))
    );
    const solved = solveNear(linkage, pointingDown({ position, yaw: yaw + (attempt % 4 < 2 ? 0 : Math.PI) }), seed);
    if (!solved) return [];
    const joints = solved.map((value, joint) => turns(joint) ? unwrap(value, middle[joint]) : value);
    const centred = joints.with(-1, middle.at(-1)!), tool = toolPoseOf(chain, centred);
    return [distance(tool.position, position) < 0.02 && tool.rotation[2][2] < -0.9999 ? centred : joints];
  }).flat();
}

/** High links keep clear of what is on the table, and joints near their middles have room to move. */
function meritOf({ chain, limits }: Linkage, joints: Joints): number {
  const height = framesOf(chain, joints).reduce((sum, { position }) => sum + position[2], 0) / spanOf(chain);
  const strain = limits.reduce((sum, limit, joint) => {
    const room = Math.min((limit.upper - limit.lower) / 2, Math.PI);
    return sum + ((joints[joint]! - middleOf(limit)) / room) ** 2;
  }, 0);
  return height - strain / 4;
}
