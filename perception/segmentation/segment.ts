import type { RgbdImage } from "../rgbd/image.ts";
import { areaOf, convexParts } from "./parts.ts";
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

/** Anything that shows less than this is noise. In square metres. */
const LEAST_AREA = 2e-4;

/** Finds the objects on a table, from geometry and colour alone. The same image always gives the same result. */
export function segment(image: RgbdImage, options: TableOptions = {}): Segmentation {
  const table = fitTable(image, options)?.plane ?? options.table;
  if (!table) return { labels: new Uint16Array(image.depth.length), count: 0, table };
  const surface = surfaceOf(workingImage(image, options.ignored), table);
  const objects = convexParts(surface).filter((region) => areaOf(surface, region) > LEAST_AREA);
  const labels = fullSizeLabels(labelsOf(objects, surface.depth.length), surface, image, options.ignored);
  return { labels, count: objects.length, table };
}
