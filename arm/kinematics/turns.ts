import type { Joints } from "../spec.ts";
import type { Chain } from "./forward.ts";
import { LIMIT_MARGIN, type Linkage } from "./inverse.ts";
import { unwrap } from "./transform.ts";

/** The same pose, with each joint wound by whole turns to be as near to its value in `near` as its limits allow. */
export function nearestTurns(linkage: Linkage, joints: Joints, near: Joints): Joints {
  return joints.map((value, index) => nearestTurn(linkage, index, value, near[index]!));
}

/** The same for one joint. Another turn than its own must keep `margin` from the limits. */
export function nearestTurn(
  { chain, limits }: Linkage,
  index: number,
  value: number,
  near: number,
  margin = LIMIT_MARGIN,
): number {
  if (!repeatsEachTurn(chain, index)) return value;
  const { lower, upper } = limits[index]!, nearest = unwrap(value, near);
  return [nearest, nearest - 2 * Math.PI, nearest + 2 * Math.PI]
    .filter((turned) => turned >= lower + margin && turned <= upper - margin)
    .reduce((best, turned) => Math.abs(turned - near) < Math.abs(best - near) - 1e-9 ? turned : best, value);
}

/** Not so a joint that slides, or one that another follows by a fraction. */
function repeatsEachTurn({ stages }: Chain, index: number): boolean {
  return stages.every(({ joint, source, multiplier }) =>
    source !== index || (joint.type !== "prismatic" && Number.isInteger(multiplier))
  );
}
