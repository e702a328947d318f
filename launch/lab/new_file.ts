import { InputError, messageOf } from "../../intents/errors.ts";

/** Writes a file for the user, and never over one that is there. */
export function writeNewFile(path: string, text: string): void {
  try {
    Deno.writeTextFileSync(path, text, { createNew: true });
  } catch (cause) {
    const why = cause instanceof Deno.errors.AlreadyExists
      ? "it exists. Remove it, or give another name."
      : messageOf(cause);
    throw new InputError(`${path}: cannot be written: ${why}`, { cause });
  }
}
