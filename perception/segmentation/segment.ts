import type { RgbdImage } from "../rgbd/image.ts";
import { splitByColour } from "./colour_split.ts";
import { joinContainers } from "./containers.ts";
import { absorbFragments, isObject } from "./fragments.ts";
import { joinOccluded } from "./occlusion.ts";
import { convexParts, sheetsOf } from "./parts.ts";
import { fitTable, type Plane, type TableOptions } from "./plane.ts";
import { labelsOf } from "./regions.ts";
import { fullSizeLabels, workingImage } from "./resampling.ts";
import { surfaceOf } from "./surface.ts";

export type { Plane };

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
  const surface = surfaceOf(workingImage(image, options.ignored), table);
  const parts = convexParts(surface).flatMap((part) => splitByColour(surface, part));
  const wholes = joinOccluded(
    surface,
    absorbFragments(surface, joinContainers(surface, parts, sheetsOf(surface, parts))),
  );
  const objects = wholes.filter((region) => isObject(surface, region));
  const labels = fullSizeLabels(labelsOf(objects, surface.depth.length), surface, image, options.ignored);
  return { labels, count: objects.length, table };
}
