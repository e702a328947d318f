import { isCircular, isSquare } from "../../../intents/geometry.ts";
import { millimetres } from "../../../intents/units.ts";
import type { GraspGenerator } from "./generator.ts";
import { mayBeRod, spanning, spanOf } from "./span.ts";

const QUARTER = Math.PI / 2;

/** Across the middle of the object's body: on either pair of its sides, or at any angle if it is round. */
export const across: GraspGenerator = {
  style: "across",
  grasps(gripper, object) {
    const [x, y] = object.size, width = Math.max(x, y);
    if (isCircular(object)) return spanning(gripper, object, { width, turns: "any" });
    const both = isSquare(object) ? spanning(gripper, object, { width, turns: [0, QUARTER] }) : [];
    if (both.length > 0) return both;
    const sides = [{ width: y, turns: [0] }, { width: x, turns: [QUARTER] }];
    // A rod may end in a point or a dome, which the fingers would slide off.
    return sides.filter((side) => side.width < width || !mayBeRod(object))
      .flatMap((side) => spanning(gripper, object, side));
  },
  needs(gripper) {
    const { least, most } = spanOf(gripper);
    return `a body ${(1000 * least).toFixed(0)} to ${millimetres(most)} wide`;
  },
};
