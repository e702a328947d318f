/** Tells the table from what lies on it by colour, where depth is too coarse to. */
import { isInArea, type Vec3 } from "../../intents/geometry.ts";
import type { Table } from "../../intents/scene.ts";
import { median } from "../segmentation/statistics.ts";
import type { Cloud } from "./cloud.ts";
import { chromaGap, medianColourOf } from "./words.ts";

/** A colour is off the table's if its chroma is further than `least`, and `times` as far as the table's own usually is. */
const OFF = { least: 0.022, times: 5 };
/** No shadow makes a part of the table this many times brighter than the rest. */
const BRIGHTER = 1.25;
const SAMPLES = 1500;

/** Gives whether a pixel has another colour than the table. `tolerance` is how far off its height may be measured. */
export function offTableColour(cloud: Cloud, table: Table, tolerance: number): (pixel: number) => boolean {
  const { depth } = cloud.image, samples: Vec3[] = [];
  for (let pixel = 0; pixel < depth.length; pixel += Math.ceil(depth.length / SAMPLES) | 1) {
    const point = cloud.pointOf(pixel);
    if (depth[pixel]! > 0 && Math.abs(point[2] - table.height) < tolerance && isInArea(table.area, point)) {
      samples.push(cloud.colourAt(pixel));
    }
  }
  if (samples.length === 0) return () => false;
  const usual = medianColourOf(samples), brightest = BRIGHTER * (usual[0] + usual[1] + usual[2]);
  const furthest = Math.max(OFF.least, OFF.times * median(samples.map((colour) => chromaGap(colour, usual))));
  return (pixel) => {
    const colour = cloud.colourAt(pixel);
    return colour[0] + colour[1] + colour[2] > brightest || chromaGap(colour, usual) > furthest;
  };
}
