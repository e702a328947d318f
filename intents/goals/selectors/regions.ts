import { type Area, isInArea, planarDistance, type Point, pointInArea, radiusOf } from "../../geometry.ts";
import type { Table } from "../../scene.ts";
import type { PlacementRegion } from "../layout/layout.ts";

/** A named part of the table. "Top" is the far side, as seen from the robot. */
export interface TableRegion {
  readonly name: string;
  /** Which side it is on along x and along y: 1, -1, or 0 for neither. */
  readonly side: Point;
  readonly shape: "corner" | "edge" | "centre" | "half" | "quadrant";
}

const ROWS = [["top", 1], ["bottom", -1]] as const, COLUMNS = [["left", 1], ["right", -1]] as const;
const STRAIGHT = [
  ...ROWS.map(([name, x]) => [name, [x, 0]] as const),
  ...COLUMNS.map(([name, y]) => [name, [0, y]] as const),
];
const DIAGONAL = ROWS.flatMap(([row, x]) => COLUMNS.map(([column, y]) => [`${row} ${column}`, [x, y]] as const));

const REGIONS: readonly TableRegion[] = [
  { name: "centre", side: [0, 0], shape: "centre" },
  ...([["corner", DIAGONAL], ["edge", STRAIGHT], ["half", STRAIGHT], ["quadrant", DIAGONAL]] as const)
    .flatMap(([shape, sides]) => sides.map(([name, side]) => ({ name: `${name} ${shape}`, side, shape }))),
];

/** A bare shape, such as "corner", names all four. */
const BARE = ["corner", "edge", "half", "quadrant"];
export const REGION_NAMES: readonly string[] = [...REGIONS.map(({ name }) => name), ...BARE];

export function regionsNamed(text: string): TableRegion[] {
  const name = text.toLowerCase().replaceAll(/[\s_-]+/g, " ").trim().replace("center", "centre");
  return REGIONS.filter((region) => region.name === name || region.shape === name);
}

export const unknownRegion = (name: unknown): string =>
  `unknown region ${JSON.stringify(name)}. Valid regions: ${REGION_NAMES.join(", ")}`;

/** The width of a corner, an edge or the centre, as a share of the table's shorter side, for up to two objects. */
const WIDTH = 0.28;

/** The share of each side that the centre may grow to. */
const CENTRE_AT_MOST = 2 / 3;

/** A corner and the centre grow with the objects that they are to hold, but never into the opposite side. */
export function areaOf({ side, shape }: TableRegion, { area: { min, max } }: Table, crowd = 1): Area {
  const width = WIDTH * Math.min(max[0] - min[0], max[1] - min[1]) *
    (shape === "edge" ? 0.8 : Math.max(1, Math.sqrt(crowd / 2)));
  const range = (axis: 0 | 1): [number, number] => {
    const middle = (min[axis] + max[axis]) / 2, half = middle - min[axis];
    const depth = shape === "half" || shape === "quadrant" ? half : Math.min(width, half);
    const radius = Math.min(width / 2, CENTRE_AT_MOST * half);
    if (side[axis] !== 0) return side[axis] > 0 ? [max[axis] - depth, max[axis]] : [min[axis], min[axis] + depth];
    return shape === "centre" ? [middle - radius, middle + radius] : [min[axis], max[axis]];
  };
  const [x, y] = [range(0), range(1)];
  return { min: [x[0], y[0]], max: [x[1], y[1]] };
}

/** The point that people mean by a region: the very corner, the middle of an edge, or else its own middle. */
function focusOf(region: TableRegion, table: Table, inset = 0): Point {
  const { min, max } = areaOf(region, table), outermost = region.shape === "corner" || region.shape === "edge";
  const along = (axis: 0 | 1) =>
    (min[axis] + max[axis]) / 2 +
    (outermost ? region.side[axis] * Math.max(0, (max[axis] - min[axis]) / 2 - inset) : 0);
  return [along(0), along(1)];
}

export function distanceTo(region: TableRegion, point: Point, table: Table): number {
  const focus = focusOf(region, table), axis = region.side[0] === 0 ? 1 : 0;
  return region.shape === "edge" ? Math.abs(point[axis] - focus[axis]) : planarDistance(point, focus);
}

export function inRegion(region: TableRegion, crowd = 1): PlacementRegion {
  return {
    key: region.name,
    anchors: [],
    bounds: ({ table }) => areaOf(region, table, crowd),
    accepts: ({ table }, { pose }, margin) => isInArea(areaOf(region, table, crowd), pose.position, margin),
    propose({ table }, object, rng, attempt) {
      const inset = radiusOf(object), anywhere = pointInArea(areaOf(region, table, crowd), inset, rng);
      const focus = focusOf(region, table, inset), spread = Math.min(1, attempt / 12);
      const along = (axis: 0 | 1) => focus[axis] + spread * (anywhere[axis] - focus[axis]);
      return { point: [along(0), along(1)] };
    },
  };
}
