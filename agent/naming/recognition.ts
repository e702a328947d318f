import { distance } from "../../intents/geometry.ts";
import type { SceneObject } from "../../intents/scene.ts";
import { looksTheSame } from "./appearance.ts";
import type { Note } from "./notes.ts";

/** An object whose centre is this near to a note's, in metres, has not been moved. */
const SAME_PLACE = 0.025;

const gapOf = (note: Note, { pose }: SceneObject): number => distance(note.position, pose.position);

export const isInPlace = (note: Note, object: SceneObject): boolean => gapOf(note, object) <= SAME_PLACE;

const wordsIn = ({ label, fixed, is, isNot }: Note): string => JSON.stringify([label, fixed, is, isNot]);

/**
 * Finds the objects that some notes are about. Among look-alikes the place decides. One that has been moved is
 * recognised only where no choice would give it another name, or give its name to another.
 */
export function recognise(notes: readonly Note[], objects: readonly SceneObject[]): Map<SceneObject, Note> {
  const found = new Map<SceneObject, Note>();
  let pairs = notes
    .flatMap((note) => objects.filter((object) => looksTheSame(note, object)).map((object) => ({ note, object })))
    .toSorted((a, b) => gapOf(a.note, a.object) - gapOf(b.note, b.object));

  const isUnambiguous = ({ note }: { note: Note }) => {
    const candidates = new Set(pairs.filter((it) => it.note === note).map(({ object }) => object));
    const rivals = new Set(pairs.filter(({ object }) => candidates.has(object)).map((it) => it.note));
    return candidates.size <= rivals.size && rivals.values().every((rival) => wordsIn(rival) === wordsIn(note));
  };
  while (true) {
    const best = pairs.find((pair) => isInPlace(pair.note, pair.object) || isUnambiguous(pair));
    if (!best) return found;
    found.set(best.object, best.note);
    pairs = pairs.filter(({ note, object }) => note !== best.note && object !== best.object);
  }
}
