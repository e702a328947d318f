/** Holds the frames of one observation against what is tracked. */
import { distance } from "../../intents/geometry.ts";
import type { SceneObject } from "../../intents/scene.ts";
import { coincide, haveLikeSizes } from "../boxes.ts";
import { KEPT_OBSERVATIONS } from "../camera/camera.ts";
import type { DetectionFrame, FusedDetection } from "../detection.ts";
import { shows } from "../objects.ts";
import type { SceneBelief } from "./belief.ts";
import { fuse } from "./fusion.ts";
import { match, SAME_PLACE } from "./matching.ts";
import type { Track } from "./track.ts";

/** What only one of so many frames shows is a false detection. */
const GHOST_FRAMES = 10;

export interface Association {
  readonly detections: readonly FusedDetection[];
  /** A detection that is left out is a new object. */
  readonly matches: ReadonlyMap<FusedDetection, Track>;
  readonly missed: readonly Track[];
  /** The new ones that only one frame shows, but that are too recent, or from too short an observation, to be disbelieved. */
  readonly singles: readonly FusedDetection[];
}

export function associate(frames: readonly DetectionFrame[], belief: SceneBelief): Association {
  const { source, fixtures, unseen } = belief, tracks = [...belief.tracks.values()];
  const all = fuse(frames, source).filter((it) => !fixtures.some((fixture) => shows(it, fixture)));
  // What has just been uncovered was there all along, and is no look-alike that has moved there.
  const isUncovered = (it: FusedDetection) =>
    !source.steadyIds && unseen.wasCovered(it) && !tracks.some(({ object }) => coincide(object, it));
  const matches = match(tracks, all.filter((it) => !isUncovered(it)), source), found = new Set(matches.values());
  const once = source.isExact ? [] : all.filter((it) => !matches.has(it) && it.samples.length === 1);
  const ghosts = frames.length < GHOST_FRAMES ? [] : once.filter(({ time }) => time !== frames.at(-1)!.time);
  return {
    detections: all.filter((it) => !ghosts.includes(it)),
    matches,
    missed: tracks.filter((track) => !found.has(track)),
    singles: once.filter((it) => !ghosts.includes(it)),
  };
}

/**
 * How many frames it takes to be sure of what is not as expected, which may be an outlier or a passing class. It is 0
 * if all is. `frames` are those of a whole observation, and a label in doubt takes all that can be had.
 */
export function framesToSettle(
  { detections, matches, singles }: Association,
  { frames, latest, taken }: { frames: number; latest: number; taken: readonly SceneObject[] },
): number {
  const wanted = detections.map((fused) => {
    const known = matches.get(fused)?.object;
    const apart = known ? distance(known.pose.position, fused.pose.position) : Infinity;
    if (known && apart <= SAME_PLACE / 2 && haveLikeSizes(known, fused)) return 0;
    if (apart <= SAME_PLACE || known?.sighting === "held") return frames;
    const isSingle = singles.includes(fused);
    if (taken.some((object) => coincide(object, fused)) || (isSingle && fused.time === latest)) return Infinity;
    return isSingle || fused.votes.size > 1 ? KEPT_OBSERVATIONS * frames : frames;
  });
  return Math.max(0, ...wanted);
}
