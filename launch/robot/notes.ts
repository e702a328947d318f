import { createHash } from "node:crypto";
import type { Profile } from "../../bridge/profile.ts";
import { NoteFile } from "./note_file.ts";

/** A robot's notes under `AFFORD_HOME`. Only its driver may write them, since a watcher sees less than it knows. */
export async function notesOf(
  { name, url, identity }: Profile,
  access: { writable: boolean },
): Promise<{ handNote?: NoteFile; tableNote?: NoteFile }> {
  // A simulator that ends with this process leaves nothing to take note of.
  if (identity !== undefined) return {};
  const robot = createHash("sha256").update(`${name}\n${url}`).digest("hex").slice(0, 16);
  const noteIn = (folder: string) => NoteFile.open(`${folder}/${robot}.json`, access);
  return { handNote: await noteIn("holding"), tableNote: await noteIn("tables") };
}
