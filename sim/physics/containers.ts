import type { Vec3 } from "../../intents/geometry.ts";
import { type Piece, ring } from "./pieces.ts";

/** True thicknesses, in metres. The agent has to guess them: a box's wall is thicker than its guess, a round one thinner. */
const BOX_WALL = 0.006, ROUND_WALL = 0.003;
export const FLOOR = 0.005;
const ROUND_SIDES = 20;
/** The bar that a mug's handle is bent from, in metres. */
const HANDLE = { width: 0.012, thickness: 0.007 };

/** A cup whose box is longer than it is wide by this much has a handle there. In metres. */
export const LEAST_HANDLE = 0.01;

export function openBox([x, y, z]: Vec3): Piece[] {
  const floor = Math.min(FLOOR, x / 3, y / 3, z / 2), wall = Math.min(BOX_WALL, x / 3, y / 3);
  const walls = [1, -1].flatMap((side): Piece[] => [
    { kind: "box", centre: [side * (x - wall) / 2, 0, floor / 2], size: [wall, y, z - floor] },
    { kind: "box", centre: [0, side * (y - wall) / 2, floor / 2], size: [x - 2 * wall, wall, z - floor] },
  ]);
  return [{ kind: "box", centre: [0, 0, (floor - z) / 2], size: [x, y, floor] }, ...walls];
}

/** `shift` moves it along x. */
export function roundContainer([x, y, z]: Vec3, shift = 0): Piece[] {
  const floor = Math.min(FLOOR, z / 2), wall = Math.min(ROUND_WALL, x / 3, y / 3);
  const edge = ring(x / 2, y / 2, ROUND_SIDES), corners = ring((x - wall) / 2, (y - wall) / 2, ROUND_SIDES);
  const walls = corners.map(([ax, ay], i): Piece => {
    const [bx, by] = corners[(i + 1) % ROUND_SIDES]!;
    return {
      kind: "box",
      centre: [shift + (ax + bx) / 2, (ay + by) / 2, floor / 2],
      size: [Math.hypot(bx - ax, by - ay), wall, z - floor],
      yaw: Math.atan2(by - ay, bx - ax),
    };
  });
  const points = [-z / 2, floor - z / 2].flatMap((height) => edge.map(([a, b]): Vec3 => [shift + a, b, height]));
  const lathe = { centre: [shift, 0, (floor - z) / 2], size: [x, y, floor], outline: [[1, 0], [1, 1]] } as const;
  return [{ kind: "hull", points, lathe }, ...walls];
}

/** A round body as wide as the box, and a handle that takes up the rest of its length, towards +x. */
export function mug([x, y, z]: Vec3): Piece[] {
  const reach = x - y, width = Math.min(HANDLE.width, y / 3), thickness = Math.min(HANDLE.thickness, z / 6);
  const arms = [1, -1].map((side): Piece => ({
    kind: "box",
    centre: [(y - thickness - ROUND_WALL) / 2, 0, side * (0.35 * z - thickness / 2)],
    size: [reach - thickness + ROUND_WALL, width, thickness],
  }));
  const grip: Piece = { kind: "box", centre: [(x - thickness) / 2, 0, 0], size: [thickness, width, 0.7 * z] };
  return [...roundContainer([y, y, z], -reach / 2), ...arms, grip];
}
