import { distance } from "../../intents/geometry.ts";
import { coincide, haveLikeSizes, holdsCentreOf, meanBox } from "../boxes.ts";
import type { Detection, DetectionFrame, FusedDetection } from "../detection.ts";
import { RESTING_GAP } from "../objects.ts";
import type { ChosenSource } from "../source.ts";
import { pairUp, SAME_PLACE } from "./matching.ts";
import { plausibleLabels, votesOf } from "./votes.ts";

/** What seems to be one object, frame by frame. */
type Series = (Detection & { readonly time: number })[];

/** Averages the frames of one observation, oldest first, so that no noise, miss or passing class reaches the tracker. */
export function fuse(frames: readonly DetectionFrame[], { steadyIds, isExact }: ChosenSource): FusedDetection[] {
  const hasId = ({ id }: Detection) => steadyIds && id !== "";
  const all = seriesIn(frames, hasId).map((series) => ({ series, fused: fusedOf(series) }));
  const current = all.filter(({ fused }) =>
    hasId(fused) ||
    // One that vanishes before a look-alike appears has moved in the middle of the observation.
    !all.some((later) => later.series[0]!.time > fused.time && later.fused.label === fused.label)
  );
  if (isExact) return current.map(({ fused }) => fused);

  const objects: typeof all = [];
  for (const next of current) {
    const first = objects.find(({ fused }) => isDoubleOf(fused, next.fused));
    if (!first) objects.push(next);
    else {
      const series = [...first.series, ...next.series].sort((a, b) => a.time - b.time);
      Object.assign(first, { series, fused: fusedOf(series) });
    }
  }
  const detections = objects.map(({ fused }) => fused);
  return detections.filter((it) => !detections.some((other) => isOtherBoxOf(it, other)));
}

/** Two solids of one class never share a place, whatever their sizes. The surer box stands, or else the larger. */
function isOtherBoxOf(box: FusedDetection, other: FusedDetection): boolean {
  if (box.label !== other.label || (box.stated?.form ?? "solid") !== "solid") return false;
  const rank = ({ votes, label, size: [x, y, z] }: FusedDetection) => [votes.get(label)!, x * y * z] as const;
  const [[weight, volume], [otherWeight, otherVolume]] = [rank(box), rank(other)];
  return (otherWeight - weight || otherVolume - volume) > 0 && (holdsCentreOf(box, other) || holdsCentreOf(other, box));
}

function seriesIn(frames: readonly DetectionFrame[], hasId: (detection: Detection) => boolean): Series[] {
  const isNear = (series: Series, next: Detection, apart: number) =>
    apart <= SAME_PLACE && !hasId(next) && !hasId(lastOf(series));
  const all: Series[] = [];
  for (const { time, detections } of frames) {
    const continued = pairUp(all, detections, (series) => lastOf(series).pose.position, [
      [(series, next) => hasId(next) && lastOf(series).id === next.id],
      [isNear, (series, next) => lastOf(series).label === next.label],
      [isNear, (series, next) => mayBeOne(lastOf(series), next)],
    ]);
    for (const detection of detections) {
      const series = continued.get(detection);
      if (series) series.push({ ...detection, time });
      else all.push([{ ...detection, time }]);
    }
  }
  return all;
}

const lastOf = (series: Series): Series[number] => series.at(-1)!;

/** A size that came with a class changes with it, and so tells nothing. */
function mayBeOne(a: Detection, b: Detection): boolean {
  const isSizedByClass = a.stated?.size !== undefined || b.stated?.size !== undefined;
  return haveLikeSizes(a, b) || (isSizedByClass && a.stated?.form === b.stated?.form);
}

/** A box may depend on its class, so only those of the winning class count. */
function fusedOf(series: Series): FusedDetection {
  const votes = votesOf(series), [label] = plausibleLabels(votes), last = lastOf(series);
  const here = series.filter(({ pose }) => distance(pose.position, last.pose.position) <= SAME_PLACE);
  const winners = here.filter((detection) => detection.label === label), samples = winners.length > 0 ? winners : here;
  const { id, stated, colour } = series.findLast((detection) => detection.label === label)!;
  const ids = [...new Set(series.map(({ id }) => id))];
  return { id, label, stated, ...colour && { colour }, ...meanBox(samples), time: last.time, votes, ids, samples };
}

/** Only containers nest. */
function isDoubleOf(a: FusedDetection, b: FusedDetection): boolean {
  if (!coincide(a, b)) return false;
  const areContainers = a.stated?.form === "container" && b.stated?.form === "container";
  return !areContainers || Math.abs(a.pose.position[2] - b.pose.position[2]) <= RESTING_GAP;
}
