/** Holds the frames of one look against what is tracked. */
import { distance } from "../../intents/geometry.ts";
import { type PerceivedBody, shows } from "../bodies.ts";
import { coincide, haveLikeSizes } from "../boxes.ts";
import type { Sighting, View } from "../detection.ts";
import { KEPT_LOOKS } from "../sources/camera.ts";
import { fuse, type SourceTraits } from "./fusion.ts";
import { match, SAME_PLACE } from "./matching.ts";
import type { Track } from "./track.ts";
import type { UnseenObstacles } from "./unseen.ts";

/** What only one of so many frames shows is a false detection. */
const GHOST_FRAMES = 10;

export interface Expected {
  readonly source: SourceTraits;
  readonly tracks: readonly Track[];
  readonly fixtures: readonly PerceivedBody[];
  readonly unseen: UnseenObstacles;
}

export interface Association {
  readonly sightings: readonly Sighting[];
  /** A sighting that is left out is a new object. */
  readonly matches: ReadonlyMap<Sighting, Track>;
  readonly missed: readonly Track[];
  /** The new ones that only one frame shows, but that are too recent, or from too short a look, to be disbelieved. */
  readonly singles: readonly Sighting[];
}

export function associate(views: readonly View[], { source, tracks, fixtures, unseen }: Expected): Association {
  const all = fuse(views, source).filter((it) => !fixtures.some((fixture) => shows(it, fixture)));
  // What has just been uncovered was there all along, and is no look-alike that has moved there.
  const isUncovered = (it: Sighting) =>
    !source.steadyIds && unseen.wasCovered(it) && !tracks.some(({ object }) => coincide(object, it));
  const matches = match(tracks, all.filter((it) => !isUncovered(it)), source), found = new Set(matches.values());
  const once = source.isExact ? [] : all.filter((it) => !matches.has(it) && it.samples.length === 1);
  const ghosts = views.length < GHOST_FRAMES ? [] : once.filter(({ time }) => time !== views.at(-1)!.time);
  return {
    sightings: all.filter((it) => !ghosts.includes(it)),
    matches,
    missed: tracks.filter((track) => !found.has(track)),
    singles: once.filter((it) => !ghosts.includes(it)),
  };
}

/**
 * How many frames it takes to be sure of what is not as expected, which may be an outlier or a passing class. It is 0
 * if all is. `frames` are those of a whole look, and a label in doubt takes all that can be had.
 */
export function framesToSettle(
  { sightings, matches, singles }: Association,
  { frames, latest, taken }: { frames: number; latest: number; taken: readonly PerceivedBody[] },
): number {
  const wanted = sightings.map((sighting) => {
    const known = matches.get(sighting)?.object;
    const apart = known ? distance(known.pose.position, sighting.pose.position) : Infinity;
    if (known && apart <= SAME_PLACE / 2 && haveLikeSizes(known, sighting)) return 0;
    if (apart <= SAME_PLACE || known?.sighting === "held") return frames;
    const isSingle = singles.includes(sighting);
    if (taken.some((body) => coincide(body, sighting)) || (isSingle && sighting.time === latest)) return Infinity;
    return isSingle || sighting.votes.size > 1 ? KEPT_LOOKS * frames : frames;
  });
  return Math.max(0, ...wanted);
}
