import { nameOf } from "../../option.ts";
import { type Id, loadOf, mayEnter, objectOf, type Scene, type SceneObject, WALL } from "../../scene.ts";
import { anyOf, type Condition, goalOf } from "../goal.ts";
import type { LayoutBuilder } from "../layout/builder.ts";
import { restsCentredOn } from "../layout/layout.ts";
import { defineCondition, hostPlace, type Place } from "../selectors/clause.ts";
import { shapeSchema } from "./shape.ts";
import { describeSlots, fill, objectsIn, type Preference, type Slots, slotsSchema } from "./slots.ts";

/** A tower, bottom first, each object centred directly on the one before. Without a place it may stand anywhere. */
export function stack(slots: Slots, place?: Place): Condition {
  /** How many of the slots the tower that stands on an object fills already. */
  function heightFrom(scene: Scene, object: SceneObject, level = 0): number {
    const rider = slots[level + 1] &&
      loadOf(scene, object.id).find((load) => slots[level + 1]!.includes(load.id) && restsCentredOn(load, [object]));
    return rider ? heightFrom(scene, rider, level + 1) : level + 1;
  }

  function preferences(builder: LayoutBuilder, chosen: readonly Id[], candidates: readonly Id[]): Preference[] {
    if (candidates.length < 2) return [];
    const { scene } = builder, under = chosen.at(-1);
    const bearsNext = (id: Id) =>
      slots[chosen.length + 1]?.some((next) => next !== id && !chosen.includes(next) && builder.suits(next, id)) ??
        true;
    if (under !== undefined) {
      return [(id) => builder.suits(id, under), bearsNext, (id) => objectOf(scene, id).supports.includes(under)];
    }
    const heightOf = (id: Id) => heightFrom(scene, objectOf(scene, id));
    const highest = Math.max(...candidates.map(heightOf));
    const isAtPlace = (id: Id) => place?.region.accepts(scene, objectOf(scene, id), 0) ?? true;
    return [bearsNext, (id) => heightOf(id) === highest, isAtPlace];
  }

  return {
    objects: [...objectsIn(slots), ...place?.region.anchors ?? []],
    holds: (scene) =>
      slots[0]!.map((id) => objectOf(scene, id)).some((bottom) =>
        heightFrom(scene, bottom) === slots.length && (place?.region.accepts(scene, bottom, 0) ?? true)
      ),
    layOut(builder) {
      const tower = fill(slots, builder, (chosen, candidates) => preferences(builder, chosen, candidates));
      tower?.forEach((id, level) =>
        level > 0 ? builder.restOn(id, [tower[level - 1]!]) : place && builder.confine(id, place.region)
      );
    },
    leastHeight(scene) {
      // What comes after a container may stand on its floor.
      const heightOf = (id: Id) => objectOf(scene, id).form === "container" ? WALL : objectOf(scene, id).size[2];
      const lowest = [...Map.groupBy(slots, (ids) => ids)].flatMap(([ids, run]) =>
        ids.map(heightOf).sort((a, b) => a - b).slice(0, run.length)
      );
      const isStack = slots.length > 1 && slots[0]!.every((id) => objectOf(scene, id).form === "solid");
      return isStack ? lowest.reduce((sum, height) => sum + height) : 0;
    },
    describe(scene) {
      const where = place ? ` ${place.words(scene)}` : "";
      if (slots.length === 2 && slots.every(({ length }) => length === 1)) {
        return `${nameOf(scene, slots[1]![0]!)} on ${nameOf(scene, slots[0]![0]!)}${where}`;
      }
      return `a tower${where} of, from the bottom, ${describeSlots(scene, slots)}`;
    },
  };
}

export const stackCondition = defineCondition({
  description: "The objects form a tower, bottom first. An item that selects several gives them in any order. " +
    "A zone or a container may come first.",
  value: slotsSchema,
  modifiers: shapeSchema.pick({ at: true }),
  ground(clause) {
    const slots = clause.slots(), [first = [], ...rest] = slots;
    // A tower that begins with a zone or a container stands in it.
    const takes = (host: SceneObject) =>
      host.form === "zone" ||
      (host.form === "container" && rest[0]!.some((id) => mayEnter(objectOf(clause.scene, id), host)));
    const inHost = rest.length > 0 && first.every((id) => takes(objectOf(clause.scene, id)));
    if (inHost) return anyOf(first.map((host) => goalOf(stack(rest, hostPlace(host, "in")))));
    return anyOf(clause.sites().map((place) => goalOf(stack(slots, place))));
  },
});
