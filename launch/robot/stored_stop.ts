import { dirname } from "node:path";
import { storageFault } from "../../system/file_errors.ts";
import { homePath, inTime } from "../../system/home.ts";

/** A stop that is set while its file exists, even empty. */
export class StopFile {
  constructor(private readonly path: () => string) {}

  async read(): Promise<string | undefined> {
    const path = this.path();
    const read = async () =>
      (await Deno.lstat(path)).isFile
        ? (await Deno.readTextFile(path)).trim() || "no reason was stored"
        : `${path} is not a plain file`;
    try {
      return await inTime(read());
    } catch (error) {
      if (error instanceof Deno.errors.NotFound) return undefined;
      return `it cannot be read, since ${storageFault(path, error, "read").message}`;
    }
  }

  /** A stop that is set already keeps its reason. */
  async set(reason: string): Promise<void> {
    const path = this.path(), text = `${reason.replace(/\.$/, "")} (${new Date().toISOString()})\n`;
    const write = async () => {
      await Deno.mkdir(dirname(path), { recursive: true });
      // No temporary file is used: a full disk still allows an empty file, and that is enough.
      await Deno.writeTextFile(path, text, { createNew: true }).catch(async (error) => {
        await Deno.lstat(path).catch(() => Promise.reject(error));
      });
    };
    await inTime(write()).catch((error) => Promise.reject(storageFault(path, error)));
  }

  async lift(): Promise<void> {
    try {
      await inTime(Deno.remove(this.path()));
    } catch (error) {
      if (!(error instanceof Deno.errors.NotFound)) throw storageFault(this.path(), error);
    }
  }
}

/** The stop for every robot that is driven from this `AFFORD_HOME`. */
export const storedStop: StopFile = new StopFile(() => homePath("stop"));
