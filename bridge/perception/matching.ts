import { distance } from "../../intents/geometry.ts";
import type { Body } from "./bodies.ts";
import type { Detection } from "./camera.ts";
import type { Evidence } from "./evidence.ts";

/** An object as it is followed from look to look. */
export interface Track {
  readonly object: Body;
  /** The id that its detection last had. */
  readonly detectedAs: string;
  readonly evidence?: Evidence | undefined;
}

/** A detection this near to where an object was is that object, unmoved. In metres. */
export const SAME_PLACE = 0.02;

type Test = (track: Track, detection: Detection, apart: number) => boolean;

const sameId: Test = ({ detectedAs }, { id }) => id !== "" && id === detectedAs;
const sameLabel: Test = ({ object }, { label }) => object.label === label;
/** The fingers shift an object a little, and cameras see it badly there. */
const samePlace: Test = ({ object }, _, apart) => apart <= (object.sighting === "held" ? 3 : 1) * SAME_PLACE;
const notHeld: Test = ({ object }) => object.sighting !== "held";
const lastSeen: Test = ({ object }) => object.sighting === "seen";
const idMissing: Test = ({ detectedAs }, { id }) => id === "" || detectedAs === "";

/** The surest evidence first. */
const BY_PLACE: readonly (readonly Test[])[] = [
  [sameLabel, samePlace],
  [sameLabel, notHeld, sameId],
  [sameLabel, notHeld, lastSeen],
  [sameLabel, notHeld],
];
const BY_ID = [[sameId], ...BY_PLACE.map((tests) => [idMissing, ...tests])];

/** Says which track each detection continues. One that is left out is a new object. */
export function match(
  tracks: readonly Track[],
  detections: readonly Detection[],
  { steadyIds }: { steadyIds: boolean },
): Map<Detection, Track> {
  const matches = new Map<Detection, Track>();
  const free = new Set(tracks);
  for (const tests of steadyIds ? BY_ID : BY_PLACE) {
    const pairs = detections.filter((detection) => !matches.has(detection)).flatMap((detection) =>
      [...free].map((track) => ({ track, detection, apart: distanceBetween(track, detection) }))
        .filter(({ track, apart }) => tests.every((test) => test(track, detection, apart)))
    );
    for (const { track, detection } of pairs.sort((a, b) => a.apart - b.apart)) {
      if (!matches.has(detection) && free.delete(track)) matches.set(detection, track);
    }
  }
  return matches;
}

const distanceBetween = ({ object }: Track, { pose }: Detection): number =>
  distance(object.pose.position, pose.position);
