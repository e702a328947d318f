import type { CallToolResult, ImageContent } from "@modelcontextprotocol/server";
import { rounded } from "../../intents/units.ts";

type Json = { readonly status?: string; readonly [key: string]: unknown };

type Fields = Readonly<Record<string, unknown>>;

/** The text is for the model. It has short numbers, and not the simulator's truth, which no real arm could give. */
export function resultOf(full: Json, ...images: ImageContent[]): CallToolResult {
  const json = forAssistant(full), { truth: _, ...shown } = json;
  const text = JSON.stringify(shown, (_, value) => typeof value === "number" ? rounded(value) : value);
  return {
    structuredContent: JSON.parse(JSON.stringify(json)),
    content: [{ type: "text", text }, ...images],
    isError: json.status === "error" || json.status === "failed",
  };
}

/** Leaves out what no description explains, and what only says that all is as usual. */
function forAssistant(json: Json): Json {
  const { llmCalls: _calls, guardRefusals: _refusals, seconds: _seconds, fingertips: _tips, width: _width, ...kept } =
    json;
  const { objects, steps, reasons } = json as { objects?: Fields[]; steps?: Fields[]; reasons?: string[] };
  // A search weighs and rejects moves on its way to every plan. Beside a success, those read like failures.
  const fellShort = ["partial", "impossible", "declined", "failed"].includes(json.status ?? "");
  // A task that ended before its first look knows of no objects, though the table is not empty.
  const hasLooked = json.status === undefined || !!objects?.length;
  return {
    ...kept,
    objects: hasLooked
      ? objects?.map(({ sighting, ...object }) => sighting === "seen" ? object : { ...object, sighting })
      : undefined,
    steps: steps?.map(({ belief: _, doubted, warnings, ...step }) => ({
      ...step,
      doubted: doubted || undefined,
      warnings: (warnings as string[] | undefined)?.length ? warnings : undefined,
    })),
    reasons: fellShort && reasons?.length ? reasons : undefined,
  };
}
