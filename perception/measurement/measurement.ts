/** Finds each object's box, form and name in one image of a table at rest. */
import type { Box, Vec3 } from "../../intents/geometry.ts";
import type { Table } from "../../intents/scene.ts";
import { thinned } from "../segmentation/statistics.ts";
import type { LabelledCloud } from "./cloud/surface_points.ts";
import { rangeOver } from "./cloud/workspace.ts";
import { asOnTop, brightnessOf } from "./colours.ts";
import { associate } from "./expectations/association.ts";
import { continued, keptBoxOf, recognised } from "./expectations/continuity.ts";
import type { Verdict } from "./expectations/verification.ts";
import { type Measured, type Segmented, SMALLEST } from "./objects.ts";
import { joined } from "./shapes/joining.ts";
import { layersOf } from "./shapes/layers.ts";
import { boxOf } from "./shapes/outline.ts";
import type { Shape } from "./shapes/shape.ts";
import { isCurtain, isSplinterOf, SLIVER } from "./shapes/splinters.ts";
import { Splitter } from "./shapes/splitting.ts";
import { standing, withCoveredParts } from "./shapes/stacking.ts";
import { colourWordFor, shapeWordFor } from "./words.ts";

export interface Setting {
  readonly table: Table;
  readonly isArm: Uint8Array;
  /** The arm is out of the way. */
  readonly isClear: boolean;
  readonly verdicts: readonly Verdict[];
  /** The believed objects that need no measuring. Their pixels have no labels. */
  readonly unchanged: readonly Segmented[];
  /** How far off a point may be, in metres. */
  readonly tolerance: number;
}

/** A segment is cut short if more of its pixels than this touch the arm or the image's edge. */
const MOST_CUT = 8;

/** `pixels` are those that each object explains. What is unsure is left out, and so becomes an obstacle. */
export function measure(segmented: LabelledCloud, setting: Setting): Segmented[] {
  const { sharp: cloud } = segmented, { table, unchanged, tolerance } = setting;
  const verdicts = setting.verdicts.filter(({ object }) => !unchanged.some(({ id }) => id === object.id));
  const groups = associate(cloud, segmented.labels, verdicts, tolerance);
  const labels = new Uint16Array(segmented.labels.length), view = { ...segmented, labels };
  groups.forEach(({ pixels }, index) => pixels.forEach((pixel) => labels[pixel] = index + 1));

  const kept = new Map(groups.map((group) => [group, keptBoxOf(view, group, setting)]));
  const measured = groups.flatMap((group): Segmented[] => {
    const object = kept.get(group);
    return object ? [{ ...object, pixels: group.pixels }] : [];
  });
  measured.push(...unchanged);
  const splitter = new Splitter(view, groups.length, table.height, tolerance);
  const shapes = groups.flatMap((group) => kept.get(group) ? [] : splitter.shapesOf(group.pixels, group.known?.object));
  const fresh = joined(view, shapes.filter(({ known }) => !known), table.height).filter((it) =>
    isSure(view, it, setting)
  );
  const found = [...shapes.filter(({ known }) => known), ...fresh.map((shape) => ({ ...shape, known: undefined }))];
  const unmatched = verdicts.filter((it) => !groups.some(({ known }) => known === it));
  const unmeasured = unmatched.filter(({ state }) => state !== "absent").map(({ object }) => object);
  const missing = new Set(unmatched.filter(({ state }) => state === "absent").map(({ object }) => object));

  // Whatever bears something comes before it, and a container before its contents.
  const level = ({ isHollow, lowest, footprint }: Shape) => isHollow ? -1 - footprint.size[1] : lowest;
  const stacked = withCoveredParts(found, cloud.camera.position).sort((a, b) => level(a) - level(b));
  for (const { known, ...shape } of stacked) {
    if (!known && stacked.some((other) => !other.known && isSideOf(view, shape, other))) continue;
    if (!known && isCurtain(shape)) continue;
    const box = standing(shape, [...unmeasured, ...measured], table.height), { pixels } = shape;
    for (const part of partsOf(view, shape, box, known ? undefined : tolerance)) {
      measured.push({ ...known ? continued(view, shape, known, part) : recognised(part, missing), pixels });
    }
  }
  const all = [...measured, ...unmeasured.map((it) => ({ ...it, pixels: [] }))];
  return measured.filter((it) =>
    it.id !== undefined || unchanged.includes(it) || !all.some((other) => isSplinterOf(cloud, it, other, tolerance))
  );
}

/** A shape as one object, or as the blocks of a flush tower. Without a `tolerance` it is known to be one. */
function partsOf(view: LabelledCloud, shape: Shape, box: Box, tolerance: number | undefined): Measured[] {
  const layers = tolerance && shape.crown === "flat" && !box.round ? layersOf(view.cloud, box, tolerance) : [];
  if (layers.length > 0) {
    return layers.toReversed().map(({ bottom, top, colour }) => (
      { ...boxOf(shape.footprint, bottom, top), label: `${colourWordFor(colour)} block`, form: "solid", colour }
    ));
  }
  const colour = paintOf(view, shape);
  const label = `${colourWordFor(colour)} ${shapeWordFor(box, shape)}`;
  return [{ ...box, label, form: shape.isHollow ? "container" : "solid", colour }];
}

/** A shape flush under another of the same colour counts as its side, since a grasp of half an object would drop it. */
function isSideOf(view: LabelledCloud, shape: Shape, other: Shape): boolean {
  return shape.footprint === other.footprint && shape.top < other.top &&
    colourWordFor(paintOf(view, shape)) === colourWordFor(paintOf(view, other));
}

/** Whether a shape counts as an object. One that the arm or the image's edge cuts short could be anything. */
function isSure(
  { cloud }: LabelledCloud,
  { footprint, top, pixels }: Shape,
  { table, isArm, isClear }: Setting,
): boolean {
  const { width, height } = cloud, steps = [2, -2, 2 * width, -2 * width];
  const cut = pixels.filter((pixel) => {
    const u = pixel % width, v = Math.floor(pixel / width);
    return u < 2 || v < 2 || u >= width - 2 || v >= height - 2 || steps.some((step) => isArm[pixel + step]);
  });
  return cut.length <= MOST_CUT && (isClear || footprint.size[1] > SLIVER) && top - table.height > SMALLEST &&
    Math.hypot(footprint.centre[0], footprint.centre[1]) < rangeOver(table);
}

/** The colour of a shape's brighter half, since shade darkens the rest. One that shows only its sides is brightened. */
function paintOf({ cloud }: LabelledCloud, { pixels, isCovered }: Shape): Vec3 {
  const some = thinned(pixels, 400).map((pixel) => ({ pixel, brightness: brightnessOf(cloud.colourAt(pixel)) }))
    .sort((a, b) => b.brightness - a.brightness).map(({ pixel }) => pixel);
  const lit = cloud.colourOf(some.slice(some.length / 10, some.length / 2 + 1));
  return isCovered ? asOnTop(lit) : lit;
}
