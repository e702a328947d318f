/** What the grasps that span an object's body have in common. */
import { type Box, mayLieOnItsSide } from "../../../intents/geometry.ts";
import { fingertipAt, type Gripper, maxWidthOf, minWidthOf, palmOf } from "../../grippers/gripper.ts";
import { GRASP_MARGIN } from "../footprint.ts";
import type { ObjectGrasp } from "./generator.ts";

/** The least room on both sides of an object together, the least closing on it, and the least depth of finger on it. */
const LEAST_ROOM = 0.007, LEAST_SQUEEZE = 0.002, LEAST_GRIP = 0.012;
/** From a fingertip to the middle of its pad, and the room wanted under the fingertips and under the hand. */
const PAD_DEPTH = 0.009, TIP_ROOM = 0.008, PALM_ROOM = 0.012;
/** A round thing that is at most this many times as tall as it is wide may bulge, as fruit does. */
const SQUAT = 1.4;
/** A tall thing may taper to a neck, a stalk or a gable, so the fingers take at least this share of its height. */
const GRIP_SHARE = 0.3;
/** How far the fingertips must reach below the middle of a thing that bulges, in metres. */
const PAST_MIDDLE = 0.003;

/** An object is long from this many times its width. */
const LONG = 2;

export const isLong = ({ size: [x, y] }: Pick<Box, "size">): boolean => Math.max(x, y) >= LONG * Math.min(x, y);

/** Whether a box is long, and as tall as it is wide, as a torch or a carrot that lies on its side is. */
export const mayBeRod = (box: Box): boolean =>
  isLong(box) && mayLieOnItsSide(box.size) && box.size[2] < (box.size[0] + box.size[1]) / 2;

/** The fingers cannot get around anything lower, in metres. */
export const LEAST_HEIGHT = 2 * GRASP_MARGIN;

/** The widths that a gripper can span, in metres. */
export const spanOf = (gripper: Gripper): { least: number; most: number } => ({
  least: minWidthOf(gripper) + LEAST_SQUEEZE,
  most: maxWidthOf(gripper) - LEAST_ROOM,
});

/** A grasp on a width of an object's body, if the gripper can span that. */
export function spanning(
  gripper: Gripper,
  object: Box,
  grasp: Pick<ObjectGrasp, "width" | "turns" | "offset">,
): ObjectGrasp[] {
  const { least, most } = spanOf(gripper);
  const fits = object.size[2] >= LEAST_HEIGHT && grasp.width > least && grasp.width <= most + Number.EPSILON;
  if (!fits) return [];
  const { width, turns, offset } = grasp, { wanted, highest } = heightsOf(gripper, object);
  return [{ width, turns, offset, wanted, highest }];
}

/** The height for the tool over an object's bottom: by its middle if the fingers are long enough, and at the most. */
function heightsOf(gripper: Gripper, { size: [x, y, tall], round }: Box): Pick<ObjectGrasp, "wanted" | "highest"> {
  const width = Math.min(x, y), tip = fingertipAt(gripper, width), shut = gripper.fingertip + gripper.advance;
  const palm = palmOf(gripper), palmRoom = Math.min(PALM_ROOM, palm / 2), palmClear = tall + palmRoom - palm;
  const byTheMiddle = tall / 2 + tip - PAD_DEPTH;
  const tipsClear = shut + Math.max(GRASP_MARGIN, Math.min(TIP_ROOM, tall / 3));
  // Fingers that stop above the widest part squeeze the object out, so for that the hand gives up half of its room.
  const mayBulge = round === true && tall <= SQUAT * width;
  const most = tip + (mayBulge ? tall / 2 - PAST_MIDDLE : tall - Math.max(LEAST_GRIP, GRIP_SHARE * tall));
  const underPalm = mayBulge ? Math.max(Math.min(palmClear, most), palmClear - palmRoom / 2) : palmClear;
  const wanted = Math.max(byTheMiddle, underPalm, tipsClear);
  return { wanted, highest: Math.max(wanted, most) };
}
