import { nameOf } from "../option.ts";
import { type Id, objectOf, type Scene } from "../scene.ts";
import { type Condition, type GoalSequence, missingObjects } from "./goal.ts";
import { builderOf } from "./layout/builder.ts";
import { GoalProgress } from "./layout/progress.ts";

/** An object that a goal could not be met for, though it was for the others. */
export interface Left {
  /** The object. */
  readonly id: Id;
  /** Such as "the bin is full". */
  readonly reason: string;
}

/** What can still be had of a goal. */
export interface Remainder {
  readonly sequence: GoalSequence;
  readonly left: readonly Left[];
  /** All that was asked for is one tower or figure, of which no part is worth having. */
  readonly isIndivisible: boolean;
}

/**
 * A goal without what it asks of some objects that are stuck, and without what depends on that: a whole tower or
 * figure, and places that are measured from them. Only the last stage is cut, since each stage waits for those before.
 */
export function remainderOf(sequence: GoalSequence, scene: Scene, stuck: readonly Left[]): Remainder {
  const reasons = new Map(stuck.map(({ id, reason }) => [id, reason])), left = new Map<Id, string>();
  /** The objects that nothing may be built on or measured from, each with the stuck one that is the cause. */
  const causes = new Map(stuck.map(({ id }) => [id, id])), towers = new Map<Id, Id>();
  let subgoal = sequence.at(-1) ?? [], hasLostWhole = false;

  function causeOf(condition: Condition): Id | undefined {
    const { objects, leastHeight } = condition;
    if (condition.wants || !objects.some((id) => causes.has(id) || towers.has(id))) return undefined;
    if (missingObjects([condition], scene).length > 0 || condition.holds(scene)) return undefined;
    // A container can be filled wherever it stands.
    const matters = (id: Id) => objectOf(scene, id).form === "solid" || moversOf(condition, scene).includes(id);
    return objects.map((id) => causes.has(id) && matters(id) ? causes.get(id) : leastHeight && towers.get(id))
      .find((cause) => cause !== undefined);
  }

  function leave(id: Id, cause: Id): void {
    left.set(id, reasons.get(id) ?? `that part of the goal cannot be met without ${nameOf(scene, cause)}`);
    if (!causes.has(id)) causes.set(id, cause);
  }

  function cut(condition: Condition): readonly Condition[] {
    const { parts } = condition;
    if (parts) {
      const lost = [...parts.ways].filter(([, ways]) => ways.every((way) => causeOf(way) !== undefined));
      if (lost.length === 0) return [condition];
      if (parts.ways.size - lost.length < parts.count) lost.forEach(([id, [way]]) => leave(id, causeOf(way!)!));
      return parts.without(lost.map(([id]) => id));
    }
    const cause = causeOf(condition);
    if (cause === undefined) return [condition];
    const movers = moversOf(condition, scene);
    for (const id of movers) leave(id, cause);
    if (condition.leastHeight) condition.objects.forEach((id) => towers.set(id, cause));
    hasLostWhole ||= towers.size > 0 || (builderOf([condition], scene).finish()?.size ?? 0) > 1;
    return [];
  }

  for (let known = -1; known < causes.size + towers.size;) {
    known = causes.size + towers.size;
    subgoal = subgoal.flatMap(cut);
  }
  return {
    sequence: [...sequence.slice(0, -1), subgoal],
    left: [...left].map(([id, reason]) => ({ id, reason })).sort((a, b) => +reasons.has(b.id) - +reasons.has(a.id)),
    isIndivisible: hasLostWhole && subgoal.length === 0,
  };
}

/** The objects that one way of meeting a condition would bring to other places. */
function moversOf(condition: Condition, scene: Scene): Id[] {
  const layout = builderOf([condition], scene).finish();
  if (!layout) return [...condition.objects];
  return new GoalProgress(scene, layout).unsettled.map(({ id }) => id).filter((id) => layout.has(id));
}
