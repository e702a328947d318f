/** Finds each object's box, form and name in one image of a table at rest. */
import {
  type Box,
  boxesOverlap,
  distance,
  footprintsMeet,
  planarDistance,
  toBase,
  toLocal,
  type Vec3,
} from "../../intents/geometry.ts";
import type { Form, Table } from "../../intents/scene.ts";
import { haveLikeSizes, turnedLike } from "../boxes.ts";
import { IMPOSSIBLE_OVERLAP } from "../objects.ts";
import { percentile, shareOf, thinned } from "../segmentation/statistics.ts";
import { associate, type Group } from "./association.ts";
import type { Cloud } from "./cloud.ts";
import { layersOf } from "./layers.ts";
import { boxOf } from "./outline.ts";
import { type Shape, shapeOf } from "./shape.ts";
import { standing, withCoveredParts } from "./stacking.ts";
import type { LabelledCloud } from "./surface_points.ts";
import type { Expected, Verdict } from "./verification.ts";
import { areAlike, colourWordFor, shapeWordFor } from "./words.ts";
import { rangeOver } from "./workspace.ts";

export interface Measured extends Box {
  readonly label: string;
  readonly form: Form;
  readonly colour?: Vec3 | undefined;
  /** The believed object that it is, if that is known. */
  readonly id?: string | undefined;
}

interface Segmented extends Measured {
  readonly pixels: readonly number[];
}

export interface Setting {
  readonly table: Table;
  readonly isArm: Uint8Array;
  readonly verdicts: readonly Verdict[];
  /** How far off a point may be, in metres. */
  readonly tolerance: number;
}

/** A segment is cut short if more of its pixels than this touch the arm or the image's edge. */
const MOST_CUT = 8;
/** What is lower or narrower than this cannot be told from noise. In metres. */
const SMALLEST = 0.007;
/** An object of which more than this share is hidden is not measured anew. */
const PARTLY_HIDDEN = 0.15;

/** `pixels` are those that each object explains. What is unsure is left out, and so becomes an obstacle. */
export function measure(segmented: LabelledCloud, setting: Setting): Segmented[] {
  const { cloud } = segmented, { table, verdicts, tolerance } = setting;
  const groups = associate(cloud, segmented.labels, verdicts, tolerance),
    labels = new Uint16Array(segmented.labels.length);
  groups.forEach(({ pixels }, index) => pixels.forEach((pixel) => labels[pixel] = index + 1));
  const view = { ...segmented, labels };
  const found = groups.flatMap((group) => {
    const shape = shapeOf(view, group.pixels, table.height);
    return shape && (group.known || isSure(view, shape, setting)) ? { ...group, shape } : [];
  });
  const shapes = withCoveredParts(found.map(({ shape }) => shape), cloud.camera.position);

  const unmatched = verdicts.filter((it) => !found.some(({ known }) => known === it));
  const hidden = unmatched.filter(({ state }) => state !== "absent").map(({ object }) => object);
  const missing = new Set(unmatched.filter(({ state }) => state === "absent").map(({ object }) => object));
  const measured: Segmented[] = [];
  const upwards = (shape: Shape) =>
    shape.isHollow ? shape.lowest - tolerance - 1 / shape.footprint.size[1] / 100 : shape.lowest;
  for (const index of [...shapes.keys()].sort((a, b) => upwards(shapes[a]!) - upwards(shapes[b]!))) {
    const shape = shapes[index]!, { pixels, known } = found[index]!;
    const box = standing(shape, [...hidden, ...measured], table.height), colour = litColourOf(view, pixels);
    const label = `${colourWordFor(colour)} ${shapeWordFor(box, shape)}`;
    const fresh: Measured = { ...box, label, form: shape.isHollow ? "container" : "solid", colour };
    const layers = known || shape.isHollow || box.round ? [] : layersOf(cloud, box, tolerance);
    const parts = layers.length === 0 ? [fresh] : layers.toReversed().map(({ bottom, top, colour }): Measured => (
      { ...boxOf(shape.footprint, bottom, top), label: `${colourWordFor(colour)} block`, form: "solid", colour }
    ));
    for (const part of parts) {
      const object = known ? updated(view, { pixels, known }, part, tolerance) : recognised(part, missing);
      measured.push({ ...object, pixels });
    }
  }
  return measured.filter((it) =>
    it.id !== undefined || !measured.some((other) => isSplinterOf(cloud, it, other, tolerance))
  );
}

