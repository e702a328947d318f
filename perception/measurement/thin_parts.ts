/** A blade or a shaft hardly rises out of a depth camera's noise, but its colour shows it. */
import type { Table } from "../../intents/scene.ts";
import { median } from "../segmentation/statistics.ts";
import type { Cloud } from "./cloud.ts";
import { offTableColour } from "./table_colour.ts";
import { areAlike } from "./words.ts";

/** In metres: how high a thing may be for its edges to tell its outline, and how wide and long a thin part is. */
const LOW = 0.045, WIDEST = 0.03, SHORTEST = 0.02;
/** A patch by itself is an object if it is this high on average. In metres. */
const RAISED = 0.004;
const ONE_PAINT = { chroma: 0.03, brightness: 1.7 };

/** Adds each narrow patch of colour to the low segment of that colour that it touches, or makes a segment of it. */
export function addThinParts(
  cloud: Cloud,
  labels: Uint16Array,
  isIgnored: Uint8Array,
  table: Table,
  tolerance: number,
): void {
  const { width, image: { depth } } = cloud,
    isOdd = offTableColour(cloud, table, tolerance),
    steps = [1, -1, width, -width];
  const visited = new Uint8Array(labels.length), heightOf = (pixel: number) => cloud.zOf(pixel) - table.height;
  const isFree = (i: number) =>
    labels[i] === 0 && !visited[i] && (depth[i] === 0 || (!isIgnored[i] && heightOf(i) < LOW));
  let count = labels.reduce((most, label) => Math.max(most, label));

  for (let seed = 0; seed < labels.length; seed += 3) {
    if (depth[seed] === 0 || !isFree(seed) || !isOdd(seed)) continue;
    const colour = cloud.colourAt(seed), patch = [seed], touched: number[] = [];
    const matches = (pixel: number) => areAlike(colour, cloud.colourAt(pixel), ONE_PAINT) && isOdd(pixel);
    let perimeter = 0;
    visited[seed] = 1;
    for (const pixel of patch) {
      for (const step of steps) {
        const next = pixel + step;
        if (isFree(next) && matches(next)) visited[next] = 1, patch.push(next);
        else if (labels[next] && matches(next)) touched.push(next);
        else if (!visited[next]) perimeter++;
      }
    }
    const side = cloud.pixelSizeAt(cloud.pointOf(seed)), measured = patch.filter((pixel) => depth[pixel]! > 0);
    // A fringe along a segment's ragged edge is bounded by that as much as by the table.
    const length = (perimeter - touched.length) / 2 * side;
    const low = touched.filter((pixel) => heightOf(pixel) < LOW), breadth = patch.length * side ** 2 / length;
    const isBridge = new Set(low.map((pixel) => labels[pixel])).size > 1 &&
      patch.length * side ** 2 < WIDEST * SHORTEST;
    if (!isBridge && (length < SHORTEST || breadth > WIDEST || breadth < 2 * side)) continue;
    const isRaised = measured.reduce((sum, pixel) => sum + heightOf(pixel), 0) > RAISED * measured.length;
    if (low.length === 0 && (touched.length > 0 || !isRaised)) continue;
    const label = low.length > 0 ? median(low.map((pixel) => labels[pixel]!)) : ++count;
    for (const pixel of measured) labels[pixel] = label;
  }
}
