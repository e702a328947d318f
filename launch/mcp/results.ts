import type { CallToolResult } from "@modelcontextprotocol/server";
import { InputError } from "../../intents/errors.ts";
import { rounded } from "../../intents/units.ts";
import { RequestRefused } from "../service/errors.ts";
import { contractOf, contractOfError, resultOfError } from "../task/ending.ts";

type Json = { readonly status?: string; readonly [key: string]: unknown };

/** The text is for the model. It has short numbers, and not the simulator's truth, which no real arm could give. */
export function resultOf(json: Json, jpeg?: string): CallToolResult {
  const { truth: _, ...shown } = json;
  const text = JSON.stringify(shown, (_, value) => typeof value === "number" ? rounded(value) : value);
  return {
    structuredContent: JSON.parse(JSON.stringify(json)),
    content: [{ type: "text", text }, ...jpeg ? [{ type: "image", mimeType: "image/jpeg", data: jpeg } as const] : []],
    isError: json.status === "error" || json.status === "failed",
  };
}

/** Bad input, a fault or a stop, in the shape that `--json` gives it. A bug is thrown on. */
export function jsonOfError(error: unknown): Json {
  if (error instanceof InputError) return contractOfError(error);
  if (error instanceof RequestRefused) return { status: "error", code: "busy", reason: error.message };
  return contractOf({ ...resultOfError(error), seconds: 0, planned: false });
}
