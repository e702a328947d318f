/**
 * What an earlier run left out of sight in a container, which a person may have emptied since. Whether it is still there
 * is not known, so it only takes up room: it has no name that a goal could use, and nothing is put on it.
 */
import { boxesOverlap, isOver } from "../../intents/geometry.ts";
import type { Reach } from "../../intents/ports.ts";
import { findObject, type SceneObject } from "../../intents/scene.ts";
import type { Body } from "./bodies.ts";
import type { Remembered } from "./memory.ts";

export const leftoverId = (index: number): string => `leftover_${index + 1}`;

export function leftoverBody({ pose, size }: Remembered, index: number): Body {
  const nameless = { id: leftoverId(index), label: "leftover" };
  return { ...nameless, pose, size, form: "solid", fixed: true, sighting: "inferred", seenAt: 0 };
}

export const isLeftover = ({ fixed, sighting }: Body): boolean => fixed === true && sighting === "inferred";

/** Its container has not been taken away, and nothing is seen in its place. */
export function mayRemain(leftover: Remembered, objects: readonly SceneObject[], tolerance: number): boolean {
  const seen = objects.filter(({ sighting }) => sighting === "seen");
  return objects.some((it) => it.form === "container" && isOver(it, leftover.pose.position)) &&
    !seen.some((it) => it.form === "solid" && boxesOverlap(leftover, it, tolerance));
}

/** An object that is let go on a leftover falls, if that has gone. */
export function besideLeftovers(reach: Reach): Reach {
  const reason = "what an earlier run left in that container may have been taken out, so nothing is put on it";
  return {
    ...reach,
    screen: (scene, option) =>
      option.supports.flatMap((id) => findObject(scene, id) ?? []).some(isLeftover)
        ? { rule: "observation_age", reason }
        : reach.screen(scene, option),
  };
}
