import { storageFault } from "../../system/file_errors.ts";
import { homePath, inTime } from "../../system/home.ts";

export const DRIVERS_FOLDER = "driving";

export type DriverFile = readonly [path: string, text: string];

/** The entry of each driver. One that cannot be read is passed over, so that the others are still stopped. */
export async function readDriverFiles(): Promise<DriverFile[]> {
  const folder = homePath(DRIVERS_FOLDER);
  const entries = await inTime(Array.fromAsync(Deno.readDir(folder))).catch((error) => {
    if (error instanceof Deno.errors.NotFound) return [];
    throw storageFault(folder, error, "read");
  });
  const files = await Promise.allSettled(
    entries.filter(({ isFile }) => isFile).map(async ({ name }): Promise<DriverFile> => {
      const path = homePath(DRIVERS_FOLDER, name);
      return [path, await inTime(Deno.readTextFile(path))];
    }),
  );
  return files.flatMap((file) => file.status === "fulfilled" ? [file.value] : []);
}
