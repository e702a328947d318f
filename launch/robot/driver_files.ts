import { readdirSync } from "node:fs";
import { homePath, readHomeFile } from "../home.ts";

export const DRIVERS_FOLDER = "driving";

/** The text of each driver's entry, by its name under `AFFORD_HOME`. It never throws, since a stop comes after it. */
export function readDriverFiles(): [name: string, text: string][] {
  return orNothing(() => readdirSync(homePath(DRIVERS_FOLDER))).flatMap((file) => {
    const name = `${DRIVERS_FOLDER}/${file}`;
    return orNothing((): [string, string][] => [[name, readHomeFile(name) ?? ""]]);
  });
}

function orNothing<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}
