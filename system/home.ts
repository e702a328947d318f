import { createHash } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import envPaths from "env-paths";
import { InputError } from "../intents/errors.ts";
import { within } from "./deadline.ts";
import { refuseStorage, storageFault } from "./file_errors.ts";

export const DEFAULT_MODEL = "qwen3:4b-instruct";

export const DEFAULT_VISION_MODEL = "qwen3-vl:4b-instruct";

const MODEL_FILE = "default_model", VISION_MODEL_FILE = "default_vision_model";

/** How long a small file may take before its disk is taken to hang, in seconds. */
const DISK_SECONDS = 2, SYNC_SECONDS = 20;

/** A path in the folder for stored data: `AFFORD_HOME`, or else the platform's data folder. Nothing is created. */
export function homePath(...parts: string[]): string {
  return resolve(Deno.env.get("AFFORD_HOME") || envPaths("afford", { suffix: "" }).data, ...parts);
}

/** The name of one robot's file in a folder of the stored data. */
export function robotFile({ name, url }: { name: string; url: string }, folder: string, extension = "json"): string {
  return `${folder}/${createHash("sha256").update(`${name}\n${url}`).digest("hex").slice(0, 16)}.${extension}`;
}

/** Like `homePath`, for a folder, which is created if need be. */
export function homeFolder(...parts: string[]): string {
  const folder = homePath(...parts);
  try {
    Deno.mkdirSync(folder, { recursive: true });
    return folder;
  } catch (cause) {
    throw new InputError(`Could not create a folder. ${storageFault(folder, cause).message}`, {
      code: "storage_failed",
      cause,
    });
  }
}

/** The text of a file in the folder for stored data, if there is such a file. */
export function readHomeFile(name: string): string | undefined {
  try {
    return Deno.readTextFileSync(homePath(name));
  } catch (cause) {
    if (cause instanceof Deno.errors.NotFound) return undefined;
    refuseStorage(storageFault(homePath(name), cause, "read"));
  }
}

/** Waits for a call on a small file, and throws a `TimeoutError` if the disk hangs. */
export const inTime = <T>(call: Promise<T>): Promise<T> => within(DISK_SECONDS, call);

/**
 * Writes a stored file, so that a reader sees the old text or the new and never a part. No text removes the file.
 * A `durable` one is on the disk when this returns, and outlasts a loss of power.
 */
export async function saveHomeFile(name: string, text: string | undefined, { durable = false } = {}): Promise<void> {
  const path = homePath(name), draft = `${path}.${Deno.pid}.part`;
  const save = async () => {
    if (text === undefined) return await rm(path, { force: true });
    await Deno.mkdir(dirname(path), { recursive: true });
    try {
      await writeFile(draft, text, { flush: durable });
      await Deno.rename(draft, path);
      if (durable) await syncFolder(dirname(path));
    } catch (error) {
      await Deno.remove(draft).catch(() => {});
      throw error;
    }
  };
  await within(durable ? SYNC_SECONDS : DISK_SECONDS, save()).catch((error) =>
    Promise.reject(storageFault(path, error))
  );
}

async function syncFolder(path: string): Promise<void> {
  // Windows opens no folder as a file.
  if (Deno.build.os === "windows") return;
  using folder = await Deno.open(path);
  await folder.sync();
}

/** As `readHomeFile`, without blocking, for a process that drives an arm. */
export async function loadHomeFile(name: string): Promise<string | undefined> {
  try {
    return await inTime(Deno.readTextFile(homePath(name)));
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw storageFault(homePath(name), error, "read");
  }
}

/** The model that the `ollama` command last set up. */
export const defaultModel = (): string => readHomeFile(MODEL_FILE)?.trim() || DEFAULT_MODEL;

export const setDefaultModel = (model: string): Promise<void> => saveHomeFile(MODEL_FILE, `${model}\n`);

/** The model that `ollama --vision` last set up, if any. */
export const defaultVisionModel = (): string | undefined => readHomeFile(VISION_MODEL_FILE)?.trim() || undefined;

export const setDefaultVisionModel = (model: string): Promise<void> => saveHomeFile(VISION_MODEL_FILE, `${model}\n`);

/** A file in the home folder, as one text to read and replace. */
export function homeStore(name: string) {
  return { place: homePath(name), read: () => loadHomeFile(name), write: (text: string) => saveHomeFile(name, text) };
}

/** Where people have said that things belong. It is theirs, and so holds for every robot. */
export const preferenceStore = (): ReturnType<typeof homeStore> => homeStore("preferences.json");
