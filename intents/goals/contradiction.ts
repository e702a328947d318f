import { bottomOf, footprintsMeet, topOf } from "../geometry.ts";
import { describeRefusal, type Guard } from "../guard.ts";
import { nameOf } from "../option.ts";
import { mayBeSheet, mayEnter, objectOf, type Scene, type SceneObject, WALL } from "../scene.ts";
import type { Condition, Goal, Subgoal } from "./goal.ts";
import { builderOf } from "./layout/builder.ts";
import type { Layout } from "./layout/layout.ts";
import { GoalProgress } from "./layout/progress.ts";

/** Boxes that are this near may touch, in metres. */
const TOUCHING = 0.003;

/**
 * Why a goal contradicts itself or a rule. It speaks only where it has a proof, so it leaves out conditions that
 * involve a free choice.
 */
export function contradictionIn(goal: Goal, scene: Scene, guard: Guard): string | undefined {
  const reasons = goal.map((sequence) =>
    sequence.map((subgoal) => contradictionOf(subgoal, scene, guard)).find(Boolean)
  );
  return reasons.every(Boolean) ? [...new Set(reasons)].join(", and ") : undefined;
}

/** Why a goal cannot be met in full, if every alternative sends an object into a container that is too narrow for it. */
export function misfitIn(goal: Goal, scene: Scene): string | undefined {
  const least = withLeastSizes(scene);
  const misfitOf = (condition: Condition) => {
    const builder = builderOf([condition], scene), layout = builder.finish();
    if (!layout || builder.chose) return [];
    return new GoalProgress(scene, layout).unsettled.flatMap(({ id }) =>
      (layout.get(id)?.regions ?? []).flatMap(({ host }) => host === undefined ? [] : objectOf(scene, host))
        .filter((host) => host.form === "container" && !mayEnter(objectOf(least, id), host))
        .map((host) => `${nameOf(scene, id)} does not fit in ${nameOf(scene, host.id)}`)
    );
  };
  const reasons = goal.map((sequence) => sequence.flat().flatMap(misfitOf)[0]);
  return reasons.every(Boolean) ? [...new Set(reasons)].join(", and ") : undefined;
}

/** Why one way of meeting a goal's next subgoal does not work out. It is a hint, and no proof. */
export function likelyConflictIn(goal: Goal, scene: Scene): string | undefined {
  const builder = builderOf(goal[0]?.[0] ?? [], scene);
  return builder.finish() ? undefined : builder.conflict;
}

function contradictionOf(subgoal: Subgoal, scene: Scene, guard: Guard): string | undefined {
  const builder = builderOf(subgoal.filter((condition) => !builderOf([condition], scene).chose), scene);
  const layout = builder.finish();
  if (!layout) return builder.conflict;

  const least = withLeastSizes(scene);
  for (const { id } of new GoalProgress(scene, withoutRelations(layout)).unsettled) {
    const reason = whyUnplaceable(objectOf(least, id), layout, least, guard);
    if (reason) return reason;
  }
  const towers = subgoal.flatMap((condition) => condition.holds(scene) ? [] : condition.leastHeight?.(least) ?? []);
  const tooHigh = guard.forbidsHeight(Math.max(0, ...towers));
  return tooHigh && describeRefusal(tooHigh);
}

/** Gives no size to solids that may lean on something or in the fingers, since their boxes overstate it. */
function withLeastSizes(scene: Scene): Scene {
  const mayLean = (object: SceneObject) =>
    object.sighting === "held" || object.form === "solid" &&
      scene.objects.some((other) =>
        other !== object && other.form !== "zone" && footprintsMeet(object, other, TOUCHING) &&
        Math.min(topOf(object), topOf(other)) - Math.max(bottomOf(object), bottomOf(other)) > TOUCHING
      );
  return {
    ...scene,
    objects: scene.objects.map((object) => mayLean(object) ? { ...object, size: [0, 0, 0] } : object),
  };
}

/** Why an object that has to move can never come to its place in a layout. */
function whyUnplaceable(object: SceneObject, layout: Layout, scene: Scene, guard: Guard): string | undefined {
  const { supports = [], regions = [] } = layout.get(object.id) ?? {};
  const hosts = regions.flatMap(({ host }) => host === undefined ? [] : objectOf(scene, host));
  const bearers = [...hosts, ...supports.map((id) => objectOf(scene, id))];
  const isStacked = supports.some((id) => objectOf(scene, id).form === "solid");
  const refusal = [
    mayBeSheet(object) ? undefined : guard.forbidsMoving(scene, object),
    ...bearers.map((bearer) => guard.forbidsLoading(scene, bearer)),
    ...regions.map((region) => region.bounds && guard.forbidsPlacing(scene, object, region.bounds(scene))),
    isStacked ? guard.forbidsHeight(levelOf(object, layout, scene) + object.size[2]) : undefined,
  ].find(Boolean);
  return refusal && describeRefusal(refusal);
}

/** A relation such as "left of" can also be met by moving the other object, so it proves nothing about either. */
function withoutRelations(layout: Layout): Layout {
  return new Map([...layout].flatMap(([id, { supports, regions: all }]) => {
    const regions = all.filter(({ host, anchors }) => host !== undefined || anchors.length === 0);
    return supports.length + regions.length > 0 ? [[id, { supports, regions }]] : [];
  }));
}

/** The height of an object's bottom in a layout, if its tower stands on the table. */
function levelOf(object: SceneObject, layout: Layout, scene: Scene): number {
  const id = layout.get(object.id)?.supports[0];
  if (id === undefined) return 0;
  const support = objectOf(scene, id), isInside = support.form === "container" && mayEnter(object, support);
  return levelOf(support, layout, scene) + (isInside ? WALL : support.size[2]);
}
