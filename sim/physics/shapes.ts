import { add, dot, norm, rotate, turnAbout } from "../../arm/kinematics/transform.ts";
import { lookUp } from "../../intents/catalogue.ts";
import type { Point, Vec3 } from "../../intents/geometry.ts";
import { type SceneObject, WALL } from "../../intents/scene.ts";

/** A convex part of an object, in the frame of the object's box. A roller is a cylinder that lies along x. */
export type Piece =
  | { readonly kind: "box"; readonly centre: Vec3; readonly size: Vec3; readonly yaw?: number }
  | { readonly kind: "ellipsoid" | "roller"; readonly size: Vec3 }
  | { readonly kind: "hull"; readonly points: readonly Vec3[] };

/** A radius and a height, each as a share of the object's own. */
export type Outline = readonly (readonly [radius: number, height: number])[];

/** A multiple of four, so that a flat side faces each finger. */
const LATHE_SIDES = 12;

/** Points around an ellipse with the given half axes. The middle of a side lies on the x axis. */
function ring(a: number, b: number, sides: number): Point[] {
  return Array.from({ length: sides }, (_, i) => {
    const angle = 2 * Math.PI * (i + 0.5) / sides;
    return [a * Math.cos(angle), b * Math.sin(angle)];
  });
}

/** What a convex outline sweeps as it turns about the vertical. */
export function turned([x, y, z]: Vec3, outline: Outline): Piece {
  const toCorner = 0.5 / Math.cos(Math.PI / LATHE_SIDES);
  const points = outline.flatMap(([radius, height]) =>
    ring(x * radius * toCorner, y * radius * toCorner, radius > 0 ? LATHE_SIDES : 1)
      .map(([a, b]): Vec3 => [a, b, (height - 0.5) * z])
  );
  return { kind: "hull", points };
}

/** The hull of the box's base and of some points on its top, given as shares of its half length and half width. */
export function tapered([x, y, z]: Vec3, top: readonly Point[]): Piece {
  const at = (height: number) => ([a, b]: Point): Vec3 => [a * x / 2, b * y / 2, height];
  const base: Point[] = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
  return { kind: "hull", points: [...base.map(at(-z / 2)), ...top.map(at(z / 2))] };
}

/** How far a piece reaches along a unit direction. */
export function extentOf(piece: Piece, direction: Vec3): number {
  if (piece.kind === "hull") return Math.max(...piece.points.map((point) => dot(point, direction)));
  const [x, y, z] = piece.size;
  if (piece.kind !== "box") {
    const along: Vec3 = [direction[0] * x / 2, 0, 0], across: Vec3 = [0, direction[1] * y / 2, direction[2] * z / 2];
    return piece.kind === "roller" ? norm(along) + norm(across) : norm(add(along, across));
  }
  const [a, b, c] = rotate(turnAbout([0, 0, 1], -(piece.yaw ?? 0)).rotation, direction);
  return dot(piece.centre, direction) + (Math.abs(a) * x + Math.abs(b) * y + Math.abs(c) * z) / 2;
}

/** An object that may be other than its label says. `shape` is one of {@linkcode SHAPE_NAMES}. */
export interface TrueObject extends SceneObject {
  readonly shape?: string;
}

export interface TrueShape {
  readonly pieces: readonly Piece[];
  /** In kilograms. */
  readonly mass: number;
  /** Seen from above, it is the ellipse within its box. */
  readonly round: boolean;
}

type Maker = (size: Vec3) => Piece[];

const slab: Maker = (size) => [{ kind: "box", centre: [0, 0, 0], size }];
const ellipsoid: Maker = (size) => [{ kind: "ellipsoid", size }];
const ROUND = new Set<Maker>([ellipsoid]);

function lathe(...outlines: Outline[]): Maker {
  const make: Maker = (size) => outlines.map((outline) => turned(size, outline));
  ROUND.add(make);
  return make;
}

const drum = lathe([[1, 0], [1, 1]]);

