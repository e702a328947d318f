import { dirname } from "node:path";
import type { StopStore } from "../../bridge/brake.ts";
import { Fault, messageOf } from "../../intents/errors.ts";
import { homePath } from "../home.ts";

/** A stop that is set while its file exists, even empty. */
export class StopFile implements StopStore {
  constructor(private readonly path: () => string) {}

  read(): string | undefined {
    try {
      if (!Deno.lstatSync(this.path()).isFile) return `${this.path()} is not a plain file`;
      return Deno.readTextFileSync(this.path()).trim() || "no reason was stored";
    } catch (error) {
      return error instanceof Deno.errors.NotFound ? undefined : `it cannot be read (${messageOf(error)})`;
    }
  }

  set(reason: string): void {
    try {
      Deno.mkdirSync(dirname(this.path()), { recursive: true });
      // Not by way of a draft: on a full disk an empty file can still be made, and that is enough.
      Deno.writeTextFileSync(this.path(), `${reason.replace(/\.$/, "")} (${new Date().toISOString()})\n`);
    } catch (cause) {
      if (this.read() !== undefined) return;
      throw new Fault("storage_failed", `The stop could not be stored: ${messageOf(cause)}`, { cause });
    }
  }

  lift(): void {
    try {
      Deno.removeSync(this.path());
    } catch (cause) {
      if (cause instanceof Deno.errors.NotFound) return;
      throw new Fault("storage_failed", `The stop could not be lifted: ${messageOf(cause)}`, { cause });
    }
  }
}

/** The stop for every robot that is driven from this `AFFORD_HOME`. */
export const storedStop: StopFile = new StopFile(() => homePath("stop"));
