import { type Box, distance, type Vec3 } from "../../intents/geometry.ts";
import { haveLikeSizes } from "../boxes.ts";
import type { FusedDetection } from "../detection.ts";
import type { ChosenSource } from "../source.ts";
import type { Track } from "./track.ts";
import { plausibleLabels } from "./votes.ts";

/** A detection this near to where an object was is that object, unmoved. In metres. */
export const SAME_PLACE = 0.02;

type Test<Old = Track, New = FusedDetection> = (old: Old, next: New, apart: number) => boolean;

const sameId: Test = ({ detectedAs }, { ids }) => detectedAs !== "" && ids.includes(detectedAs);
const sameLabel: Test = ({ object }, { label }) => object.label === label;
/** Blocks that a person has swapped differ only in their labels, so some frames must still show the old label. */
const sharedLabel: Test = (track, { votes }) =>
  plausibleLabels(track.votes).some((label) => plausibleLabels(votes).includes(label));
const likeSize: Test = ({ object }, fused) => haveLikeSizes(object, fused);
/** The fingers shift an object a little, and cameras see it badly there. */
const samePlace: Test = ({ object }, _, apart) => apart <= (object.sighting === "held" ? 3 : 1) * SAME_PLACE;
const notHeld: Test = ({ object }) => object.sighting !== "held";
/** Nobody swaps what the hand holds. */
const inHand: Test = ({ object }, { samples }, apart) =>
  object.sighting === "held" && apart <= SAME_PLACE && samples.length > 1;
const lastSeen: Test = ({ object }) => object.sighting === "seen";
const idMissing: Test = ({ detectedAs }, { id }) => id === "" || detectedAs === "";

/** The surest evidence first. */
const BY_PLACE: readonly (readonly Test[])[] = [
  [samePlace, sameLabel],
  [samePlace, sharedLabel],
  [inHand, likeSize],
  [sameLabel, notHeld, sameId],
  [sameLabel, notHeld, lastSeen],
  [sameLabel, notHeld],
  [notHeld, likeSize, sharedLabel],
];
const BY_ID = [[sameId], ...BY_PLACE.map((tests) => [idMissing, ...tests])];

/** Says which track each detection continues. One that is left out is a new object. */
export function match(tracks: readonly Track[], detections: readonly FusedDetection[], { steadyIds }: ChosenSource) {
  return pairUp(tracks, detections, ({ object }) => object.pose.position, steadyIds ? BY_ID : BY_PLACE);
}

/** Pairs those that pass all tests of the first round, the nearest first, then those of the next round, and so on. */
export function pairUp<Old, New extends Box>(
  olds: readonly Old[],
  news: readonly New[],
  placeOf: (old: Old) => Vec3,
  rounds: readonly (readonly Test<Old, New>[])[],
): Map<New, Old> {
  const matches = new Map<New, Old>(), free = new Set(olds);
  for (const tests of rounds) {
    const pairs: { old: Old; next: New; apart: number }[] = [];
    for (const next of news.filter((next) => !matches.has(next))) {
      for (const old of free) {
        const apart = distance(placeOf(old), next.pose.position);
        if (tests.every((test) => test(old, next, apart))) pairs.push({ old, next, apart });
      }
    }
    for (const { old, next } of pairs.sort((a, b) => a.apart - b.apart)) {
      if (!matches.has(next) && free.delete(old)) matches.set(next, old);
    }
  }
  return matches;
}
