import { type Box, type Point, toBase, toLocal } from "../../intents/geometry.ts";
import { HANDLE_WIDTH } from "../collision/obstacles.ts";

/** The shares of the mug's turn at which its handle is looked at. */
const SHARES = [0.5, 1];

/**
 * Where a mug's handle may go as the fingers close on the middle of a long side of its box, whichever end has it. They
 * turn the body until it is straight before them. That keeps the body within the box, and swings the handle out of it
 * and towards their side.
 */
export function handleSweepOf({ pose, size: [x, y, height] }: Box, tool: Point): Box[] {
  const radius = Math.min(x, y) / 2, length = Math.abs(x - y);
  const frame = { ...pose, yaw: pose.yaw + (x > y ? 0 : Math.PI / 2) }, side = Math.sign(toLocal(frame, tool)[1]);
  return [1, -1].flatMap((end) =>
    SHARES.map((share): Box => {
      const turn = share * Math.atan(length / 2 / radius), out = radius + length / 2;
      const along = out * Math.cos(turn) - (1 - share) * length / 2;
      const [a, b] = toBase(frame, [end * along, side * out * Math.sin(turn)]);
      const yaw = frame.yaw + end * side * turn;
      return { pose: { position: [a, b, pose.position[2]], yaw }, size: [length, HANDLE_WIDTH, height] };
    })
  );
}
