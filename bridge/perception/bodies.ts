import { lookUp } from "../../intents/catalogue.ts";
import { type Box, footprintsMeet, isOver, topOf } from "../../intents/geometry.ts";
import { type SceneObject, type Table, WALL } from "../../intents/scene.ts";
import type { Profile } from "../profile.ts";
import type { Detection } from "./camera.ts";

/** An object before it is worked out what supports it. */
export type Body = Omit<SceneObject, "supports">;

/** It is solid unless the profile states its form. A label is no evidence: a "box" may well be shut. */
export function bodyOf({ id, label, pose, size, stated: { form = "solid", round } = {} }: Detection): Body {
  const outline = form === "container" && round !== false && { round: round ?? "unknown" as const };
  return { id, label, pose, size, form, ...outline, sighting: "seen", seenAt: 0 };
}

/** A fixture is a person's own entry, and its label is read as in a scene file. Its size is that of four corners. */
export function fixtureOn(table: Table, fixture: Profile["fixtures"][number]): Body {
  const usual = lookUp(fixture.label);
  const { id, label, at, size, yaw, form = usual?.form, round = usual?.round ? undefined : false } = fixture;
  const pose = { position: [at[0], at[1], table.height + size[2] / 2], yaw } as const;
  return { ...bodyOf({ id, label, pose, size, stated: { form, round } }), fixed: true };
}

/** Nothing stands in a wall, so a solid that one outline would cut through shows that a container has the other. */
export function outlineShownBy(solids: readonly Box[], container: Body): boolean | "unknown" {
  const cuts = (round: boolean) =>
    solids.some(({ pose, size }) => {
      // Only the circle within a solid's box is sure to be filled.
      const outline = { ...container, round }, width = Math.min(size[0], size[1]);
      return pose.position[2] < topOf(container) && !isOver(outline, pose.position, width / 2 - WALL) &&
        footprintsMeet(outline, { pose, size: [width, width, size[2]], round: true }, -WALL);
    });
  const [cutIfRound, cutIfNot] = [cuts(true), cuts(false)];
  return cutIfRound === cutIfNot ? "unknown" : cutIfNot;
}

/** Whether an object's form is the profile's word, and not solid for want of one. */
export function statesFormOf({ perception: { tags = [], ids, labels } }: Profile, { id, label, fixed }: Body): boolean {
  const classes = Object.entries(labels).flatMap(([name, entry]) => (entry.label ?? name) === label ? [entry] : []);
  return fixed === true || [ids[id], ...classes, ...tags.filter((tag) => tag.id === id)].some((entry) => entry?.form);
}
