/** What speaks for an object that the camera does not show, and so what a goal or a motion may rely on. */
import { containerOf, type Id, loadOf, type Scene, type SceneObject } from "../../intents/scene.ts";

/** What last showed where an object is, in this task: the camera, the hand that let it go, or a person. */
export type Evidence = "seen" | "set down" | "dropped" | "told";

/** Undefined for an object that is only remembered from an earlier task. */
export type EvidenceOf = (id: Id) => Evidence | undefined;

/** Whether an object in sight rests on a solid, directly or by way of others. */
export function isUnderSeen(scene: Scene, object: SceneObject): boolean {
  return isUnder(scene, object, ({ sighting }) => sighting === "seen");
}

function isUnder(scene: Scene, { id, form }: SceneObject, isCover: (load: SceneObject) => boolean): boolean {
  return form === "solid" && loadOf(scene, id).some((load) => isCover(load) || isUnder(scene, load, isCover));
}

/** Whether something explains that the camera does not show an object: a cover, or a container that it went into. */
export function isHidden(scene: Scene, object: SceneObject, evidenceOf: EvidenceOf): boolean {
  return isUnder(scene, object, ({ id, sighting }) => sighting === "seen" || evidenceOf(id) === "set down") ||
    (evidenceOf(object.id) !== "seen" && containerOf(scene, object) !== undefined);
}

/** Marks what is unconfirmed, and the containers of unknown fill. `isBlind` tells of those that may hold anything. */
export function withDoubts(scene: Scene, evidenceOf: EvidenceOf, isBlind: (container: SceneObject) => boolean): Scene {
  const inferred = scene.objects.filter(({ sighting }) => sighting === "inferred");
  const unconfirmed = inferred.filter((object) => {
    const evidence = evidenceOf(object.id);
    return evidence !== "told" && (evidence === undefined || !isHidden(scene, object, evidenceOf));
  });
  // What was dropped may have rolled anywhere, and people may have shifted what an earlier task left.
  const unsettled = inferred.filter((object) => {
    const evidence = evidenceOf(object.id);
    return evidence !== "seen" && evidence !== "set down" && !isUnderSeen(scene, object);
  }).map((object) => containerOf(scene, object));

  const marked = (object: SceneObject): SceneObject => ({
    ...object,
    ...unconfirmed.includes(object) && { unconfirmed: true },
    ...object.form === "container" && (isBlind(object) || unsettled.includes(object)) && { unknownFill: true },
  });
  return { ...scene, objects: scene.objects.map(marked) };
}
