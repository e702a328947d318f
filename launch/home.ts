import { dirname, resolve } from "node:path";
import envPaths from "env-paths";
import { Fault, InputError, messageOf } from "../intents/errors.ts";

export const DEFAULT_MODEL = "qwen3:4b-instruct";

const MODEL_FILE = "default_model";
const CURE = "Set AFFORD_HOME to a folder that can be read and written.";

/** A path in the folder for stored data: `AFFORD_HOME`, or else the platform's data folder. Nothing is created. */
export function homePath(...parts: string[]): string {
  return resolve(Deno.env.get("AFFORD_HOME") || envPaths("afford", { suffix: "" }).data, ...parts);
}

/** Like `homePath`, for a folder, which is created if need be. */
export function homeFolder(...parts: string[]): string {
  const folder = homePath(...parts);
  try {
    Deno.mkdirSync(folder, { recursive: true });
    return folder;
  } catch (cause) {
    throw new InputError(`Could not create ${folder}: ${messageOf(cause)}. ${CURE}`, { cause });
  }
}

/** Writes a file in the folder for stored data, so that a reader sees the old text or the new and never a part. */
export function writeHomeFile(name: string, text: string): void {
  const path = homePath(name);
  const draft = `${path}.${Deno.pid}.part`;
  try {
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(draft, text);
    Deno.renameSync(draft, path);
  } catch (cause) {
    throw new Fault("storage_failed", `Could not write ${path}: ${messageOf(cause)}`, { cause });
  }
}

/** The text of a file in the folder for stored data, if there is such a file. */
export function readHomeFile(name: string): string | undefined {
  try {
    return Deno.readTextFileSync(homePath(name));
  } catch (cause) {
    if (cause instanceof Deno.errors.NotFound) return undefined;
    throw new InputError(`Could not read ${homePath(name)}: ${messageOf(cause)}. ${CURE}`, { cause });
  }
}

/** The model that the `ollama` command last set up. */
export const defaultModel = (): string => readHomeFile(MODEL_FILE)?.trim() || DEFAULT_MODEL;

export const setDefaultModel = (model: string): void => writeHomeFile(MODEL_FILE, `${model}\n`);
