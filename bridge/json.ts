import type { z } from "zod";

/** The value in a JSON text, or `undefined` if the text is no JSON or does not fit the schema. */
export function fromJson<T>(schema: z.ZodType<T>, text: string | undefined): T | undefined {
  try {
    return schema.parse(JSON.parse(text ?? ""));
  } catch {
    return undefined;
  }
}
