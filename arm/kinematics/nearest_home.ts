import type { Vec3 } from "../../intents/geometry.ts";
import { isRefusal } from "../../intents/ports.ts";
import { type Arm, loadArm } from "../arm.ts";
import { gridAt } from "../collision/scenery.ts";
import { maxWidthOf } from "../grippers/gripper.ts";
import { largeTurnOf } from "../motion/swings.ts";
import type { Joints } from "../spec.ts";
import { isSameBranch, standsAlike } from "./branch.ts";
import { type Linkage, nearestTurns, solveNear } from "./inverse.ts";
import { limitsOf } from "./limits.ts";
import { posesAt } from "./ready.ts";
import { yawOf } from "./transform.ts";

/** Reach is compared at these shares of the table's length and breadth. */
const SHARES = [0.05, 0.35, 0.65, 0.95];

/**
 * The arm with the home to use from where it stands. If it is in another branch than its home, a large swing away, that
 * is the same pose of the tool in its own branch, provided that this stands alike, is free and reaches as much.
 */
export function withNearestHome(arm: Arm, joints: Joints): Arm {
  const { chain, spec } = arm, linkage = { chain, limits: limitsOf(chain.joints, spec) };
  const swingTo = (home: Joints): number =>
    Math.max(
      ...nearestTurns(linkage, home, joints).map((value, i) => Math.abs(value - joints[i]!) / largeTurnOf(chain, i)),
    );
  if (swingTo(spec.home) <= 1 || isSameBranch(chain, joints, spec.home)) return arm;

  const [home] = equivalentsOf(linkage, arm, joints)
    .filter((home) => isSameBranch(chain, home, joints) && standsAlike(chain, home, spec.home))
    .sort((a, b) => swingTo(a) - swingTo(b));
  if (!home || swingTo(home) >= swingTo(spec.home)) return arm;
  const other = loadArm({ ...spec, home });
  return servesAsWell(other, arm) ? other : arm;
}

function equivalentsOf(linkage: Linkage, arm: Arm, joints: Joints): Joints[] {
  const tool = arm.toolPose(arm.spec.home), seeds = [joints, ...posesAt(linkage, tool.position, yawOf(tool))];
  return seeds.map((seed) => solveNear(linkage, tool, seed)).filter((solved) => solved !== undefined);
}

function servesAsWell(other: Arm, arm: Arm): boolean {
  const { home, gripper, table } = other.spec;
  const stay = other.planHome({ joints: home, width: maxWidthOf(gripper) }, { table, objects: [], time: 0 });
  const spots = gridAt(table.area, SHARES).map(([x, y]): Vec3 => [x, y, table.height]);
  return !isRefusal(stay) && spots.every((spot) => other.reach.covers(spot) || !arm.reach.covers(spot));
}
