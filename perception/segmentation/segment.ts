import type { RgbdImage } from "../rgbd/image.ts";
import { splitByColour } from "./colour_split.ts";
import { joinContainers } from "./containers.ts";
import { Foreground } from "./foreground.ts";
import { absorbFragments, healCracks, isObject } from "./fragments.ts";
import { joinOccluded } from "./occlusion.ts";
import { convexParts } from "./parts.ts";
import { fitTable, type Plane, type TableOptions } from "./plane.ts";
import { labelsOf } from "./regions.ts";
import { Resampling } from "./resampling.ts";
import { surfaceOf } from "./surface.ts";

export interface Segmentation {
  /** For each pixel, 0 for the background or an object's number, from 1 to `count`. A pixel without depth is 0. */
  readonly labels: Uint16Array;
  readonly count: number;
  /** The table as the depth shows it. If too little of it is seen, it is the stated one, if there is one. */
  readonly table: Plane | undefined;
}

/** Finds the objects on a table, from geometry and colour alone. The same image always gives the same result. */
export function segment(image: RgbdImage, options: TableOptions = {}): Segmentation {
  const table = fitTable(image, options)?.plane ?? options.table;
  if (!table) return { labels: new Uint16Array(image.depth.length), count: 0, table };
  const resampling = new Resampling(image, table, options.ignored);
  const surface = surfaceOf(resampling.working, table), foreground = new Foreground(surface);

  const parts = healCracks(surface, convexParts(surface, foreground.mask()))
    .flatMap((part) => splitByColour(surface, part))
    .filter((part) => foreground.standsOut(part));
  const wholes = absorbFragments(surface, joinContainers(surface, parts, foreground.sheets(parts)));
  const objects = joinOccluded(surface, wholes).filter((region) => isObject(surface, region));
  return { labels: resampling.restore(labelsOf(objects, surface.depth.length)), count: objects.length, table };
}
