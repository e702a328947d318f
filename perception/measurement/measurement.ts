/** Finds each object's box, form and name in one image of a table at rest. */
import {
  bottomOf,
  type Box,
  boxesOverlap,
  distance,
  footprintsMeet,
  isCircular,
  planarDistance,
  type Pose,
  radiusOf,
  toBase,
  toLocal,
  topOf,
  type Vec3,
} from "../../intents/geometry.ts";
import type { Table } from "../../intents/scene.ts";
import { coincide, haveLikeSizes, holdsCentreOf, IMPOSSIBLE_OVERLAP, turnedLike } from "../boxes.ts";
import { percentile, shareOf, thinned } from "../segmentation/statistics.ts";
import { associate, type Group } from "./association.ts";
import type { Cloud } from "./cloud.ts";
import { joined } from "./joining.ts";
import { layersOf } from "./layers.ts";
import { type Expected, type Measured, SMALLEST } from "./objects.ts";
import { boxOf } from "./outline.ts";
import { type Shape, shapeOf } from "./shape.ts";
import { standing, withCoveredParts } from "./stacking.ts";
import type { LabelledCloud } from "./surface_points.ts";
import type { Verdict } from "./verification.ts";
import { areAlike, colourWordFor, shapeWordFor } from "./words.ts";
import { rangeOver } from "./workspace.ts";

interface Segmented extends Measured {
  readonly pixels: readonly number[];
}

export interface Setting {
  readonly table: Table;
  readonly isArm: Uint8Array;
  /** The arm is out of the way. */
  readonly isClear: boolean;
  readonly verdicts: readonly Verdict[];
  /** How far off a point may be, in metres. */
  readonly tolerance: number;
}

/** A segment is cut short if more of its pixels than this touch the arm or the image's edge. */
const MOST_CUT = 8;
/** An object of which more than this share is hidden is not measured anew. */
const PARTLY_HIDDEN = 0.15;

/** `pixels` are those that each object explains. What is unsure is left out, and so becomes an obstacle. */
export function measure(segmented: LabelledCloud, setting: Setting): Segmented[] {
  const { cloud } = segmented, { table, verdicts, tolerance } = setting;
  const groups = associate(cloud, segmented.labels, verdicts, tolerance);
  const labels = new Uint16Array(segmented.labels.length), view = { ...segmented, labels };
  groups.forEach(({ pixels }, index) => pixels.forEach((pixel) => labels[pixel] = index + 1));

  const kept = new Map(groups.map((group) => [group, keptBoxOf(view, group, setting)]));
  const measured = groups.flatMap((group): Segmented[] => {
    const object = kept.get(group);
    return object ? [{ ...object, pixels: object.form === "solid" ? [] : group.pixels }] : [];
  });
  const shapes = groups.filter((group) => !kept.get(group)).flatMap(({ pixels, known }) => {
    const shape = shapeOf(view, pixels, table.height);
    return shape ? { ...shape, known: known?.object } : [];
  });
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
    const box = standing(shape, [...unmeasured, ...measured], table.height), { pixels } = shape;
    const parts = partsOf(view, shape, box, known ? undefined : tolerance);
    measured.push(
      ...parts.map((part) => ({ ...known ? continued(view, shape, known, part) : recognised(part, missing), pixels })),
    );
  }
  return measured.filter((it) =>
    it.id !== undefined || !measured.some((other) => isSplinterOf(cloud, it, other, tolerance))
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
  const colour = litColourOf(view, shape.pixels), label = `${colourWordFor(colour)} ${shapeWordFor(box, shape)}`;
  return [{ ...box, label, form: shape.isHollow ? "container" : "solid", colour }];
}

