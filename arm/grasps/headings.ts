import { type Box, footprintGap } from "../../intents/geometry.ts";
import type { Obstacle } from "../collision/obstacles.ts";

const QUARTER = Math.PI / 2;
/** Twelfths of half a turn, each far from those before it. */
const TWELFTHS = [3, 9, 1, 7, 4, 10, 2, 8, 5, 11];
/** Gaps are looked for between this many of the neighbours that are within this many metres. */
const NEAREST = { count: 3, gap: 0.04 };

/**
 * Headings for the tool over a round object, up to half a turn: along its box, then through the gaps between its nearest
 * neighbours, which may be too narrow to hit by chance, and then all round.
 */
export function* headingsAround(place: Box, neighbours: readonly Obstacle[]): Generator<number> {
  const { position: [x, y], yaw } = place.pose;
  yield* [yaw, yaw + QUARTER];
  const byGap = neighbours.map((obstacle) => ({ obstacle, gap: footprintGap(place, obstacle) }))
    .filter(({ gap }) => gap < NEAREST.gap).sort((a, b) => a.gap - b.gap);
  const bearings = [...Map.groupBy(byGap, ({ obstacle }) => obstacle.id ?? obstacle.name).values()]
    .slice(0, NEAREST.count).map(([nearest]) => nearest!.obstacle.pose.position)
    .map((position) => Math.atan2(position[1] - y, position[0] - x));
  for (const [index, first] of bearings.entries()) {
    yield first;
    for (const second of bearings.slice(0, index)) yield* [(first + second) / 2, (first + second) / 2 + QUARTER];
  }
  for (const twelfths of TWELFTHS) yield yaw + twelfths * Math.PI / 12;
}