/** The solids, by the catalogue's names. Each touches every side of its box. */
const SOLIDS: ReadonlyMap<string, Maker> = new Map(Object.entries<Maker>({
  block: slab,
  book: slab,
  die: slab,
  sponge: slab,
  eraser: slab,
  shelf: slab,
  can: drum,
  puck: drum,
  jar: lathe([[1, 0], [1, 0.8], [0.85, 0.85], [0.85, 1]]),
  spool: lathe([[1, 0], [1, 0.15]], [[0.85, 0.15], [0.85, 0.85]], [[1, 0.85], [1, 1]]),
  bottle: lathe([[1, 0], [1, 0.65], [0.4, 0.8]], [[0.4, 0.8], [0.4, 1]]),
  ball: ellipsoid,
  orange: ellipsoid,
  tomato: ellipsoid,
  egg: ellipsoid,
  lemon: ellipsoid,
  apple: lathe([[0.4, 0], [0.85, 0.15], [1, 0.35], [1, 0.6], [0.7, 0.8]], [[0.1, 0.8], [0, 1]]),
  pear: lathe([[0.45, 0], [1, 0.15], [1, 0.5], [0.4, 0.85], [0, 1]]),
  onion: lathe([[0.4, 0], [1, 0.25], [1, 0.55], [0, 1]]),
  cone: lathe([[1, 0], [0, 1]]),
  pyramid: (size) => [tapered(size, [[0, 0]])],
  wedge: (size) => [tapered(size, [[-1, 1], [-1, -1]])],
  prism: (size) => [tapered(size, [[0, 1], [0, -1]])],
  log: (size) => [{ kind: "roller", size }],
}));

export const SHAPE_NAMES: readonly string[] = [...SOLIDS.keys()];

/** Of beech, in kg/m³: a 4 cm block weighs 50 g. */
const DENSITY = 780;
/** Anything larger is taken to be hollow. */
const MAX_MASS = 0.3;
/** Thinner than `WALL`, so that the flat sides of a round wall keep out of the opening. */
const ROUND_WALL = 0.003;
const ROUND_SIDES = 20;

/** What an object really is, within the box that perception reports. Its label counts only where it states no shape. */
export function shapeOf({ form, round = false, size, label, shape }: TrueObject): TrueShape {
  const [x, y, z] = size;
  const weigh = (volume: number): number => Math.min(DENSITY * volume, MAX_MASS);
  if (form === "container") {
    const mass = weigh(WALL * (x * y + 2 * z * (x + y)));
    return { pieces: round ? roundContainer(size) : openBox(size), mass, round: round === true };
  }
  if (shape !== undefined && !SOLIDS.has(shape)) {
    throw new RangeError(`There is no shape ${JSON.stringify(shape)}. Valid shapes: ${SHAPE_NAMES.join(", ")}`);
  }
  const named = SOLIDS.get(shape ?? lookUp(label)?.name ?? "") ?? slab;
  const make = round && shape === undefined && !ROUND.has(named) ? drum : named;
  return { pieces: make(size), mass: weigh(x * y * z * (make === slab ? 1 : 0.5)), round: ROUND.has(make) };
}

function openBox([x, y, z]: Vec3): Piece[] {
  const wall = Math.min(WALL, x / 3, y / 3, z / 2);
  const walls = [1, -1].flatMap((side): Piece[] => [
    { kind: "box", centre: [side * (x - wall) / 2, 0, wall / 2], size: [wall, y, z - wall] },
    { kind: "box", centre: [0, side * (y - wall) / 2, wall / 2], size: [x - 2 * wall, wall, z - wall] },
  ]);
  return [{ kind: "box", centre: [0, 0, (wall - z) / 2], size: [x, y, wall] }, ...walls];
}

function roundContainer([x, y, z]: Vec3): Piece[] {
  const floor = Math.min(WALL, z / 2), wall = Math.min(ROUND_WALL, x / 3, y / 3);
  const edge = ring(x / 2, y / 2, ROUND_SIDES), corners = ring((x - wall) / 2, (y - wall) / 2, ROUND_SIDES);
  const walls = corners.map(([ax, ay], i): Piece => {
    const [bx, by] = corners[(i + 1) % ROUND_SIDES]!;
    return {
      kind: "box",
      centre: [(ax + bx) / 2, (ay + by) / 2, floor / 2],
      size: [Math.hypot(bx - ax, by - ay), wall, z - floor],
      yaw: Math.atan2(by - ay, bx - ax),
    };
  });
  const points = [-z / 2, floor - z / 2].flatMap((height) => edge.map(([a, b]): Vec3 => [a, b, height]));
  return [{ kind: "hull", points }, ...walls];
}
