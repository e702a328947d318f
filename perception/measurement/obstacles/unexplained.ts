/** Finds the depth that neither the table, the arm nor any object explains. */
import type { Vec3 } from "../../../intents/geometry.ts";
import type { Table } from "../../../intents/scene.ts";
import { pixelsOf } from "../../segmentation/regions.ts";
import type { Cloud } from "../cloud/cloud.ts";
import { outsideWorkspace } from "../cloud/workspace.ts";
import type { Measured } from "../objects.ts";

/** In metres: the least height that stands out, how much a box may be off besides the depth, and a voxel's side. */
const LOWEST = 0.01;
const LEEWAY = 0.004;
const VOXEL = 0.012;

/** Marks what stands above the table within the workspace, and is neither the arm nor within `tolerance` of an object. */
export function unexplainedIn(
  cloud: Cloud,
  table: Table,
  isArm: Uint8Array,
  objects: readonly Measured[],
  tolerance: number,
): Uint8Array {
  const marked = outsideWorkspace(cloud, table, isArm), floor = table.height + Math.max(LOWEST, tolerance + LEEWAY);
  for (let pixel = 0; pixel < marked.length; pixel++) {
    marked[pixel] = Number(!marked[pixel] && cloud.zOf(pixel) > floor);
  }
  for (const object of objects) {
    const gapTo = cloud.gapToSurface(object);
    cloud.forEachIn(cloud.windowOf(object, tolerance + LEEWAY), (pixel) => {
      if (marked[pixel] && gapTo(pixel) <= tolerance + LEEWAY) marked[pixel] = 0;
    });
  }
  return marked;
}

/** Space in which depth has been seen already. It holds from any point of view. */
export class Occupancy {
  readonly #voxels = new Set<number>();

  /** Takes in the voxels of some marked pixels, and those that share a face with them. */
  add(cloud: Cloud, marked: Uint8Array): void {
    for (const voxel of new Set(pixelsOf(marked).map((pixel) => voxelOf(cloud.pointOf(pixel))))) {
      for (const step of [0, 1, -1, 2 ** 10, -(2 ** 10), 2 ** 20, -(2 ** 20)]) this.#voxels.add(voxel + step);
    }
  }

  /** Takes the marks off the pixels whose points lie in it. */
  unmark(cloud: Cloud, marked: Uint8Array): void {
    for (const pixel of pixelsOf(marked)) if (this.#voxels.has(voxelOf(cloud.pointOf(pixel)))) marked[pixel] = 0;
  }
}

const voxelOf = ([x, y, z]: Vec3): number =>
  Math.round(x / VOXEL) * 2 ** 20 + Math.round(y / VOXEL) * 2 ** 10 + Math.round(z / VOXEL);
