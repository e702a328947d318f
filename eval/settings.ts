import { z } from "zod";

/** A setting that lists the values to sweep. */
export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.array(item).min(1).max(100)
    .refine((items) => new Set(items).size === items.length, "must not repeat an entry");
}
