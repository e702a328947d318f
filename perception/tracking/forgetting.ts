/** When objects that are out of sight lose their names, or are forgotten. */
import { containerOf, type Id, type Scene, type SceneObject } from "../../intents/scene.ts";
import type { SceneBelief } from "./belief.ts";
import { type Remembered, TABLE } from "./contents.ts";
import { isHidden, isUnderSeen } from "./evidence.ts";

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
    if (belief.evidenceOf(object.id) === "seen" || isUnderSeen(scene, object)) continue;
    leave(belief, object, containerOf(scene, object));
  }
  for (const object of inferredIn(scene)) {
    if (belief.tracks.get(object.id)?.mishap === "lost" && !containerOf(scene, object)) leave(belief, object, TABLE);
  }
  const hidden = inferredIn(scene).filter((it) => isHidden(scene, it, belief.evidenceOf)).map(({ id }) => id);
  for (const [id, { object: { failedGrasps: _, ...object }, evidence, ...track }] of belief.tracks) {
    belief.tracks.set(id, {
      ...track,
      object,
      evidence: evidence === "seen" && !hidden.includes(id) ? evidence : undefined,
    });
  }
}

/** Marks what a clear view lacks and nothing hides. It went while the arm worked, so nobody is likely to have taken it. */
export function markLost(belief: SceneBelief): void {
  for (const { id } of vanishedFrom(belief)) belief.change(id, {}, { mishap: "lost" });
}

/** Forgets the objects that a clear view lacks and nothing hides, as a new connection would not know them. */
export function forgetVanished(belief: SceneBelief): void {
  for (const { id } of vanishedFrom(belief)) belief.gone.add(id);
}

function vanishedFrom(belief: SceneBelief): SceneObject[] {
  const { scene } = belief;
  return inferredIn(scene).filter((object) => !isHidden(scene, object, belief.evidenceOf));
}

function leave(belief: SceneBelief, object: SceneObject, container: Remembered["container"]): void {
  belief.leftovers.add(object, container);
  belief.tracks.delete(object.id);
}

function inferredIn({ objects }: Scene): SceneObject[] {
  return objects.filter(({ sighting, fixed }) => sighting === "inferred" && !fixed);
}
