import { z } from "zod";
import { describeValue } from "../../input/parse.ts";
import { REGION_NAMES, regionsNamed, unknownRegion } from "./regions.ts";

/** An id, a label that only one object has, a description, or a list of selectors. */
export type Selector = string | number | Description | readonly Selector[];

/** Picks objects by what they are like, such as `{ label: "block", sort: "biggest", first: 2 }`. */
export interface Description extends Readonly<z.infer<typeof descriptionSchema>> {}

/** The names among a union's branches. The first branch's error is also the one for a value of none of its types. */
export const namesOr = (expected: string): [z.ZodString, z.ZodInt] => [
  z.string({ error: ({ input }) => `expected ${expected}, found ${describeValue(input)}` }).regex(/\S/),
  z.int(),
];

export const selectorSchema: z.ZodType<Selector> = z.union([
  ...namesOr("an id, a list or a description"),
  z.array(z.lazy(() => selectorSchema)).meta({ id: "selectors" }),
  z.lazy(() => descriptionSchema),
]).meta({ id: "selector", description: "Objects: an id, a label that only one has, a list, or a description." });

/** A variable that is undefined by mistake must not widen a selection, as `except: undefined` would. */
const nested = selectorSchema.exactOptional();

const count = z.int().positive(), words = z.string().min(1);
const labelSchema: z.ZodType<string | readonly string[]> = z.union([words, z.array(words).min(1)]);

export const ORDER_KEYS = ["sort", "nearest", "farthest"] as const;

export const descriptionSchema = z.strictObject({
  label: labelSchema.optional().describe("Those whose label has all these words. A list gives alternatives."),
  among: selectorSchema.optional().describe(
    "Only those of this selector. Without it or label, everything but furniture and destinations. Containers count " +
      "only among the objects that are sent somewhere.",
  ),
  except: nested.describe("Leaves these out."),
  covered: z.boolean().optional().describe("Those that carry or hold something (true), or nothing (false)."),
  on: nested.describe('Those now on one of these, or on the "table".'),
  in: nested.describe("Those now in one of these."),
  under: nested.describe("Those now under one of these."),
  near: nested.describe("Those now within 6 cm of one of these."),
  left_of: nested.describe("Those now to the left of all of these."),
  right_of: nested.describe("Those now to the right of all of these."),
  behind: nested.describe("Those now beyond all of these, as seen from the robot."),
  in_front_of: nested.describe("Those now on the robot's side of all of these."),
  region: z.string().refine((name) => regionsNamed(name).length > 0, { error: ({ input }) => unknownRegion(input) })
    .exactOptional().describe(`Those now in a region of the table: ${REGION_NAMES.join(", ")}.`),
  copies: z.union([count, z.enum(["odd", "even", "most", "fewest"])]).optional()
    .describe("Those whose label occurs that often."),
  sort: z.enum(["leftmost", "rightmost", "topmost", "bottommost", "biggest", "smallest", "highest", "lowest"])
    .optional().describe("Orders them, this one first. Topmost is toward the far side of the table."),
  nearest: nested.describe("Orders them by distance from these objects or a region, the nearest first."),
  farthest: nested.describe("Orders them by distance from these objects or a region, the farthest first."),
  first: count.optional().describe("The first so many in the order of sort, nearest or farthest."),
  nth: count.optional().describe("The one at this position, from 1, in the order of sort, nearest or farthest."),
  any: count.optional().describe(
    "Any so many of them: the planner chooses. On targets, 1 chooses one for all the objects.",
  ),
}).superRefine((description, context) => {
  const [order, second] = ORDER_KEYS.filter((key) => description[key] !== undefined);
  if (second) {
    context.addIssue({ code: "custom", path: [second], message: 'give only one of "sort", "nearest" and "farthest"' });
  }
  if (!order && (description.first ?? description.nth)) {
    context.addIssue('"first" and "nth" need "sort", "nearest" or "farthest"');
  }
}).meta({ id: "description", description: "Picks the objects that fit every key, on the scene before any move." });
