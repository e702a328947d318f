import type { Point } from "../../../intents/geometry.ts";
import type { Option } from "../../../intents/option.ts";
import { beneath, type Id, objectOf, restingPose, type Scene } from "../../../intents/scene.ts";
import { type BlockPlacement, type Blocks, supportOf } from "./blocks.ts";

/** How the paper's world lies on a real table. */
export interface Frame {
  /** Where x and y are 0, in metres. */
  readonly origin: Point;
  /** The object that each colour stands for. */
  readonly ids: ReadonlyMap<string, Id>;
}

export const pointOf = ({ origin }: Pick<Frame, "origin">, { x, y }: Pick<BlockPlacement, "x" | "y">): Point => [
  origin[0] + x / 100,
  origin[1] + y / 100,
];

/** A scene, to the nearest centimetre. */
export function blocksOf(scene: Scene, { origin, ids }: Frame): Blocks {
  return [...ids].map(([colour, id]) => {
    const object = objectOf(scene, id);
    // Adding 0 turns a rounded -0 into 0.
    const along = (axis: 0 | 1) => Math.round(100 * (object.pose.position[axis] - origin[axis])) + 0;
    return { colour, x: along(0), y: along(1), level: beneath(scene, object).length };
  });
}

/** What the arm would do for a move, whether or not that is afforded. Undefined if no object has the colour. */
export function optionOf(scene: Scene, frame: Frame, move: BlockPlacement): Option | undefined {
  const id = frame.ids.get(move.colour);
  if (id === undefined) return undefined;
  const object = objectOf(scene, id), under = supportOf(blocksOf(scene, frame), move);
  const supports = under ? [objectOf(scene, frame.ids.get(under.colour)!)] : [];
  const point = supports[0]?.pose.position ?? pointOf(frame, move);
  const pose = restingPose(scene.table, object, { point, yaw: (supports[0] ?? object).pose.yaw }, supports);
  return { object: id, pose, supports: supports.map(({ id }) => id) };
}
