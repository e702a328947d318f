import { nameAll, nameOf } from "../../option.ts";
import type { Id, Scene } from "../../scene.ts";
import type { LayoutBuilder } from "../layout/builder.ts";
import { selectorSchema } from "../selectors/description.ts";

/** Places in a sequence, each with the objects that may fill it. No object fills two. */
export type Slots = readonly (readonly Id[])[];

/** What `Clause.slots` reads. */
export const slotsSchema = selectorSchema
  .refine((value) => !Array.isArray(value) || value.length > 0, "expected at least one object");

export const objectsIn = (slots: Slots): Id[] => [...new Set(slots.flat())];

/** The slots with one object taken out, and with it the slot that it alone could have filled. */
export function without(id: Id | undefined, slots: Slots): Slots {
  return [...Map.groupBy(slots, (ids) => ids)].flatMap(([ids, run]) => {
    const others = ids.filter((other) => other !== id);
    return run.slice(0, others.length).map(() => others);
  });
}

export type Preference = (id: Id) => boolean;

/** Chooses an object for each slot in turn. `preferences` are told those chosen so far, and the slot's other candidates. */
export function fill(
  slots: Slots,
  builder: LayoutBuilder,
  preferences: (chosen: readonly Id[], candidates: readonly Id[]) => Preference[],
): Id[] | undefined {
  const chosen: Id[] = [], spokenFor = slots.filter((ids) => ids.length === 1).flat();
  for (const ids of slots) {
    const candidates = ids.filter((id) => !chosen.includes(id) && (ids.length === 1 || !spokenFor.includes(id)));
    const id = builder.choose(candidates, ...preferences(chosen, candidates));
    if (id === undefined) {
      return void builder.refuse(`${nameAll(builder.scene, ids)} cannot be in so many places at once`);
    }
    chosen.push(id);
  }
  return chosen;
}

/** Such as "the plate, then the cup and the can in any order". */
export function describeSlots(scene: Scene, slots: Slots): string {
  const runs: { ids: readonly Id[]; count: number }[] = [];
  for (const ids of slots) {
    if (runs.at(-1)?.ids === ids) runs.at(-1)!.count++;
    else runs.push({ ids, count: 1 });
  }
  return runs.map(({ ids, count }) => {
    if (ids.length === 1) return nameOf(scene, ids[0]!);
    return count === ids.length ? `${nameAll(scene, ids)} in any order` : `any ${count} of ${nameAll(scene, ids)}`;
  }).join(", then ");
}
