/** Weighs what an image shows of an object against what was believed of it. */
import { bottomOf, type Box, distance, footprintsMeet, isCircular, planarDistance } from "../../../intents/geometry.ts";
import { type Pose, radiusOf, toBase, toLocal, topOf, type Vec3 } from "../../../intents/geometry.ts";
import { haveLikeSizes, holdsCentreOf, turnedLike } from "../../boxes.ts";
import { percentile, shareOf, thinned } from "../../segmentation/statistics.ts";
import type { Cloud } from "../cloud/cloud.ts";
import type { LabelledCloud } from "../cloud/surface_points.ts";
import { areAlike } from "../colours.ts";
import type { Expected, Measured } from "../objects.ts";
import type { Shape } from "../shapes/shape.ts";
import type { Group } from "./association.ts";
import type { Verdict } from "./verification.ts";

/** An object of which more than this share is hidden is not measured anew. */
const PARTLY_HIDDEN = 0.15;
/** Nor is it if this share is, even where its points do not fit its box. Those become obstacles. */
const MOSTLY_HIDDEN = 0.5;

/** A believed object keeps its box while too much of it may be hidden to measure a better one. */
export function keptBoxOf(
  view: LabelledCloud,
  { pixels, known }: Group,
  { verdicts, tolerance, isClear }: { verdicts: readonly Verdict[]; tolerance: number; isClear: boolean },
): Expected | undefined {
  if (!known) return undefined;
  const { object, hiddenShare, filled, cover } = known, own = view.labels[pixels[0]!];
  const bears = ({ object: other, state }: Verdict) =>
    state !== "absent" && other !== object && Math.abs(bottomOf(other) - topOf(object)) < tolerance &&
    footprintsMeet(other, object, -tolerance);
  if (object.form === "solid" && verdicts.some(bears)) return object;
  // The object's own pixels do not count as a cover: they only show that its box is too small.
  const isHidden = hiddenShare * (1 - shareOf(cover, (pixel) => view.labels[pixel] === own)) > PARTLY_HIDDEN;
  const isContained = verdicts.some(({ object: other }) =>
    other !== object && other.form === "container" && holdsCentreOf(other, object)
  );
  // A box that is half empty may have been around several things, of which the hand has brought only one.
  if (isClear && ((!isHidden && !isContained) || (object.form === "solid" && filled < 0.5 && hiddenShare < 0.5))) {
    return undefined;
  }
  const pose = shiftedAround(view.sharp, object, pixels, tolerance);
  if (pose) return { ...object, pose };
  return isClear && hiddenShare < MOSTLY_HIDDEN ? undefined : object;
}

/** An object keeps its name while it is followed, and its box until that is off by more than noise. */
export function continued(
  { sharp: cloud, noise }: LabelledCloud,
  shape: Shape,
  known: Expected,
  fresh: Measured,
): Measured {
  const { id, label, form, colour } = known;
  // Only a flat top or a whole rim is measured well enough to better a box that still holds all its points.
  const isExact = form === "container" ? shape.isHollow && haveLikeSizes(fresh, known) : shape.crown === "flat";
  const held = !isExact && shiftedAround(cloud, known, shape.pixels, 3 * noise);
  if (held) return { ...known, pose: held };
  if (!haveLikeSizes(fresh, known)) return { ...fresh, id, label };
  const { pose, size } = turnedLike(fresh, known);
  const turn = known.round && isCircular(known) ? 0 : Math.abs(pose.yaw - known.pose.yaw);
  const isOff = distance(pose.position, known.pose.position) + turn * radiusOf(known) / 2 > 2 * noise ||
    size.some((side, axis) => Math.abs(side - known.size[axis]!) > 3 * noise);
  // A container does not turn solid as it fills up.
  return isOff ? { ...fresh, pose, size, form: form === "container" ? form : fresh.form, id, label, colour } : known;
}

/** A box's pose, shifted across the table by the least that makes it hold some pixels' points. None if they do not fit. */
function shiftedAround(cloud: Cloud, box: Box, pixels: readonly number[], slack: number): Pose | undefined {
  const { pose, size } = box, some = thinned(pixels, 600);
  const points = some.map((pixel) => toLocal(pose, cloud.pointOf(pixel)));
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
export function recognised(fresh: Measured, missing: Set<Expected>): Measured {
  const sorted = ({ size }: Box) => size.toSorted((a, b) => a - b) as unknown as Vec3;
  const unlikeness = (it: Expected) =>
    distance(sorted(it), sorted(fresh)) + planarDistance(it.pose.position, fresh.pose.position) / 20;
  const looksAlike = (it: Expected) =>
    it.colour && areAlike(it.colour, fresh.colour!) &&
    haveLikeSizes({ ...it, size: sorted(it) }, { ...fresh, size: sorted(fresh) });
  const [same] = [...missing].filter(looksAlike).sort((a, b) => unlikeness(a) - unlikeness(b));
  if (!same) return fresh;
  missing.delete(same);
  return { ...fresh, id: same.id, label: same.label };
}
