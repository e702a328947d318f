import { hasSteadyIds, type Profile } from "../../bridge/profile/profile.ts";
import { distance } from "../../intents/geometry.ts";
import { RESTING_GAP } from "../bodies.ts";
import { coincide, haveLikeSizes, holdsCentreOf, meanBox } from "../boxes.ts";
import type { Detection, Sighting, TimedDetection, View } from "../detection.ts";
import { pairUp, SAME_PLACE } from "./matching.ts";
import { plausibleLabels, votesOf } from "./votes.ts";

/** What is known of a source. `isExact` is for one that never reports an object twice. */
export interface SourceTraits {
  readonly steadyIds: boolean;
  readonly isExact: boolean;
}

export function sourceOf(profile: Pick<Profile, "perception">): SourceTraits {
  const { tags, sees_everything } = profile.perception;
  return { steadyIds: hasSteadyIds(profile), isExact: tags !== undefined || sees_everything };
}

/** What seems to be one object, frame by frame. */
type Series = TimedDetection[];

/** Averages the frames of one look, oldest first, so that no noise, miss or passing class reaches the tracker. */
export function fuse(views: readonly View[], { steadyIds, isExact }: SourceTraits): Sighting[] {
  const hasId = ({ id }: Detection) => steadyIds && id !== "";
  const all = seriesIn(views, hasId).map((series) => ({ series, sighting: sightingOf(series) }));
  const current = all.filter(({ sighting }) =>
    hasId(sighting) ||
    // One that vanishes before a look-alike appears has moved in the middle of the look.
    !all.some((later) => later.series[0]!.time > sighting.time && later.sighting.label === sighting.label)
  );
  if (isExact) return current.map(({ sighting }) => sighting);

  const objects: typeof all = [];
  for (const next of current) {
    const first = objects.find(({ sighting }) => isDoubleOf(sighting, next.sighting));
    if (!first) objects.push(next);
    else {
      const series = [...first.series, ...next.series].sort((a, b) => a.time - b.time);
      Object.assign(first, { series, sighting: sightingOf(series) });
    }
  }
  const sightings = objects.map(({ sighting }) => sighting);
  return sightings.filter((it) => !sightings.some((other) => isOtherBoxOf(it, other)));
}

/** Two solids of one class never share a place, whatever their sizes. The surer box stands, or else the larger. */
function isOtherBoxOf(box: Sighting, other: Sighting): boolean {
  if (box.label !== other.label || (box.stated?.form ?? "solid") !== "solid") return false;
  const rank = ({ votes, label, size: [x, y, z] }: Sighting) => [votes.get(label)!, x * y * z] as const;
  const [[weight, volume], [otherWeight, otherVolume]] = [rank(box), rank(other)];
  return (otherWeight - weight || otherVolume - volume) > 0 && (holdsCentreOf(box, other) || holdsCentreOf(other, box));
}

function seriesIn(views: readonly View[], hasId: (detection: Detection) => boolean): Series[] {
  const isNear = (series: Series, next: Detection, apart: number) =>
    apart <= SAME_PLACE && !hasId(next) && !hasId(lastOf(series));
  const all: Series[] = [];
  for (const { time, detections } of views) {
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

const lastOf = (series: readonly TimedDetection[]): TimedDetection => series.at(-1)!;

/** A size that came with a class changes with it, and so tells nothing. */
function mayBeOne(a: Detection, b: Detection): boolean {
  const isSizedByClass = a.stated?.size !== undefined || b.stated?.size !== undefined;
  return haveLikeSizes(a, b) || (isSizedByClass && a.stated?.form === b.stated?.form);
}

/** A box may depend on its class, so only those of the winning class count. */
function sightingOf(series: Series): Sighting {
  const votes = votesOf(series), [label] = plausibleLabels(votes), last = lastOf(series);
  const here = series.filter(({ pose }) => distance(pose.position, last.pose.position) <= SAME_PLACE);
  const winners = here.filter((detection) => detection.label === label), samples = winners.length > 0 ? winners : here;
  const { id, stated } = series.findLast((detection) => detection.label === label)!;
  const ids = [...new Set(series.map(({ id }) => id))];
  return { id, label, stated, ...meanBox(samples), time: last.time, votes, ids, samples };
}

/** Only containers nest. */
function isDoubleOf(a: Sighting, b: Sighting): boolean {
  if (!coincide(a, b)) return false;
  const areContainers = a.stated?.form === "container" && b.stated?.form === "container";
  return !areContainers || Math.abs(a.pose.position[2] - b.pose.position[2]) <= RESTING_GAP;
}
