import { containerOf, type Id, objectOf, type Scene, type SceneObject } from "../scene.ts";
import { placed } from "./conditions/assign.ts";
import { type GoalSequence, objectsNamedBy } from "./goal.ts";
import { builderOf } from "./layout/builder.ts";
import type { Layout } from "./layout/layout.ts";
import { isSurface } from "./placement/hosts.ts";
import { hostPlace } from "./selectors/clause.ts";

/** Adds to a goal that the unnamed contents of a container or surface that it moves end up in or on it again. */
export function keepingContents(sequence: GoalSequence, scene: Scene): GoalSequence {
  const named = new Set(objectsNamedBy([sequence.map((subgoal) => subgoal.filter(({ wants }) => !wants))]));
  const loads = scene.objects.flatMap((object) => {
    const host = named.has(object.id) || object.unconfirmed || object.untracked ? undefined : hostOf(scene, object);
    return host && named.has(host.id) ? [{ id: object.id, host }] : [];
  });
  if (loads.length === 0) return sequence;

  const layouts = sequence.flatMap((subgoal) => builderOf(subgoal, scene).finish() ?? []);
  const kept = loads.filter(({ host }) =>
    layouts.some((layout) => layout.has(host.id)) && layouts.every((layout) => staysFree(host, layout, scene))
  ).map(({ id, host }) => placed(id, hostPlace(host.id, host.form === "container" ? "in" : "on")));
  return [...sequence.slice(0, -1), [...sequence.at(-1)!, ...kept]];
}

function hostOf(scene: Scene, object: SceneObject): SceneObject | undefined {
  const under = object.supports.length === 1 ? objectOf(scene, object.supports[0]!) : undefined;
  return containerOf(scene, object) ?? (under && isSurface(under, object) ? under : undefined);
}

/** Nothing is built on it, and a solid is neither stacked nor packed away. */
function staysFree({ id, form }: SceneObject, layout: Layout, scene: Scene): boolean {
  if (layout.values().some(({ supports }) => supports.includes(id))) return false;
  const { supports = [], regions = [] } = layout.get(id) ?? {};
  const isContainer = (host?: Id) => host !== undefined && objectOf(scene, host).form === "container";
  return form === "container" || (supports.length === 0 && !regions.some(({ host }) => isContainer(host)));
}
