import type { Swing } from "../../intents/swing.ts";
import type { Chain } from "../kinematics/forward.ts";
import { rangeOf, spansOf } from "./spline.ts";
import type { Trajectory } from "./trajectory.ts";

/** In radians. A wrist that flips turns by half a turn, so its limit lies just below that. */
const LARGE = { arm: Math.PI / 2, wrist: 170 * Math.PI / 180 };

/** How far a joint may turn before its swing is large. The wrist is the last three joints, or the last two of five. */
export function largeTurnOf({ joints }: Chain, joint: number): number {
  if (joints[joint]!.type === "prismatic") return Infinity;
  return joint < Math.max(joints.length - 3, 3) ? LARGE.arm : LARGE.wrist;
}

/** The large swings of some motions, and those within `margin` radians of being large: each joint's largest. */
export function largeSwingsOf(chain: Chain, motions: readonly Trajectory[], margin = 0): Swing[] {
  return chain.joints.flatMap(({ name }, joint) => {
    const angle = Math.max(...motions.map((motion) => {
      const extremes = spansOf(motion).flatMap((span) => rangeOf(span, joint));
      return Math.max(...extremes) - Math.min(...extremes);
    }));
    return angle > largeTurnOf(chain, joint) - margin ? [{ joint: name, angle }] : [];
  });
}
