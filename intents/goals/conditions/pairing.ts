import { z } from "zod";
import { colourOf, descriptionOf } from "../../catalogue.ts";
import { children, type Source } from "../../input/parse.ts";
import { nameAll, nameOf } from "../../option.ts";
import type { Id, SceneObject } from "../../scene.ts";
import { anyOf, type Goal, goalOf } from "../goal.ts";
import type { PlacementRegion } from "../layout/layout.ts";
import { type Clause, tupleOf } from "../selectors/clause.ts";
import { selectorSchema } from "../selectors/description.ts";
import { idsOf, type Selection } from "../selectors/selector.ts";
import { assign, type Way, wayTo } from "./assign.ts";

export const pairSchema = tupleOf("objects, targets", selectorSchema, selectorSchema);

/** The modifiers that `toAnyTarget` reads. */
export const pairingSchema = z.object({
  one_each: z.boolean().describe("No two objects share a destination."),
  mismatch: z.literal("colour").describe("Only destinations of another colour than the object's count."),
}).partial();

type Pair = z.infer<typeof pairSchema>;
export type PairingClause<Value = unknown> = Clause<Value, z.infer<typeof pairingSchema>>;

/** Sends the selected objects each along one of its ways. An object is never its own destination. */
export function send(clause: PairingClause, subjects: Selection, waysOf: (subject: SceneObject) => Way[]): Goal {
  const ways = new Map(
    subjects.objects.map((object) => [object.id, waysOf(object)] as const).filter(([, ways]) => ways.length > 0),
  );
  if (ways.size === 0) throw clause.value.error([], "no object has a destination other than itself that it may go to");
  const oneEach = clause.modifiers.one_each ?? false;
  return goalOf(...assign({ ways, count: Math.min(subjects.count, ways.size), oneEach }));
}

/** Grounds `[objects, targets]`. With `any: 1` on the targets, one of them is chosen for all the objects. */
export function withTargets(
  clause: Clause<Pair>,
  read: (subjects: Selection, targets: readonly SceneObject[], source: Source) => Goal,
): Goal {
  const [first, second] = children(clause.value);
  const { objects, count } = clause.targets(second), subjects = clause.subjects(first);
  if (count === objects.length) return read(subjects, objects, second);
  if (count > 1) throw second.error(["any"], "of several targets, only one can be chosen");
  return anyOf(objects.map((target) => read(subjects, [target], second)));
}

/** A relation that holds when an object has it to any one of the targets. */
export function toAnyTarget(
  clause: PairingClause,
  subjects: Selection,
  targets: readonly SceneObject[],
  way: (subject: SceneObject, target: SceneObject) => Way,
): Goal {
  const { mismatch } = clause.modifiers;
  const pairs = (subject: SceneObject, target: SceneObject) =>
    target !== subject && !(mismatch && colourOf(descriptionOf(subject)) === colourOf(descriptionOf(target)));
  const stranded = subjects.objects.find((subject) =>
    !targets.includes(subject) && !targets.some((target) => pairs(subject, target))
  );
  if (stranded && subjects.count === subjects.objects.length) {
    throw clause.value.error([], `${nameOf(clause.scene, stranded.id)} has no destination of another colour`);
  }
  const waysOf = (subject: SceneObject) => targets.filter((it) => pairs(subject, it)).map((it) => way(subject, it));
  return send(clause, subjects, waysOf);
}

/** Grounds `[objects, targets]` as a relation that holds when an object has it to all of the targets. */
export function toEveryTarget(
  clause: Clause<Pair, object>,
  words: string,
  regionOf: (targets: readonly Id[]) => PlacementRegion,
): Goal {
  return withTargets(clause, (subjects, targets) => {
    const ids = idsOf(subjects);
    return send(clause, subjects, ({ id }) => {
      // Two objects that are each other's targets would each wait for the other, so only the later one does.
      const later = ids.slice(ids.indexOf(id));
      const others = targets.map((target) => target.id).filter((target) => !later.includes(target));
      if (others.length === 0) return [];
      return [wayTo(id, { region: regionOf(others), words: (scene) => `${words} ${nameAll(scene, others)}` })];
    });
  });
}
