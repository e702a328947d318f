/** The part of what a camera sees that can concern the arm. */
import type { Table } from "../../../intents/scene.ts";
import type { Cloud } from "./cloud.ts";

/** In metres: how far past the table's area objects are looked for, and how far past that, how high or how deep, obstacles. */
const BEYOND = { objects: 0.1, obstacles: 0.15, height: 0.8, depth: 0.05 };

/** How far from the base an object may stand. The area is only where things are put, and the arm reaches all around. */
export function rangeOver({ area: { min, max } }: Table): number {
  return Math.hypot(Math.max(-min[0], max[0]), Math.max(-min[1], max[1])) + BEYOND.objects;
}

/** Marks the pixels of the arm, those without depth, and those that show something out of the arm's way. */
export function outsideWorkspace({ points, image: { depth } }: Cloud, table: Table, isArm: Uint8Array): Uint8Array {
  const outside = isArm.slice(), furthest = (rangeOver(table) + BEYOND.obstacles) ** 2;
  const highest = table.height + BEYOND.height, lowest = table.height - BEYOND.depth;
  for (let pixel = 0; pixel < outside.length; pixel++) {
    const x = points[3 * pixel]!, y = points[3 * pixel + 1]!, z = points[3 * pixel + 2]!;
    if (depth[pixel] === 0 || x * x + y * y > furthest || z > highest || z < lowest) outside[pixel] = 1;
  }
  return outside;
}