/** A face that is seen at a grazing angle is full of holes, and may fall into several segments. */
function isSplinterOf(cloud: Cloud, part: Segmented, whole: Segmented, tolerance: number): boolean {
  if (
    (whole.id === undefined && part.pixels.length >= whole.pixels.length) || !footprintsMeet(part, whole, tolerance)
  ) return false;
  const areSolids = part.form === "solid" && whole.form === "solid";
  if (areSolids && coincide(part, whole)) return true;
  if (!areAlike(part.colour!, whole.colour ?? part.colour!)) return false;
  if (areSolids && boxesOverlap(part, whole, IMPOSSIBLE_OVERLAP)) return true;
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

/** A believed object keeps its box while too much of it may be hidden to measure a better one. */
function keptBoxOf(
  view: LabelledCloud,
  { pixels, known }: Group,
  { verdicts, tolerance, isClear }: Setting,
): Expected | undefined {
  if (!known) return undefined;
  const { object, hiddenShare, cover } = known, own = view.labels[pixels[0]!];
  const bears = ({ object: other, state }: Verdict) =>
    state !== "absent" && other !== object && Math.abs(bottomOf(other) - topOf(object)) < tolerance &&
    footprintsMeet(other, object, -tolerance);
  if (object.form === "solid" && verdicts.some(bears)) return object;
  // What sticks out of too small a box hides nothing.
  const isHidden = hiddenShare * (1 - shareOf(cover, (pixel) => view.labels[pixel] === own)) > PARTLY_HIDDEN;
  const isContained = verdicts.some(({ object: other }) =>
    other !== object && other.form === "container" && holdsCentreOf(other, object)
  );
  if (isClear && !isHidden && !isContained) return undefined;
  const pose = shiftedAround(view.cloud, object, pixels, tolerance);
  return pose ? { ...object, pose } : isClear ? undefined : object;
}

/** An object keeps its name while it is followed, and its box until that is off by more than noise. */
function continued({ cloud, noise }: LabelledCloud, shape: Shape, known: Expected, fresh: Measured): Measured {
  const { id, label, form, colour } = known;
  // Only a flat top or a whole rim is measured well enough to better a box that still holds all its points.
  const isExact = form === "container" ? shape.isHollow && haveLikeSizes(fresh, known) : shape.crown === "flat";
  const held = !isExact && shiftedAround(cloud, known, shape.pixels, 3 * noise);
  if (held) return { ...known, pose: held };
  if (!haveLikeSizes(fresh, known)) return { ...fresh, id, label };
  const { pose, size } = turnedLike(fresh, known),
    turn = known.round && isCircular(known) ? 0 : Math.abs(pose.yaw - known.pose.yaw);
  const isOff = distance(pose.position, known.pose.position) + turn * radiusOf(known) / 2 > 2 * noise ||
    size.some((side, axis) => Math.abs(side - known.size[axis]!) > 3 * noise);
  // A container does not turn solid as it fills up.
  return isOff ? { ...fresh, pose, size, form: form === "container" ? form : fresh.form, id, label, colour } : known;
}

/** A box's pose, shifted across the table by the least that makes it hold some pixels' points. None if they do not fit. */
function shiftedAround(cloud: Cloud, box: Box, pixels: readonly number[], slack: number): Pose | undefined {
  const { pose, size } = box,
    some = thinned(pixels, 600),
    points = some.map((pixel) => toLocal(pose, cloud.pointOf(pixel)));
  const [x, y] = ([0, 1] as const).map((axis) => {
    const values = points.map((point) => point[axis]), half = size[axis] / 2;
    const over = percentile(values, 0.98) - half, under = -half - percentile(values, 0.02);
    if (over + under > slack) return NaN;
    return over > slack ? over - slack / 4 : under > slack ? slack / 4 - under : 0;
  }) as [number, number];
  if (Number.isNaN(x + y) || percentile(some.map((pixel) => cloud.zOf(pixel)), 0.95) > topOf(box) + slack) {
    return undefined;
  }
  const [a, b] = toBase(pose, [x, y]);
  return { position: [a, b, pose.position[2]], yaw: pose.yaw };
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
