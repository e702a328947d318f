import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { z } from "zod";
import { Fault, InputError, messageOf } from "../../intents/errors.ts";
import { onFile } from "../../system/file_errors.ts";
import { toJson } from "../../system/terminal.ts";

const NEWLINE = 10;

/** The values in a JSON Lines file, or none if there is no file. A last line that a kill cut short is left out. */
export function readLines<T>(path: string, schema: z.ZodType<T>): T[] {
  if (!existsSync(path)) return [];
  const lines = new TextDecoder().decode(readBytes(path)).split("\n");
  return lines.flatMap((line, index) => {
    try {
      return line.trim() ? [schema.parse(JSON.parse(line))] : [];
    } catch (cause) {
      if (index === lines.length - 1 && line.startsWith("{") && cause instanceof SyntaxError) return [];
      const why = cause instanceof z.ZodError ? z.prettifyError(cause).replaceAll(/\s+/g, " ") : messageOf(cause);
      throw new InputError(`${path}:${index + 1}: cannot be read (${why}). Mend or delete that line.`, { cause });
    }
  });
}

/** Makes a file ready for {@linkcode appendLine}: it exists, holds only such values, and ends where a line does. */
export function prepareLines(path: string, schema: z.ZodType): void {
  readLines(path, schema);
  onFile(path, "written", () => {
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(path, "", { append: true });
  });
  const bytes = readBytes(path), end = bytes.lastIndexOf(NEWLINE) + 1;
  if (end === bytes.length) return;
  if (isJson(bytes.subarray(end))) Deno.writeTextFileSync(path, "\n", { append: true });
  else Deno.truncateSync(path, end);
}

/** One write to a file opened for appending, so that lines from several workers never mix. */
export function appendLine(path: string, value: unknown): void {
  storing(path, () => Deno.writeTextFileSync(path, `${toJson(value)}\n`, { append: true }));
}

/** Replaces a file, so that a kill leaves the old text or the new and never a part. */
export function writeWhole(path: string, text: string): void {
  storing(path, () => Deno.writeTextFileSync(`${path}.part`, text));
  storing(path, () => Deno.renameSync(`${path}.part`, path));
}

function storing(path: string, write: () => void): void {
  try {
    write();
  } catch (cause) {
    throw new Fault("storage_failed", `Could not write ${path}: ${messageOf(cause)}`, { cause });
  }
}

const readBytes = (path: string): Uint8Array => onFile(path, "read", () => Deno.readFileSync(path));

function isJson(bytes: Uint8Array): boolean {
  try {
    JSON.parse(new TextDecoder().decode(bytes));
    return true;
  } catch {
    return false;
  }
}
