import { loadArm } from "../../../arm/arm.ts";
import { distanceTo } from "../../../arm/collision/obstacles.ts";
import { gridOver, sceneryOf, type Surface, surfacesOf, surfaceUnder } from "../../../arm/collision/scenery.ts";
import { chainOf, spanOf, toolPoseOf } from "../../../arm/kinematics/forward.ts";
import type { ArmSpec } from "../../../arm/spec.ts";
import { parseUrdf } from "../../../arm/urdf/urdf.ts";
import { type Area, distance, planarDistance, type Point, type Vec3 } from "../../../intents/geometry.ts";
import type { Table } from "../../../intents/scene.ts";

/** A table that a link of the URDF suggests. */
export interface Bench extends Table {
  readonly link: string;
}

/** The side of the squares that an area is made of, in metres, and how many of them it is long and wide. */
const SQUARE = 0.05, FEWEST = 3, MOST = 14;
/** Heights above a square at which the gripper needs room, and how much, in metres. */
const ABOVE = [0.03, 0.15, 0.3], ROOM = 0.1;
/** Only the largest surfaces are tried. */
const TRIED = 3;

/** A large rectangle near the tool on a level surface of the URDF, all over which the gripper can point down. */
export function benchOf(spec: Omit<ArmSpec, "table">): Bench | undefined {
  const urdf = parseUrdf(spec.urdf), chain = chainOf(urdf, spec), span = spanOf(chain);
  const tool = toolPoseOf(chain, spec.home).position, shoulder = chain.stages[0]!.origin.position;
  const surfaces = surfacesOf(sceneryOf(urdf, spec).fixed).filter(({ height }) => height > shoulder[2] - 1.2 * span);
  const half = Math.ceil(1.2 * span / SQUARE);
  const corner = (side: number): Point => {
    const along = (axis: 0 | 1) => (Math.round(shoulder[axis] / SQUARE) + side * half) * SQUARE;
    return [along(0), along(1)];
  };
  const spots = gridOver({ min: corner(-1), max: corner(1) }, 2 * half).flatMap((point) => {
    const surface = surfaceUnder(surfaces, point, tool[2]);
    return surface ? [{ point, surface }] : [];
  });
  const levels = [...Map.groupBy(spots, ({ surface }) => Math.round(1000 * surface.height)).values()];
  return levels.filter(({ length }) => length >= FEWEST ** 2).sort((a, b) => b.length - a.length).slice(0, TRIED)
    .flatMap((level) => benchesOn(spec, level[0]!.surface, level.map(({ point }) => point), { tool, shoulder }))
    .map((bench) => ({ bench, merit: meritOf(bench, tool) })).sort((a, b) => b.merit - a.merit)[0]?.bench;
}

function meritOf({ height, area: { min, max } }: Table, tool: Vec3): number {
  const middle: Vec3 = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, height];
  const length = max[0] - min[0], breadth = max[1] - min[1];
  return length * breadth * Math.min(length, breadth) / (0.1 + distance(middle, tool)) ** 4;
}

function benchesOn(
  spec: Omit<ArmSpec, "table">,
  { link, height }: Surface,
  points: readonly Point[],
  { tool, shoulder }: Record<"tool" | "shoulder", Vec3>,
): Bench[] {
  // An arm that does not point down at home is judged from a pose that does, over the middle of this area.
  const off = (point: Point) => planarDistance(point, tool) + 2 * Math.max(0.4 - planarDistance(point, shoulder), 0);
  const [x, y] = points.reduce((a, b) => off(b) < off(a) ? b : a), area = squaresFrom([x, y], 1, 1);
  const { reach, surroundings } = loadArm({ ...spec, table: { height, area } });
  const obstacles = [...surroundings.fixed, ...surroundings.movable];
  const isFree = ([x, y]: Point): boolean =>
    ABOVE.every((z) => obstacles.every((obstacle) => distanceTo(obstacle, [x, y, height + z]) > ROOM));
  const usable = points.filter((point) => isFree(point) && reach.covers([point[0], point[1], height + ABOVE[0]!]));
  const keyOf = ([x, y]: Point, i = 0, j = 0) => `${Math.floor(x / SQUARE) + i} ${Math.floor(y / SQUARE) + j}`;
  const keys = new Set(usable.map((point) => keyOf(point)));
  return usable.flatMap((first) => {
    const benches: Bench[] = [];
    for (let rows = 1, widest = MOST; rows <= MOST && widest >= FEWEST; rows++) {
      let columns = 0;
      while (columns < widest && keys.has(keyOf(first, rows - 1, columns))) columns++;
      widest = columns;
      if (rows >= FEWEST && columns >= FEWEST) benches.push({ link, height, area: squaresFrom(first, rows, columns) });
    }
    return benches;
  });
}

function squaresFrom([x, y]: Point, rows: number, columns: number): Area {
  return { min: [x - SQUARE / 2, y - SQUARE / 2], max: [x + (rows - 0.5) * SQUARE, y + (columns - 0.5) * SQUARE] };
}
