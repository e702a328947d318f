import { distance } from "../../intents/geometry.ts";
import { meanBox } from "./boxes.ts";
import type { Detection, View } from "./camera.ts";
import { SAME_PLACE } from "./matching.ts";

/** An object as all the frames of one look show it. `time` is that of the last of them, on the robot's clock. */
export interface Sighting extends Detection {
  readonly time: number;
}

/** What seems to be one object, frame by frame. */
type Series = Sighting[];

/** Averages the frames of one look, oldest first, so that neither noise nor a missed frame reaches the tracker. */
export function fuse(views: readonly View[], { steadyIds }: { steadyIds: boolean }): Sighting[] {
  const hasId = ({ id }: Detection) => steadyIds && id !== "";
  const continues = (last: Detection, next: Detection) =>
    hasId(next)
      ? last.id === next.id
      : last.label === next.label && distance(last.pose.position, next.pose.position) <= SAME_PLACE;

  const all: Series[] = [];
  for (const { time, detections } of views) {
    for (const detection of detections) {
      const series = all.find((series) => lastOf(series).time < time && continues(lastOf(series), detection));
      if (series) series.push({ ...detection, time });
      else all.push([{ ...detection, time }]);
    }
  }
  return all.filter((series) => hasId(lastOf(series)) || !all.some((later) => isLaterPlaceOf(series, later)))
    .map((series) => ({ ...lastOf(series), ...meanBox(series, SAME_PLACE) }));
}

const lastOf = (series: Series): Sighting => series.at(-1)!;

/** One that vanishes before a look-alike appears has moved in the middle of the look. */
function isLaterPlaceOf(earlier: Series, later: Series): boolean {
  return later[0]!.time > lastOf(earlier).time && later[0]!.label === lastOf(earlier).label;
}
