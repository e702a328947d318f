import { type Box, type Point, toBase, toLocal } from "../../intents/geometry.ts";
import { HANDLE_WIDTH } from "../collision/obstacles.ts";

/** The shares of the mug's turn at which its handle is looked at. */
const SHARES = [0.5, 1];
/** How far the inner finger may drag the body before the outer one meets it, in metres. */
const DRAG = 0.008;

/**
 * Where a mug may go as the fingers close on the middle of a long side of its box, whichever end has it. They
 * turn the body until it is straight before them. That drags the body towards their side, and swings the handle out
 * of the box the same way.
 */
export function mugSweepOf({ pose, size: [x, y, height] }: Box, tool: Point): Box[] {
  const radius = Math.min(x, y) / 2, length = Math.abs(x - y);
  const frame = { ...pose, yaw: pose.yaw + (x > y ? 0 : Math.PI / 2) }, side = Math.sign(toLocal(frame, tool)[1]);
  const [u, v] = toBase(frame, [0, side * DRAG]);
  const body: Box = {
    pose: { ...frame, position: [u, v, pose.position[2]] },
    size: [2 * radius, 2 * radius, height],
    round: true,
  };
  const handles = [1, -1].flatMap((end) =>
    SHARES.map((share): Box => {
      const turn = share * Math.atan(length / 2 / radius), out = radius + length / 2;
      const along = out * Math.cos(turn) - (1 - share) * length / 2;
      const [a, b] = toBase(frame, [end * along, side * out * Math.sin(turn)]);
      const yaw = frame.yaw + end * side * turn;
      return { pose: { position: [a, b, pose.position[2]], yaw }, size: [length, HANDLE_WIDTH, height] };
    })
  );
  return [body, ...handles];
}
