import { z } from "zod";
import type { Box } from "./geometry.ts";
import { positive, triple, word } from "./input/fields.ts";
import { LIMITS } from "./input/limits.ts";

const region = z.strictObject({ min: triple, max: triple })
  .refine(({ min, max }) => min.every((low, axis) => low < max[axis]!), "min must be below max on each axis");

const listOf = <T extends z.ZodType>(entry: T) =>
  z.array(entry).max(LIMITS.ruleEntries, `more than the limit of ${LIMITS.ruleEntries} entries`);

const names = listOf(z.union([word, z.int().transform(String)]));

/** Hard limits, as users write them in a profile or an intents file. */
export const rulesSchema = z.strictObject({
  workspace: region.optional().describe("The gripper and what it holds stay within this box."),
  keep_out: listOf(region).optional().describe("No part of the arm, and nothing that it holds, enters these boxes."),
  max_speed: positive.optional().describe("Of the tool, in m/s."),
  max_grip_force: positive.optional().describe("In newtons."),
  max_stack_height: positive.optional().describe("Of anything put on another object, in m above the table."),
  max_drop: z.number().min(0.005).optional().describe("How far an object may fall into a container, in m."),
  never_move: names.optional().describe("Ids, labels or kinds of objects that are never picked or pushed."),
  never_load: names.optional().describe("Ids, labels or kinds of objects that carry nothing."),
  may_be_absent: names.optional().describe(
    "Objects that need not be on the table: names in never_move and never_load, and tags that the profile lists.",
  ),
});

/** @internal */
type ParsedRules = z.infer<typeof rulesSchema>;

/** Hard limits, which the guard enforces and nothing overrides. They have the keys of `rules` in an intents file. */
export type Rules = ParsedRules;

/** A box along the axes of the base frame, in metres. */
export type Region = z.infer<typeof region>;

export function boxOf({ min, max }: Region): Box {
  const position = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2] as const;
  return { pose: { position, yaw: 0 }, size: [max[0] - min[0], max[1] - min[1], max[2] - min[2]] };
}
