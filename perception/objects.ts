import { lookUp } from "../intents/catalogue.ts";
import {
  bottomOf,
  type Box,
  boxesOverlap,
  footprintsMeet,
  isOver,
  mayLieOnItsSide,
  topOf,
} from "../intents/geometry.ts";
import { containerOf, type Id, type SceneObject, type Table, WALL } from "../intents/scene.ts";
import { coincide } from "./boxes.ts";
import type { Detection } from "./detection.ts";
import { sourceOf } from "./registry.ts";
import type { Fixture, PerceptionProfile } from "./settings.ts";

/** A bottom this near to the surface under it rests on that surface, and the gap is noise. In metres. */
export const RESTING_GAP = 0.008;

/** What is measured as thicker than this is no flat mark, whatever is stated. In metres. */
export const FLAT_MARK = 0.012;

const NAMELESS = { form: "solid", fixed: true, untracked: true, sighting: "inferred", unconfirmed: true } as const;

/** Space that something unseen may fill. */
export function namelessObject(id: string, label: string, { pose, size }: Box): SceneObject {
  return { id, label, pose, size, ...NAMELESS, seenAt: 0, supports: [] };
}

/** It is solid unless its form is stated or measured. A label is no evidence: a "box" may well be shut. */
export function sceneObjectOf(
  { id, label, pose, size, colour, stated: { form: given = "solid", round, fixed, facts } = {} }: Detection,
): SceneObject {
  const form = given === "zone" && size[2] > FLAT_MARK ? "solid" : given;
  // What is stated of a solid holds as it stands, and it may have been knocked over.
  const outline = form === "container"
    ? round ?? "unknown" as const
    : form === "solid" && round && !mayLieOnItsSide(size);
  const stated = { form, ...outline && { round: outline }, ...fixed && { fixed }, ...colour && { colour } } as const;
  return { id, label, pose, size, ...stated, ...facts && { facts }, sighting: "seen", seenAt: 0, supports: [] };
}

/** Whether a detection is of a fixture, for which the profile's measurements stand. */
export function shows(detection: Detection, fixture: SceneObject): boolean {
  return (detection.label === fixture.label && boxesOverlap(detection, fixture, -0.01)) || coincide(detection, fixture);
}

/** A fixture is a person's own entry, so its label gives its form as in a scene file. A "bin" may have any outline. */
export function fixtureOn(table: Table, fixture: Fixture): SceneObject {
  const { id, label, at, size, yaw, form = lookUp(label)?.form, round, facts } = fixture;
  const pose = { position: [at[0], at[1], table.height + size[2] / 2], yaw } as const;
  const object = sceneObjectOf({ id, label, pose, size, stated: { form, round, facts, fixed: true } });
  return { ...object, ...form && { form }, untracked: true };
}

/** Nothing stands in a wall, so a solid that one outline would cut through shows that a container has the other. */
export function outlineShownBy(solids: readonly Box[], container: SceneObject): boolean | "unknown" {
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

/** Whether an object's form is stated or measured, and not solid for want of one. */
export function isFormKnown(profile: PerceptionProfile, { id, label, untracked }: SceneObject): boolean {
  const { ids, labels } = profile.perception, { measuredForms, listed } = sourceOf(profile);
  const classes = Object.entries(labels).flatMap(([name, entry]) => (entry.label ?? name) === label ? [entry] : []);
  const entries = [ids[id], ...classes, listed.find((it) => it.id === id)];
  return untracked === true || measuredForms || entries.some((entry) => entry?.form);
}

/** Sets each object down on the table or the solids that it rests on, so that errors in height do not add up. */
export function settled(table: Table, objects: readonly SceneObject[]): SceneObject[] {
  const done = new Map<Id, SceneObject>();
  for (const object of objects.toSorted((a, b) => bottomOf(a) - bottomOf(b))) {
    const solids = object.supports.flatMap((id) => done.get(id) ?? []).filter(({ form }) => form === "solid");
    const gap = bottomOf(object) - Math.max(table.height, ...solids.map(topOf));
    // What is out of sight in a container may have rolled, so its top is no better known than what is seen over it.
    const isGuessed = (it: SceneObject) => it.sighting === "inferred" && containerOf({ table, objects, time: 0 }, it);
    const rests = object.sighting !== "held" && solids.length === object.supports.length &&
      !(object.sighting === "seen" && solids.some(isGuessed)) &&
      Math.abs(gap) <= RESTING_GAP;
    const { position: [x, y, z], yaw } = object.pose;
    done.set(object.id, rests ? { ...object, pose: { position: [x, y, z - gap], yaw } } : object);
  }
  return objects.map(({ id }) => done.get(id)!);
}
