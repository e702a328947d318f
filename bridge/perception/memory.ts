import { distance } from "../../intents/geometry.ts";
import { beneath, findObject, type Scene, type SceneObject, withSupports } from "../../intents/scene.ts";
import { bodyOf } from "./bodies.ts";
import { SAME_PLACE } from "./matching.ts";

/** An object as an earlier connection last knew it. */
export interface Remembered extends Pick<SceneObject, "id" | "label" | "pose" | "size" | "sighting"> {
  /** That connection had it only as a leftover. */
  readonly isLeftover?: boolean | undefined;
}

/** The table as an earlier connection left it. */
export interface LastTable {
  readonly objects: readonly Remembered[];
  /** When work on it was cut short, if that was only just now. In milliseconds since 1970. */
  readonly unfinishedAt?: number | undefined;
}

/**
 * The objects of an earlier connection that the scene lacks, and that are still hidden where they were.
 * Anything may have happened in between, so each is believed only if what the camera shows now bears it out.
 */
export function stillHidden(
  { objects: remembered, unfinishedAt }: LastTable,
  now: Scene,
  { steadyIds }: { steadyIds: boolean },
): { believed: SceneObject[]; leftovers: SceneObject[] } {
  const earlier = sceneOf(remembered, now);
  const foundInPlace = ({ id, label, pose }: SceneObject) =>
    now.objects.find((object) =>
      object.label === label && (!steadyIds || object.id === id) &&
      distance(object.pose.position, pose.position) <= SAME_PLACE
    );
  const missing = earlier.objects.filter((object) => !foundInPlace(object));
  const isElsewhere = ({ id }: SceneObject) => steadyIds && findObject(now, id) !== undefined;

  // What still stands where it stood has the same things under it, unless one of them has turned up elsewhere, or
  // it has come down as if a thin one had been pulled out.
  const covered = earlier.objects.flatMap((cover) => {
    const found = foundInPlace(cover);
    // The hand would hold it there with nothing under it.
    if (!found || found.sighting === "held") return [];
    const sunk = cover.pose.position[2] - found.pose.position[2];
    const under = beneath(earlier, cover).filter((object) => object.form === "solid" && missing.includes(object));
    return under.some((object) => isElsewhere(object) || sunk > object.size[2] / 2) ? [] : under;
  });

  // A container may have been emptied. The sign of it is more on the table than was left there.
  const contained = missing.filter((object) =>
    object.sighting !== "seen" && beneath(earlier, object).some((it) => it.form === "container" && foundInPlace(it))
  );
  const leftOut = earlier.objects.filter((object) => !contained.includes(object));
  const isSetAnew = contained.some(isElsewhere) ||
    now.objects.some(({ label }) => countOf(label, now.objects) > countOf(label, leftOut));

  const unproven = isSetAnew ? [] : contained.filter((object) => !covered.includes(object));

  // Nothing bears those out, so they are believed only in order to go on with unfinished work.
  const isBelieved = ({ id }: SceneObject) =>
    unfinishedAt !== undefined && !remembered.some((it) => it.id === id && it.isLeftover);
  return {
    believed: [...new Set(covered), ...unproven.filter(isBelieved)],
    leftovers: unproven.filter((object) => !isBelieved(object)),
  };
}

function sceneOf(remembered: readonly Remembered[], now: Scene): Scene {
  const bodies = remembered.map((object) => ({ ...bodyOf(object), sighting: object.sighting }));
  return { ...now, objects: withSupports([...bodies, ...now.objects.filter(({ fixed }) => fixed)]) };
}

const countOf = (label: string, objects: readonly SceneObject[]): number =>
  objects.filter((object) => object.label === label).length;
