/** Covers a mesh with boxes. Its convex hull would not do for a cell: the arm stands within that. */
import type { Vec3 } from "../../intents/geometry.ts";
import { add, scale, subtract } from "../kinematics/transform.ts";

/** A box along the axes. */
export interface Bounds {
  readonly min: Vec3;
  readonly max: Vec3;
}

type Polygon = readonly Vec3[];
type Axis = 0 | 1 | 2;

/** The edge of a voxel in metres. It is doubled until the boxes are few enough to plan among. */
const EDGE = 0.02, MOST_BOXES = 400;

/** Boxes that hold all of some triangles that lies within a region. None reaches further from them than a voxel. */
export function boxesAround(triangles: readonly Polygon[], region: Bounds, edge = EDGE): Bounds[] {
  const counts = subtract(region.max, region.min).map((length) => Math.ceil(length / edge) + 1);
  const strides = [1, counts[0]! + 1, (counts[0]! + 1) * (counts[1]! + 1)] as const, voxels = new Map<number, Bounds>();

  function fill(polygon: Polygon, axis: Axis, key: number): void {
    const inside = clipped(clipped(polygon, axis, region.min[axis], 1), axis, region.max[axis], -1);
    const steps = inside.map((point) => Math.max(Math.floor((point[axis] - region.min[axis]) / edge), 0));
    const first = Math.min(...steps), last = Math.max(...steps);
    for (let step = first; step <= last; step++) {
      const low = region.min[axis] + step * edge, at = key + step * strides[axis];
      const slice = first === last ? inside : clipped(clipped(inside, axis, low, 1), axis, low + edge, -1);
      if (slice.length === 0) continue;
      if (axis > 0) fill(slice, axis - 1 as Axis, at);
      else voxels.set(at, slice.reduce(including, voxels.get(at) ?? { min: slice[0]!, max: slice[0]! }));
    }
  }

  for (const triangle of triangles) fill(triangle, 2, 0);
  const boxes = merged(voxels, strides);
  return boxes.length > MOST_BOXES ? boxesAround(triangles, region, 2 * edge) : boxes;
}

/** Grows each box along one axis after the other, for as long as the next layer is full. It empties `voxels`. */
function merged(voxels: Map<number, Bounds>, strides: readonly number[]): Bounds[] {
  const boxes: Bounds[] = [];
  for (const start of [...voxels.keys()].sort((a, b) => a - b)) {
    if (!voxels.has(start)) continue;
    let keys = [start];
    for (const stride of strides) {
      const layers = [keys];
      while (layers.at(-1)!.every((key) => voxels.has(key + stride))) {
        layers.push(layers.at(-1)!.map((key) => key + stride));
      }
      keys = layers.flat();
    }
    boxes.push(keys.map((key) => voxels.get(key)!).reduce((a, b) => including(including(a, b.min), b.max)));
    for (const key of keys) voxels.delete(key);
  }
  return boxes;
}

function including({ min, max }: Bounds, [x, y, z]: Vec3): Bounds {
  return {
    min: [Math.min(min[0], x), Math.min(min[1], y), Math.min(min[2], z)],
    max: [Math.max(max[0], x), Math.max(max[1], y), Math.max(max[2], z)],
  };
}

/** The part of a convex polygon on one side of a plane, by the Sutherland-Hodgman algorithm. */
function clipped(polygon: Polygon, axis: Axis, level: number, side: 1 | -1): Polygon {
  const depthOf = (point: Vec3): number => side * (point[axis] - level);
  if (polygon.every((point) => depthOf(point) >= 0)) return polygon;
  return polygon.flatMap((from, index) => {
    const to = polygon[(index + 1) % polygon.length]!, a = depthOf(from), b = depthOf(to);
    return [...a >= 0 ? [from] : [], ...a * b < 0 ? [add(from, scale(subtract(to, from), a / (a - b)))] : []];
  });
}
