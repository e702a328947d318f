import { pathToFileURL } from "node:url";
import { InputError, messageOf } from "../intents/errors.ts";

export const isModule = (path: string): boolean => /\.m?[jt]s$/.test(path);

/** Runs a module that the user has named. */
export async function defaultExportOf(path: string): Promise<unknown> {
  const module = await import(pathToFileURL(path).href).catch((cause) => {
    throw new InputError(`${path}: cannot be loaded: ${messageOf(cause)}`, { code: "unreadable_file", cause });
  });
  return module.default;
}
