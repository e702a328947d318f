/** Finds each object's box, form and name in one image of a table at rest. */
import { type Box, footprintsMeet, type Vec3 } from "../../intents/geometry.ts";
import type { Table } from "../../intents/scene.ts";
import { coincide, holdsCentreOf } from "../boxes.ts";
import { shareOf, thinned } from "../segmentation/statistics.ts";
import { associate } from "./association.ts";
import type { Cloud } from "./cloud.ts";
import { continued, keptBoxOf, recognised } from "./continuity.ts";
import { joined } from "./joining.ts";
import { layersOf } from "./layers.ts";
import { type Expected, type Measured, type Segmented, SMALLEST } from "./objects.ts";
import { boxOf } from "./outline.ts";
import { besideTop, uponTop } from "./prisms.ts";
import { clustersOf } from "./segments.ts";
import { type Shape, shapeOf } from "./shape.ts";
import { standing, withCoveredParts } from "./stacking.ts";
import type { LabelledCloud } from "./surface_points.ts";
import type { Verdict } from "./verification.ts";
import { areAlike, asOnTop, colourWordFor, shapeWordFor } from "./words.ts";
import { rangeOver } from "./workspace.ts";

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
/** What is narrower than this may be a splinter of anything, if it is tall or the arm is near. In metres. */
const SLIVER = 0.025;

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
  let count = groups.length;
  const shapesOf = (pixels: readonly number[], known?: Expected): (Shape & { known?: Expected | undefined })[] => {
    const shape = shapeOf(view, pixels, table.height);
    if (!shape) return [];
    // A container is measured by its rim, so its segment may hold a neighbour too.
    const gapTo = cloud.gapTo(boxOf(shape.footprint, table.height, shape.top));
    const others = shape.isHollow
      ? clustersOf(view, pixels.filter((pixel) => gapTo(pixel) > 1.2 * tolerance))
      : [...besideTop(view, shape, table.height, tolerance), ...uponTop(view, shape, tolerance)];
    if (others.length === 0) return [{ ...shape, known }];
    const label = labels[pixels[0]!];
    for (const cluster of others) count++, cluster.forEach((pixel) => labels[pixel] = count);
    const own = pixels.filter((pixel) => labels[pixel] === label);
    if (own.length === 0) return [{ ...shape, known }];
    return [
      ...shape.isHollow ? [{ ...shape, pixels: own, known }] : shapesOf(own, known),
      ...others.flatMap((it) => shapesOf(it)),
    ];
  };
  const shapes = groups.flatMap((group) => kept.get(group) ? [] : shapesOf(group.pixels, group.known?.object));
  const fresh = joined(view, shapes.filter(({ known }) => !known), table.height).filter((it) =>
    isSure(view, it, setting)
  );
  const found = [...shapes.filter(({ known }) => known), ...fresh.map((shape) => ({ ...shape, known: undefined }))];
  const unmatched = verdicts.filter((it) => !groups.some(({ known }) => known === it));
  const unmeasured = unmatched.filter(({ state }) => state !== "absent").map(({ object }) => object);
  const missing = new Set(unmatched.filter(({ state }) => state === "absent").map(({ object }) => object));

  // Whatever bears something comes before it, and a container before its contents.
  const level = ({ isHollow, lowest, footprint }: Shape) => isHollow ? -1 - footprint.size[1] : lowest;
  for (
    const { known, ...shape } of withCoveredParts(found, cloud.camera.position).sort((a, b) => level(a) - level(b))
  ) {
    const [length, width] = shape.footprint.size;
    // Flying pixels hang from an edge like a curtain.
    if (!known && (width <= SMALLEST || length < SLIVER && shape.top - shape.lowest > 1.5 * length)) continue;
    const box = standing(shape, [...unmeasured, ...measured], table.height), { pixels } = shape;
    const parts = partsOf(view, shape, box, known ? undefined : tolerance);
    measured.push(
      ...parts.map((part) => ({ ...known ? continued(view, shape, known, part) : recognised(part, missing), pixels })),
    );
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
  const lit = litColourOf(view, shape.pixels), colour = shape.isCovered ? asOnTop(lit) : lit;
  const label = `${colourWordFor(colour)} ${shapeWordFor(box, shape)}`;
  return [{ ...box, label, form: shape.isHollow ? "container" : "solid", colour }];
}

/** A face that is seen at a grazing angle is full of holes, and may fall into several segments. */
function isSplinterOf(cloud: Cloud, part: Segmented, whole: Segmented, tolerance: number): boolean {
  if (
    (whole.id === undefined && part.pixels.length >= whole.pixels.length) || !footprintsMeet(part, whole, tolerance)
  ) return false;
  const areSolids = part.form === "solid" && whole.form === "solid";
  if (areSolids && coincide(part, whole)) return true;
  if (areSolids && holdsCentreOf(whole, part) && part.size[1] < whole.size[1] / 2) return true;
  if (!areAlike(part.colour!, whole.colour ?? part.colour!)) return false;
  if (areSolids && holdsCentreOf(whole, part)) return true;
  const gapTo = cloud.gapToSurface(whole);
  return shareOf(thinned(part.pixels, 100), (pixel) => gapTo(pixel) < 1.5 * tolerance) > 0.8;
}

/** A segment that the arm or the image's edge cuts short may be of anything. */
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

/** That of its brighter half, since shade darkens the rest. */
function litColourOf({ cloud }: LabelledCloud, pixels: readonly number[]): Vec3 {
  const { colour } = cloud.image, brightness = (i: number) => colour[3 * i]! + colour[3 * i + 1]! + colour[3 * i + 2]!;
  const some = thinned(pixels, 400).toSorted((a, b) => brightness(b) - brightness(a));
  return cloud.colourOf(some.slice(some.length / 10, some.length / 2 + 1));
}
