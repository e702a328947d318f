import { z } from "zod";
import type { Point } from "../../geometry.ts";
import { defineCondition, pointSchema } from "../selectors/clause.ts";
import { shapeGoal, shapeSchema, slotsOf, spacingOf } from "./shape.ts";
import { slotsSchema } from "./slots.ts";

const cellsSchema: z.ZodType<readonly z.infer<typeof pointSchema>[]> = z
  .array(pointSchema, '"figure" needs "points": one [x, y] on a grid for each object')
  .refine((cells) => new Set(cells.map(String)).size === cells.length, "give each object a point of its own");

export const figureCondition = defineCondition({
  description: "The objects stand at points on a grid, as in a letter. It needs the key points.",
  value: slotsSchema,
  modifiers: shapeSchema.extend({ points: cellsSchema.describe("One [x, y] for each object, in units of spacing.") }),
  ground(clause) {
    const slots = slotsOf(clause, 2), spacing = spacingOf(clause, slots), cells = clause.modifiers.points;
    if (cells.length !== slots.length) {
      throw clause.entry.error(["points"], `give one point for each of the ${slots.length} objects`);
    }
    const mean = (axis: 0 | 1) => cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length;
    const points = cells.map(([x, y]): Point => [(x - mean(0)) * spacing, (y - mean(1)) * spacing]);
    return shapeGoal(clause, { name: "figure", points, turns: [0] }, slots);
  },
});
