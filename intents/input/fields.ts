/** The schemas of fields that several parts of a profile have. */
import { z } from "zod";
import { LIMITS } from "./limits.ts";

export const word = z.string().min(1).max(LIMITS.labelCharacters);
export const rosName = z.string().regex(/^(\/[A-Za-z_]\w*)+$/, "expected a full ROS name, such as /joint_states");
export const factSchema = z.string().trim().min(1).max(LIMITS.wordCharacters).normalize().toLowerCase()
  .refine(
    (fact) => /^[\p{L}\p{N}][\p{L}\p{M}\p{N} _'-]*$/u.test(fact),
    "expected a word, such as open: letters, digits, spaces, hyphens, apostrophes and underscores",
  );
export const factsSchema = z.array(factSchema).max(LIMITS.facts, `more than the limit of ${LIMITS.facts} facts`)
  .overwrite((facts) => [...new Set(facts)]);
export const positive = z.number().positive();
export const pair = z.tuple([z.number(), z.number()]);
export const triple = z.tuple([z.number(), z.number(), z.number()]);
export const size = z.tuple([positive, positive, positive]);
export const offset = z.strictObject({ xyz: triple.default([0, 0, 0]), rpy: triple.default([0, 0, 0]) });

export function uniqueBy<Key extends string>(key: Key) {
  return (items: readonly Record<Key, string>[], context: z.RefinementCtx): void => {
    const values = items.map((item) => item[key]);
    const index = values.findIndex((value, at) => values.indexOf(value) < at);
    if (index >= 0) context.addIssue({ code: "custom", path: [index, key], message: "used twice" });
  };
}
