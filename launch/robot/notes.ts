import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import type { Note, Notes } from "../../bridge/note.ts";
import type { Profile } from "../../bridge/profile.ts";
import { homePath, readHomeFile, writeHomeFile } from "../home.ts";

/** A robot's notes under `AFFORD_HOME`. Only its driver may write them, since a watcher sees less than it knows. */
export function notesOf({ name, url, identity }: Profile, { writable }: { writable: boolean }): Notes {
  // A simulator that ends with this process leaves nothing to take note of.
  if (identity !== undefined) return {};
  const robot = createHash("sha256").update(`${name}\n${url}`).digest("hex").slice(0, 16);
  const noteIn = (folder: string): Note => {
    const file = `${folder}/${robot}.json`;
    const write = (text: string | undefined) =>
      text === undefined ? rmSync(homePath(file), { force: true }) : writeHomeFile(file, text);
    return {
      read: () => unlessStorageFails(() => readHomeFile(file)),
      write: (text) => void (writable && unlessStorageFails(() => write(text))),
    };
  };
  return { handNote: noteIn("holding"), tableNote: noteIn("tables") };
}

/** For what is only a convenience, and no reason to end a run with an object in the air. */
export function unlessStorageFails<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
