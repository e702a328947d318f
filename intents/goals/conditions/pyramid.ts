import { defineCondition } from "../selectors/clause.ts";
import { line, shapeGoal, shapeSchema, widthOf } from "./shape.ts";
import { slotsSchema } from "./slots.ts";

/** The gap between neighbours in the bottom row, in metres. */
const GAP = 0.006;

export const pyramidCondition = defineCondition({
  description:
    "3, 6 or 10 objects form a pyramid, bottom row first. [A, B, C] is also a bridge, with C across A and B.",
  value: slotsSchema,
  modifiers: shapeSchema.pick({ at: true }),
  ground(clause) {
    const slots = clause.slots(), base = (Math.sqrt(8 * slots.length + 1) - 1) / 2;
    if (!Number.isInteger(base) || base < 2) {
      throw clause.value.error([], `a pyramid takes 3, 6 or 10 objects, and there are ${slots.length}`);
    }
    const spans: number[][] = [];
    for (let width = base, first = 0; width > 1; first += width--) {
      for (let i = 1; i < width; i++) spans.push([first + i - 1, first + i]);
    }
    const points = line(base, widthOf(clause, slots.slice(0, base)) + GAP);
    return shapeGoal(clause, { name: "pyramid", points, spans, turns: [-Math.PI / 2, 0] }, slots);
  },
});
