import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../intents/errors.ts";
import { FILES, hasResults, type Manifest, mismatch, readResults, writeWhole } from "./results.ts";

export const digestOf = (value: unknown): string => createHash("sha256").update(JSON.stringify(value)).digest("hex");

/** Where a run goes without `--out`: to the same run if that was left unfinished, and otherwise to a new folder. */
export function usualFolder(manifest: Manifest): string {
  const stem = join("results", `${manifest.suite}-${digestOf(manifest).slice(0, 6)}`);
  for (let repeat = 1;; repeat++) {
    const folder = repeat === 1 ? stem : `${stem}-${repeat}`;
    if (!hasResults(folder) || readResults(folder).missing.length > 0) return folder;
  }
}

/** Takes a folder for a run until the result is disposed of. It must be free, or hold a part of the same run. */
export function claimFolder(folder: string, manifest: Manifest): Disposable {
  using held = new DisposableStack();
  const stranger = Object.values(FILES).find((name) => existsSync(join(folder, name)));
  if (stranger && !hasResults(folder)) {
    throw new InputError(`${folder}: holds a ${stranger} that is not from a run. Choose another --out.`);
  }
  if (!held.use(openLock(folder)).tryLockSync(true)) {
    throw new InputError(`${folder}: another run is writing there. Wait for it, or choose another --out.`);
  }
  if (hasResults(folder)) {
    const { manifest: earlier, episodes } = readResults(folder);
    const difference = earlier.seeds <= manifest.seeds
      ? mismatch(earlier, manifest, "seeds")
      : mismatch(earlier, manifest);
    if (difference && episodes.length > 0) {
      throw new InputError(`${folder}: holds another run. The two differ in ${difference}. Choose another --out.`);
    }
  }
  writeWhole(join(folder, FILES.manifest), `${JSON.stringify(manifest, undefined, 2)}\n`);
  return held.move();
}

/** The system drops the lock when its holder dies, so a kill leaves nothing to clean up. */
function openLock(folder: string): Deno.FsFile {
  try {
    Deno.mkdirSync(folder, { recursive: true });
    return Deno.openSync(join(folder, ".lock"), { create: true, write: true });
  } catch (cause) {
    throw new InputError(`${folder}: cannot be written: ${messageOf(cause)}. Choose another --out.`, { cause });
  }
}
