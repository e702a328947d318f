/** Keeps the ids that a person read in the last picture, since each connection assigns ids anew and may swap some. */
import { z } from "zod";
import { looksSimilar } from "../../agent/naming/appearance.ts";
import { noteOn, noteSchema } from "../../agent/naming/notes.ts";
import { isInPlace } from "../../agent/naming/recognition.ts";
import { fromJson } from "../../bridge/rosbridge/protocol.ts";
import type { RobotIdentity } from "../../intents/ports.ts";
import type { Id, Scene, SceneObject } from "../../intents/scene.ts";
import { loadHomeFile, robotFile, saveHomeFile } from "../../system/home.ts";

/** Each has the object's id as its key. */
const shownSchema = z.array(noteSchema);

export type Shown = z.infer<typeof shownSchema>;

export const shownIn = ({ objects }: Scene): Shown => objects.map((it) => ({ ...noteOn(it, undefined), key: it.id }));

/** Call this before saving the picture, so that no picture is saved without its ids. */
export const saveShown = (robot: RobotIdentity, scene: Scene): Promise<void> =>
  saveHomeFile(robotFile(robot, "pictures"), JSON.stringify(shownIn(scene)));

export async function lastShown(robot: RobotIdentity): Promise<Shown> {
  return fromJson(shownSchema, await loadHomeFile(robotFile(robot, "pictures"))) ?? [];
}

/** A scene in which an id that was shown means the object that it was shown on, or none. */
export function withShownIds(scene: Scene, shown: Shown): Scene {
  const ids = new Map<Id, Id>();
  const taken = new Set([...shown.map(({ key }) => key), ...scene.objects.map(({ id }) => id)]);
  const isWhereShown = (object: SceneObject, note: Shown[number]) =>
    isInPlace(note, object) && looksSimilar(note, object);
  for (const note of shown) {
    const [object, another] = scene.objects.filter((it) => isWhereShown(it, note));
    if (object && !another && !ids.has(object.id)) ids.set(object.id, note.key);
  }
  for (const { id } of scene.objects.filter(({ id }) => !ids.has(id) && shown.some(({ key }) => key === id))) {
    let number = 2;
    while (taken.has(`${id}_${number}`)) number++;
    ids.set(id, `${id}_${number}`);
    taken.add(`${id}_${number}`);
  }
  const idOf = (id: Id) => ids.get(id) ?? id;
  return {
    ...scene,
    objects: scene.objects.map((it) => ({ ...it, id: idOf(it.id), supports: it.supports.map(idOf) })),
  };
}
