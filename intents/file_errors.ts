import { messageOf } from "./errors.ts";

/** By the error's code, or else its name. Deno's own words for the last would tell the user to allow everything. */
const CAUSES = new Map([
  ["ENOENT", "there is no such file or folder"],
  ["EISDIR", "it is a folder. Name a file in it"],
  ["EEXIST", "it exists already. Move it away, or give another name"],
  ["NotCapable", "afford may not open it. Name an ordinary file"],
]);

/** Why a user's file could not be read or written, without a full stop. */
export function whyFileFailed(error: unknown): string {
  if (!(error instanceof Error)) return messageOf(error);
  return CAUSES.get("code" in error ? String(error.code) : error.name) ?? error.message;
}
