import { StorageFault, storageFault } from "../../../system/file_errors.ts";
import { homePath, inTime, saveHomeFile } from "../../../system/home.ts";
import { openStore } from "../../experience/stored.ts";
import { DRIVERS_FOLDER } from "../../robot/driver_files.ts";
import { type Finding, ok, warning } from "./check.ts";

/** Those that a run writes in, besides the store's. */
const FOLDERS = [".", DRIVERS_FOLDER, "holding", "tables", "recordings"];

/** Writes in each folder, reads the whole store, and tries a write to it. */
export async function checkStorage(signal: AbortSignal): Promise<Finding> {
  for (const folder of FOLDERS) await tryFolder(folder);
  await using store = openStore(signal);
  await store.checkIntegrity();
  return await store.requireWritable()
    ? ok(`${homePath()} can be written, and its store is sound.`)
    : warning(`Another program is writing to ${store.path}. New outcomes wait beside it until that program has done.`);
}

async function tryFolder(folder: string): Promise<void> {
  const path = homePath(folder), probe = `${folder}/doctor.${Deno.pid}`;
  try {
    if (folder !== ".") await inTime(Deno.lstat(path));
    // Not empty, since an empty file fits on a full disk.
    await saveHomeFile(probe, " ".repeat(8192));
    await saveHomeFile(probe, undefined);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return;
    throw error instanceof StorageFault ? new StorageFault({ ...error.problem, path }) : storageFault(path, error);
  }
}
