/** What is kept of objects that are out of sight, from one task or connection to the next. */
import { distance } from "../../intents/geometry.ts";
import { beneath, containerOf, findObject, heldObject, withSupports } from "../../intents/scene.ts";
import type { Id, Scene, SceneObject } from "../../intents/scene.ts";
import { coincide } from "../boxes.ts";
import { sceneObjectOf } from "../objects.ts";
import { isUnder, type SceneBelief } from "./belief.ts";
import { type Remembered, restingIn, TABLE } from "./contents.ts";
import { SAME_PLACE } from "./matching.ts";

/** Forgets all that a container hides. */
export function forgetContents(belief: SceneBelief, container: Id): void {
  const { scene } = belief;
  for (const object of inferredIn(scene)) {
    if (containerOf(scene, object)?.id === container) leave(belief, object, containerOf(scene, object));
  }
  belief.leftovers.forget(container);
}

/** What a task did is no evidence for the next. Once it is finished, what it put into containers loses its name. */
export function endTask(belief: SceneBelief, { isFinished }: { isFinished: boolean }): void {
  const { scene } = belief;
  for (const object of inferredIn(scene).filter((it) => isFinished && containerOf(scene, it))) {
    if (belief.evidenceOf(object.id) === "seen" || isUnder(scene, object)) continue;
    leave(belief, object, containerOf(scene, object));
  }
  for (const object of inferredIn(scene)) {
    if (belief.tracks.get(object.id)?.mishap === "lost" && !containerOf(scene, object)) leave(belief, object, TABLE);
  }
  const hidden = inferredIn(scene).filter((it) => belief.isHidden(scene, it)).map(({ id }) => id);
  for (const [id, { object: { failedGrasps: _, ...object }, evidence, ...track }] of belief.tracks) {
    const isInSight = evidence === "seen" && !hidden.includes(id);
    belief.tracks.set(id, { ...track, object, evidence: isInSight ? evidence : undefined });
  }
}

/** The objects that are out of sight though nothing hides them. */
export function vanishedFrom(belief: SceneBelief): Id[] {
  const { scene } = belief;
  return inferredIn(scene).filter((object) => !belief.isHidden(scene, object)).map(({ id }) => id);
}

function leave(belief: SceneBelief, object: SceneObject, container: Remembered["container"]): void {
  belief.leftovers.add(object, container);
  belief.tracks.delete(object.id);
}

function inferredIn({ objects }: Scene): SceneObject[] {
  return objects.filter(({ sighting, untracked }) => sighting === "inferred" && !untracked);
}

/** The table as an earlier connection left it. */
export interface LastTable {
  readonly objects: readonly Remembered[];
  /** When work on it was cut short, if that was only just now. In milliseconds since 1970, as is the next. */
  readonly unfinishedAt?: number | undefined;
  /** When the arm last worked on it. */
  readonly workedAt?: number | undefined;
}

/** Takes in the leftovers of an earlier connection. */
export function recallLeftovers(belief: SceneBelief, { objects }: LastTable): void {
  if (belief.seesEverything) return;
  for (const object of objects) if (object.isLeftover) belief.leftovers.add(object, object.container);
}

/** Takes in the objects that an earlier connection knew, as far as the last observation bears them out. */
export function recall(belief: SceneBelief, table: LastTable): LastTable {
  if (belief.seesEverything) return table;
  const { named, leftovers } = stillHidden(table, belief);
  for (const object of named) belief.add(object);
  for (const { object, container } of leftovers) belief.leftovers.add(object, container);
  belief.reconcile();
  // What the hand still holds was never let go, though the fingers were sent open.
  const held = heldObject(belief.scene);
  const kept = table.objects.filter((object) => held && object.label === held.label && coincide(object, held));
  const taken = [...leftovers.map(({ object }) => object), ...kept].map(({ id }) => id);
  return { ...table, objects: table.objects.filter(({ id, isLeftover }) => !isLeftover && !taken.includes(id)) };
}

/**
 * The objects of an earlier connection that the scene lacks, and that may still be hidden where they were. Those that
 * are `named` can be asked after or uncovered. The `leftovers` only take up room in their containers.
 */
function stillHidden(
  { objects: remembered, unfinishedAt }: LastTable,
  { scene: now, source: { steadyIds } }: SceneBelief,
) {
  const earlier = sceneOf(remembered.filter(({ isLeftover }) => !isLeftover), now);
  const foundInPlace = ({ id, label, pose }: SceneObject) =>
    now.objects.find((object) =>
      object.label === label && (!steadyIds || object.id === id) &&
      distance(object.pose.position, pose.position) <= SAME_PLACE
    );
  const missing = earlier.objects.filter((object) => !foundInPlace(object));
  const seenWith = (label: string, { objects }: Scene) =>
    objects.filter((object) => object.label === label && object.sighting !== "inferred").length;
  // Without steady ids, one more look-alike in sight may be the very one.
  const mayBeElsewhere = ({ id, label }: SceneObject) =>
    steadyIds ? findObject(now, id) !== undefined : seenWith(label, now) > seenWith(label, earlier);

  // What still stands where it stood may have the same things under it, unless one of them has turned up elsewhere, or
  // it has come down as if a thin one had been pulled out.
  const covered = earlier.objects.flatMap((cover) => {
    const found = foundInPlace(cover);
    // The hand would hold it there with nothing under it.
    if (!found || found.sighting === "held") return [];
    const sunk = cover.pose.position[2] - found.pose.position[2];
    const under = beneath(earlier, cover).filter((object) => object.form === "solid" && missing.includes(object));
    return under.some((object) => mayBeElsewhere(object) || sunk > object.size[2] / 2) ? [] : under;
  });

  const contained = missing.flatMap((object) => {
    const container = containerOf(earlier, object);
    return container && object.sighting === "inferred" && !covered.includes(object) ? { object, container } : [];
  });
  // Only work that was cut short may still need them by name.
  const keepsName = ({ object, container }: typeof contained[number]) =>
    unfinishedAt !== undefined && foundInPlace(container) !== undefined && !mayBeElsewhere(object);
  return {
    named: [...new Set(covered), ...contained.filter(keepsName).map(({ object }) => object)],
    leftovers: contained.filter((it) => !keepsName(it)),
  };
}

function sceneOf(remembered: readonly Remembered[], now: Scene): Scene {
  const objects = remembered.map((object) => {
    const form = object.form ?? now.objects.find(({ label }) => label === object.label)?.form;
    return { ...sceneObjectOf({ ...object, stated: { form, round: false } }), sighting: object.sighting };
  });
  const fixtures = now.objects.filter(({ fixed, sighting }) => fixed && sighting === "seen");
  const scene = { ...now, objects: withSupports([...objects, ...fixtures]) };
  // A load that was let go as the connection ended was noted where the hand had it.
  const isAloft = ({ sighting, supports }: SceneObject) => sighting === "inferred" && supports.length === 0;
  const landed = scene.objects.map((it) => isAloft(it) ? { ...it, pose: restingIn(scene, it) ?? it.pose } : it);
  return { ...now, objects: withSupports(landed) };
}
