import { z } from "zod";
import { defineCondition } from "../selectors/clause.ts";
import { line, shapeGoal, shapeSchema, slotsOf, spacingOf } from "./shape.ts";
import { slotsSchema } from "./slots.ts";

const directionSchema = z.enum(["left to right", "right to left", "top to bottom", "bottom to top", "diagonal"]);

/** Each direction's turn of a row whose first object is at its own -x end. */
const TURNS: Record<z.infer<typeof directionSchema>, number[]> = {
  "left to right": [-Math.PI / 2],
  "right to left": [Math.PI / 2],
  "top to bottom": [Math.PI],
  "bottom to top": [0],
  "diagonal": [-Math.PI * 3 / 4, Math.PI * 3 / 4],
};

export const rowCondition = defineCondition({
  description: "The objects form a line, in the order given.",
  value: slotsSchema,
  modifiers: shapeSchema.extend({
    direction: directionSchema.optional().describe(
      "From the first object to the last. Left is +y, and the top is +x, far from the robot. A diagonal starts at " +
        "the top. By default left to right, or top to bottom at a side edge.",
    ),
  }),
  ground(clause) {
    const slots = slotsOf(clause, 2);
    const isAtSide = clause.sites().every((place) => /^(left|right) edge$/.test(place?.region.key ?? ""));
    const direction = clause.modifiers.direction ?? (isAtSide ? "top to bottom" : "left to right");
    const points = line(slots.length, spacingOf(clause, slots));
    return shapeGoal(clause, { name: `row (${direction})`, points, turns: TURNS[direction] }, slots);
  },
});
