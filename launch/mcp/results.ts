import type { CallToolResult, ImageContent } from "@modelcontextprotocol/server";
import { rounded } from "../../intents/units.ts";

type Json = { readonly status?: string; readonly [key: string]: unknown };

/** The text is for the model. It has short numbers, and not the simulator's truth, which no real arm could give. */
export function resultOf(json: Json, ...images: ImageContent[]): CallToolResult {
  const { truth: _, ...shown } = json;
  const text = JSON.stringify(shown, (_, value) => typeof value === "number" ? rounded(value) : value);
  return {
    structuredContent: JSON.parse(JSON.stringify(json)),
    content: [{ type: "text", text }, ...images],
    isError: json.status === "error" || json.status === "failed",
  };
}
