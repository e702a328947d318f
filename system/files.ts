import { InputError } from "../intents/errors.ts";
import { LIMITS } from "../intents/input/limits.ts";
import { readYaml, type Source } from "../intents/input/parse.ts";
import { onFile, whyFileFailed } from "./file_errors.ts";

/** The text of a user's file, without a byte-order mark. */
export async function readText(path: string, limit: number = LIMITS.fileBytes): Promise<string> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  try {
    // Deno opens nothing under /dev without all permissions, and standard input needs none.
    const file = path === "/dev/stdin" ? Deno.stdin : await Deno.open(path);
    // Counting as it comes also bounds a pipe or a device, which has no size to ask for.
    let size = 0;
    for await (const chunk of file.readable) {
      if ((size += chunk.length) > limit) {
        throw new InputError(`${path}: larger than the limit of ${limit} bytes`, { code: "unreadable_file" });
      }
      chunks.push(chunk);
    }
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(`${path}: cannot be read: ${whyFileFailed(cause)}.`, { code: "unreadable_file", cause });
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await new Blob(chunks).bytes());
  } catch (cause) {
    throw new InputError(`${path}: is not UTF-8 text. Save it as UTF-8.`, { code: "unreadable_file", cause });
  }
}

export async function readYamlFile(path: string): Promise<Source> {
  return readYaml(await readText(path), path);
}

/** Writes a file for the user, and never over one that is there. */
export function writeNewFile(path: string, text: string): void {
  onFile(path, "written", () => Deno.writeTextFileSync(path, text, { createNew: true }));
}

/** Rewrites a user's file whole or not at all. Its former text is kept beside it, and that file's name is given. */
export async function replaceFile(file: string, text: string): Promise<string> {
  const path = await Deno.realPath(file), former = `${path}.before`, draft = `${path}.${Deno.pid}.part`;
  await Deno.copyFile(path, former);
  // The copy gives the draft the file's permissions.
  await Deno.copyFile(path, draft);
  await Deno.writeTextFile(draft, text);
  await Deno.rename(draft, path);
  return former;
}
