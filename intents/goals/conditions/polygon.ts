import { type Point, pointAround, radiusOf } from "../../geometry.ts";
import { childIfAny } from "../../input/parse.ts";
import { nameOf } from "../../option.ts";
import { type Id, objectOf, type Scene } from "../../scene.ts";
import { type Condition, goalOf } from "../goal.ts";
import { offsetFrom } from "../placement/points.ts";
import { defineCondition } from "../selectors/clause.ts";
import { selectorSchema } from "../selectors/description.ts";
import { GAP, shapeGoal, shapeSchema, slotsOf, spacingOf, widthOf } from "./shape.ts";
import { describeSlots, fill, objectsIn, type Slots, slotsSchema, without } from "./slots.ts";

export const polygonCondition = defineCondition({
  description: "The objects form a regular polygon, clockwise: a triangle, a square or a circle.",
  value: slotsSchema,
  modifiers: shapeSchema.extend({
    around: selectorSchema.optional().describe("One object in the middle, in place of at."),
  })
    .refine(({ around, at }) => around === undefined || at === undefined, {
      path: ["at"],
      error: 'a ring is where its middle is; use "place" on that',
    }),
  ground(clause) {
    const around = childIfAny(clause.entry, "around"), hub = around && objectOf(clause.scene, clause.one(around));
    const slots = without(hub?.id, slotsOf(clause, hub ? 2 : 3));
    const radius = (spacingOf(clause, slots) + GAP / 2) / (2 * Math.sin(Math.PI / Math.max(2, slots.length)));
    if (!hub) {
      return shapeGoal(clause, { name: "regular polygon", points: circle(slots.length, radius), turns: [0] }, slots);
    }

    const clear = (hub.round === true ? hub.size[0] / 2 : radiusOf(hub)) + widthOf(clause, slots);
    return goalOf(ring(hub.id, circle(slots.length, Math.max(radius, clear)), slots));
  },
});

/** Points around the origin, clockwise from the top. A square has its sides along the table's. */
function circle(count: number, radius: number): Point[] {
  const start = count === 4 ? -Math.PI / 4 : 0;
  return Array.from({ length: count }, (_, i) => pointAround([0, 0], radius, start - 2 * Math.PI * i / count));
}

/** Objects at offsets from one that stays in their middle. */
function ring(hub: Id, offsets: readonly Point[], slots: Slots): Condition {
  const regions = offsets.map((offset) => offsetFrom(hub, offset));
  const isAt = (scene: Scene, id: Id, slot: number) => regions[slot]!.accepts(scene, objectOf(scene, id), 0);
  return {
    objects: [hub, ...objectsIn(slots)],
    holds: (scene) => slots.every((ids, slot) => ids.some((id) => isAt(scene, id, slot))),
    layOut(builder) {
      const chosen = fill(slots, builder, ({ length }) => [(id) => isAt(builder.scene, id, length)]);
      chosen?.forEach((id, slot) => builder.confine(id, regions[slot]!));
    },
    describe: (scene) => `a ring around ${nameOf(scene, hub)} of ${describeSlots(scene, slots)}`,
  };
}
