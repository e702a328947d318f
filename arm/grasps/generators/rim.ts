import { isCircular, isSquare } from "../../../intents/geometry.ts";
import { mugBodiesOf, type SceneObject, WALL } from "../../../intents/scene.ts";
import { millimetres } from "../../../intents/units.ts";
import { GRIPPER_MARGIN } from "../../collision/clearance.ts";
import { fingertipAt, type Gripper, maxWidthOf, minWidthOf, palmOf, THINNEST_WALL } from "../../grippers/gripper.ts";
import { FINGER_ROOM } from "../footprint.ts";
import type { GraspGenerator, ObjectGrasp } from "./generator.ts";

/** How far the fingertips go down past the rim, and the room wanted under them and under the hand, in metres. */
const DEPTH = { least: 0.015, most: 0.03 }, ROOM = 0.01;
/** A bowl's weight, in newtons, with as much again for the jolts of a carry. */
const LOAD = 6;
/** However strong the grip, the centre of a bowl may be only this many times the fingers' depth away. */
const MOST_LEVERAGE = 4;
/** What is wider than this and not known to be round is a bin or a tray, and may weigh anything. In metres. */
const WIDEST_MUG = 0.12;
/** A handle adds at most this share to a mug's width. */
const HANDLE = 0.6;
/** The least gap between the inner finger and the wall, in metres. */
const MARGIN = GRIPPER_MARGIN + 0.0005;
/** How far the fingers draw a mug towards themselves as they close, in metres. */
const DRAW = 0.003;
const QUARTER = Math.PI / 2;

/**
 * On the wall of a mug, cup or bowl, with one finger inside. An oblong box may hold a round body at either end and a
 * handle at the other, so it is taken at the middle of a long side, where there is wall and no handle in both cases.
 */
export const rim: GraspGenerator = {
  style: "rim",
  grasps(gripper, object) {
    const { form, round, unknownFill, size: [x, y, tall] } = object;
    if (form !== "container" || unknownFill || !shutsOnWall(gripper)) return [];
    const width = Math.min(x, y), play = Math.abs(x - y) / 2;
    // A mug that turns in the fingers swings its body across. So they draw it towards them, away from what is behind it.
    const lever = (width - WALL) / 2 + (mugBodiesOf(object).length > 0 ? DRAW : 0);
    if ((round !== true && width > WIDEST_MUG) || 2 * play > HANDLE * width) return [];

    const tip = fingertipAt(gripper, WALL), least = Math.max(DEPTH.least, lever / leverageOf(gripper));
    const depth = Math.min(DEPTH.most, tall - WALL - ROOM, palmOf(gripper) + tip - ROOM);
    const openings = openingsOf(gripper, width / 2, lever, play);
    if (depth < least || openings.length === 0) return [];
    return [{
      turns: turnsOf(object),
      offset: [0, lever],
      width: WALL,
      wall: { openings, play: isSquare(object) || isCircular(object) ? 0 : play },
      wanted: tall - depth + tip,
      highest: tall - Math.max(least, 2 * depth / 3) + tip,
    }];
  },
  needs(gripper, { form, unknownFill }) {
    if (form !== "container") return undefined;
    if (!shutsOnWall(gripper)) return "to shut further to hold a rim";
    return unknownFill
      ? "to know that it is empty to take it by the rim"
      : `the rim of a mug or a round bowl, ${millimetres(DEPTH.least + WALL + ROOM)} or more tall, at most ` +
        `${millimetres(2 * leverageOf(gripper) * DEPTH.most)} wide, and with room for a finger inside`;
  },
};

/** Fingers that stop further apart could neither hold a thin wall nor tell it from an empty hand. */
const shutsOnWall = (gripper: Gripper): boolean => minWidthOf(gripper) <= THINNEST_WALL;

/** An object that hangs by its rim pries the fingers apart, by its weight times its lever over their depth. */
const leverageOf = ({ effort }: Gripper): number => Math.min(effort / LOAD, MOST_LEVERAGE);

function turnsOf(object: SceneObject): ObjectGrasp["turns"] {
  if (isCircular(object)) return "any";
  const quarters = isSquare(object) ? [0, 1, 2, 3] : object.size[0] > object.size[1] ? [0, 2] : [1, 3];
  return quarters.map((count) => count * QUARTER);
}

/** The gaps, widest first, at which the inner finger clears a round wall whose centre is up to `play` to either side. */
function openingsOf(gripper: Gripper, radius: number, lever: number, play: number): number[] {
  const [breadth, thickness] = gripper.finger;
  // The finger must stay within this of the middle, on the near side and on the far side.
  const free = Math.sqrt(Math.max(0, (radius - WALL - MARGIN) ** 2 - (play + breadth / 2) ** 2));
  const least = 2 * (lever - free), most = Math.min(2 * (lever + free - thickness), maxWidthOf(gripper));
  if (most < least) return [];
  // Where the room is short, the finger goes down the middle of it.
  return [...new Set(FINGER_ROOM.map((room) => Math.min(least + 2 * (room - MARGIN), (least + most) / 2)))];
}
