import { millimetres } from "../../../intents/units.ts";
import { fingertipAt, type Gripper, maxWidthOf, minWidthOf, palmOf } from "../../grippers/gripper.ts";
import { GRASP_MARGIN } from "../footprint.ts";
import type { GraspGenerator } from "./generator.ts";

/** The least room on both sides of an object together, the least closing on it, and the least depth of finger on it. */
const LEAST_ROOM = 0.007, LEAST_SQUEEZE = 0.002, LEAST_GRIP = 0.012;
/** From a fingertip to the middle of its pad, and the room wanted under the fingertips and under the hand. */
const PAD_DEPTH = 0.009, TIP_ROOM = 0.008, PALM_ROOM = 0.012;

/** Across the object's body, on either pair of its sides. */
export const across: GraspGenerator = {
  grasps(gripper, { size: [x, y, z] }) {
    if (z < 2 * GRASP_MARGIN) return [];
    const heights = heightsOf(gripper, z, Math.min(x, y));
    return [{ turn: 0, width: y, ...heights }, { turn: Math.PI / 2, width: x, ...heights }]
      .filter(({ width }) => width + LEAST_ROOM <= maxWidthOf(gripper) && width > minWidthOf(gripper) + LEAST_SQUEEZE);
  },
  needs(gripper) {
    const least = (1000 * (minWidthOf(gripper) + LEAST_SQUEEZE)).toFixed(0), most = maxWidthOf(gripper) - LEAST_ROOM;
    return `${least} to ${millimetres(most)} wide and ${millimetres(2 * GRASP_MARGIN)} or more tall`;
  },
};

/** The height for the tool over an object's bottom: by its middle if the fingers are long enough, and at the most. */
function heightsOf(gripper: Gripper, tall: number, width: number): { wanted: number; highest: number } {
  const tip = fingertipAt(gripper, width), shut = gripper.fingertip + gripper.advance;
  const byTheMiddle = tall / 2 + tip - PAD_DEPTH;
  const palmClear = tall + Math.min(PALM_ROOM, palmOf(gripper) / 2) - palmOf(gripper);
  const tipsClear = shut + Math.max(GRASP_MARGIN, Math.min(TIP_ROOM, tall / 3));
  const wanted = Math.max(byTheMiddle, palmClear, tipsClear);
  return { wanted, highest: Math.max(wanted, tall - LEAST_GRIP + tip) };
}
