import { z } from "zod";
import type { Point } from "../../geometry.ts";
import { type ConditionReader, pointSchema } from "../selectors/clause.ts";
import { shapeGoal, slotsOf, spacingOf } from "./shape.ts";

export const figureReader: ConditionReader = {
  modifiers: ["at", "points", "spacing"],
  read(clause) {
    const slots = slotsOf(clause, 2), spacing = spacingOf(clause, slots);
    const schema = z.array(pointSchema)
      .length(slots.length, `give one point for each of the ${slots.length} objects`)
      .refine((cells) => new Set(cells.map(String)).size === cells.length, "give each object a point of its own");
    const cells = clause.modifier("points", schema);
    if (!cells) throw clause.entry.error([], '"figure" needs "points": one [x, y] on a grid for each object');
    const mean = (axis: 0 | 1) => cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length;
    const points = cells.map(([x, y]): Point => [(x - mean(0)) * spacing, (y - mean(1)) * spacing]);
    return shapeGoal(clause, { name: "figure", points, turns: [0] }, slots);
  },
};
