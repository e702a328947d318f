/** Tells the table from what lies on it by colour, where depth is too coarse to. */
import { isInArea, type Vec3 } from "../../../intents/geometry.ts";
import type { Table } from "../../../intents/scene.ts";
import { median, percentile } from "../../segmentation/statistics.ts";
import type { Cloud } from "../cloud/cloud.ts";
import { brightnessOf, chromaGap, DARK, medianColourOf } from "../colours.ts";

/** A colour is off the table's if its chroma is further than `least`, and `times` as far as the table's own usually is. */
const OFF = { least: 0.022, times: 5 };
/** No shadow makes anything brighter. What is so many times brighter than nearly all of the table is not the table. */
const BRIGHTER = 1.09;
/** No shadow in a lit room leaves less than this share of the table's brightness. */
const DARKER = 0.36;
const SAMPLES = 1500;

/** Marks the pixels that have another colour than the table. `tolerance` is how far off its height may be measured. */
export function offTableColour(cloud: Cloud, table: Table, tolerance: number): Uint8Array {
  const { depth, colour } = cloud.image, samples: Vec3[] = [], marked = new Uint8Array(depth.length);
  for (let pixel = 0; pixel < depth.length; pixel += Math.ceil(depth.length / SAMPLES) | 1) {
    const point = cloud.pointOf(pixel);
    if (depth[pixel]! > 0 && Math.abs(point[2] - table.height) < tolerance && isInArea(table.area, point)) {
      samples.push(cloud.colourAt(pixel));
    }
  }
  if (samples.length === 0) return marked;
  const usual = medianColourOf(samples), levels = samples.map(brightnessOf), level = brightnessOf(usual);
  // The darker side shows the table's own spread, which a white tray on it does not widen.
  const brightest = BRIGHTER * (level + 2 * (median(levels) - percentile(levels, 0.16)));
  const furthest = Math.max(OFF.least, OFF.times * percentile(samples.map((it) => chromaGap(it, usual)), 0.3));
  const r0 = (usual[0] + DARK) / level, g0 = (usual[1] + DARK) / level, b0 = (usual[2] + DARK) / level;
  for (let pixel = 0, i = 0; pixel < marked.length; pixel++, i += 3) {
    const r = colour[i]! + DARK, g = colour[i + 1]! + DARK, b = colour[i + 2]! + DARK, sum = r + g + b;
    const squares = (r - r0 * sum) ** 2 + (g - g0 * sum) ** 2 + (b - b0 * sum) ** 2;
    if (sum > brightest || sum < DARKER * level || squares > (furthest * sum) ** 2) marked[pixel] = 1;
  }
  return marked;
}
