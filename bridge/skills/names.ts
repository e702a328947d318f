import type { Scene, SceneObject } from "../../intents/scene.ts";
import type { SceneBelief } from "../../perception/tracking/belief.ts";
import type { FactReports } from "./facts.ts";

/** The id that the lab's own nodes have for an object: that of its fixture, its tag or its latest detection. */
export function labIdOf(belief: SceneBelief, { id, untracked }: SceneObject): string | undefined {
  return untracked ? id : belief.tracks.get(id)?.detectedAs || undefined;
}

/**
 * The names by which a report may mean an object. afford numbers look-alikes anew in each run, so its own id and the
 * label count only for an object that has no look-alike.
 */
export function labNamesOf(belief: SceneBelief, { objects }: Scene, object: SceneObject): string[] {
  const own = labIdOf(belief, object), others = objects.filter(({ id }) => id !== object.id);
  const isAlone = others.every(({ label, otherLabels = [] }) => ![label, ...otherLabels].includes(object.label));
  const free = isAlone ? [object.id, object.label].filter((it) => others.every((o) => labIdOf(belief, o) !== it)) : [];
  return [...own === undefined ? [] : [own], ...free].map((name) => name.normalize());
}

/** An object that has its report already keeps it, so a scene can be joined again once its objects have been named. */
export function withReportedFacts(scene: Scene, belief: SceneBelief, reports: FactReports): Scene {
  if (reports.isEmpty) return scene;
  const joined = (it: SceneObject) => it.reportedFacts ? it : reports.joined(it, labNamesOf(belief, scene, it));
  return { ...scene, objects: scene.objects.map(joined) };
}