/** A face that is seen at a grazing angle is full of holes, and may fall into several segments. */
function isSplinterOf(cloud: Cloud, part: Segmented, whole: Segmented, tolerance: number): boolean {
  if (
    part.pixels.length >= whole.pixels.length || !footprintsMeet(part, whole, tolerance) ||
    !areAlike(part.colour!, whole.colour ?? part.colour!)
  ) return false;
  if (whole.form === "solid" && boxesOverlap(part, whole, IMPOSSIBLE_OVERLAP)) return true;
  const gapTo = cloud.gapToSurface(whole);
  return shareOf(thinned(part.pixels, 100), (pixel) => gapTo(pixel) < tolerance) > 0.8;
}

/** A segment that the arm or the image's edge cuts short may be of anything. */
function isSure({ cloud }: LabelledCloud, { footprint, top, pixels }: Shape, { table, isArm }: Setting): boolean {
  const { width, height } = cloud, steps = [2, -2, 2 * width, -2 * width];
  const cut = pixels.filter((pixel) => {
    const u = pixel % width, v = Math.floor(pixel / width);
    return u < 2 || v < 2 || u >= width - 2 || v >= height - 2 || steps.some((step) => isArm[pixel + step]);
  });
  return cut.length <= MOST_CUT && Math.min(top - table.height, footprint.size[1]) > SMALLEST &&
    Math.hypot(footprint.centre[0], footprint.centre[1]) < rangeOver(table);
}

/** That of its brighter half, since shade darkens the rest. */
function litColourOf({ cloud }: LabelledCloud, pixels: readonly number[]): Vec3 {
  const { colour } = cloud.image, brightness = (i: number) => colour[3 * i]! + colour[3 * i + 1]! + colour[3 * i + 2]!;
  const some = thinned(pixels, 400).toSorted((a, b) => brightness(b) - brightness(a));
  return cloud.colourOf(some.slice(some.length / 10, some.length / 2 + 1));
}

/** An object keeps its name while it is followed, and its box while too much of it is hidden to measure a better one. */
function updated(
  view: LabelledCloud,
  { pixels, known }: Group & { known: Verdict },
  fresh: Measured,
  tolerance: number,
): Measured {
  const { object, hiddenShare } = known, { id, label, form, colour } = object;
  const moved = shiftedAround(view, object, pixels, tolerance / 2);
  const isPartial = hiddenShare > PARTLY_HIDDEN || fresh.form !== form;
  if (moved && isPartial && (fresh.form === "solid" || form === "container")) return { ...object, pose: moved.pose };
  if (fresh.form !== form || !haveLikeSizes(fresh, object)) {
    return { ...fresh, id, ...fresh.form === form && { label } };
  }
  return { ...fresh, ...fresh.round ? {} : turnedLike(fresh, object), id, label, colour };
}

/** A box, shifted by the least that makes it hold some pixels' points. None if they do not fit in it. */
function shiftedAround({ cloud }: LabelledCloud, box: Box, pixels: readonly number[], slack: number): Box | undefined {
  const { pose, size } = box;
  const points = thinned(pixels, 600).map((pixel) => cloud.pointOf(pixel)).map((
    it,
  ) => [...toLocal(pose, it), it[2] - pose.position[2]]);
  const [x, y, z] = ([0, 1, 2] as const).map((axis) => {
    const values = points.map((point) => point[axis]!), half = size[axis] / 2;
    const over = percentile(values, 0.98) - half, under = -half - percentile(values, 0.02);
    if (over + under > 2 * slack) return NaN;
    return over > slack ? over - slack / 2 : under > slack ? slack / 2 - under : 0;
  }) as [number, number, number];
  if (Number.isNaN(x + y + z)) return undefined;
  const [a, b] = toBase(pose, [x, y]);
  return { ...box, pose: { position: [a, b, pose.position[2] + z], yaw: pose.yaw } };
}

/** What has left its place and has turned up elsewhere keeps its name, even if it has fallen over. */
function recognised(fresh: Measured, missing: Set<Expected>): Measured {
  const sorted = ({ size }: Box) => size.toSorted((a, b) => a - b) as unknown as Vec3;
  const unlikeness = (it: Expected) =>
    distance(sorted(it), sorted(fresh)) + planarDistance(it.pose.position, fresh.pose.position) / 20;
  const [same] = [...missing].filter((it) =>
    it.colour && areAlike(it.colour, fresh.colour!) &&
    haveLikeSizes({ ...it, size: sorted(it) }, { ...fresh, size: sorted(fresh) })
  )
    .sort((a, b) => unlikeness(a) - unlikeness(b));
  if (!same) return fresh;
  missing.delete(same);
  return { ...fresh, id: same.id, label: same.label };
}
