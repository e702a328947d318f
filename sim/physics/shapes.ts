import type { Point, Vec3 } from "../../intents/geometry.ts";
import { type SceneObject, WALL } from "../../intents/scene.ts";

/** A convex part of an object, in the frame of the object's box. */
export type Piece =
  | { readonly kind: "box"; readonly centre: Vec3; readonly size: Vec3; readonly yaw?: number }
  | { readonly kind: "hull"; readonly points: readonly Vec3[] };

export interface Shape {
  readonly pieces: readonly Piece[];
  /** In kilograms. */
  readonly mass: number;
}

/** Of beech, in kg/m³: a 4 cm block weighs 50 g. */
const DENSITY = 780;
/** Anything larger is taken to be hollow. */
const MAX_MASS = 0.3;
/** Thinner than `WALL`, so that the corners of a round wall stay within its box. */
const ROUND_WALL = 0.003;
const SIDES = 20;

/** What an object really is, within the box that perception reports. */
export function shapeOf({ form, round, size }: SceneObject): Shape {
  if (form === "container") return { pieces: round ? roundContainer(size) : openBox(size), mass: MAX_MASS };
  const mass = Math.min(DENSITY * size[0] * size[1] * size[2], MAX_MASS);
  return { pieces: [{ kind: "box", centre: [0, 0, 0], size }], mass };
}

function openBox([x, y, z]: Vec3): Piece[] {
  const walls = [1, -1].flatMap((side): Piece[] => [
    { kind: "box", centre: [side * (x - WALL) / 2, 0, WALL / 2], size: [WALL, y, z - WALL] },
    { kind: "box", centre: [0, side * (y - WALL) / 2, WALL / 2], size: [x - 2 * WALL, WALL, z - WALL] },
  ]);
  return [{ kind: "box", centre: [0, 0, (WALL - z) / 2], size: [x, y, WALL] }, ...walls];
}

function roundContainer([x, y, z]: Vec3): Piece[] {
  const floor = [-z / 2, WALL - z / 2].flatMap((height) => ring(x / 2, y / 2).map(([a, b]): Vec3 => [a, b, height]));
  const corners = ring(x / 2 - ROUND_WALL / 2, y / 2 - ROUND_WALL / 2);
  const walls = corners.map(([ax, ay], i): Piece => {
    const [bx, by] = corners[(i + 1) % SIDES]!;
    return {
      kind: "box",
      centre: [(ax + bx) / 2, (ay + by) / 2, WALL / 2],
      size: [Math.hypot(bx - ax, by - ay), ROUND_WALL, z - WALL],
      yaw: Math.atan2(by - ay, bx - ax),
    };
  });
  return [{ kind: "hull", points: floor }, ...walls];
}

/** Points around an ellipse with the given half axes. */
function ring(a: number, b: number): Point[] {
  return Array.from({ length: SIDES }, (_, i) => {
    const angle = 2 * Math.PI * i / SIDES;
    return [a * Math.cos(angle), b * Math.sin(angle)];
  });
}
