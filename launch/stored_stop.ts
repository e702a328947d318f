import { dirname } from "node:path";
import type { StopStore } from "../bridge/brake.ts";
import { Fault, messageOf } from "../intents/errors.ts";
import { homePath } from "./home.ts";

const path = (): string => homePath("stop");

/** The stop for every robot that is driven from this `AFFORD_HOME`. It is set while its file exists, even empty. */
export const storedStop: StopStore = {
  read() {
    try {
      if (!Deno.lstatSync(path()).isFile) return `${path()} is not a plain file`;
      return Deno.readTextFileSync(path()).trim() || "no reason was stored";
    } catch (error) {
      return error instanceof Deno.errors.NotFound ? undefined : `it cannot be read (${messageOf(error)})`;
    }
  },

  set(reason) {
    try {
      Deno.mkdirSync(dirname(path()), { recursive: true });
      // Not by way of a draft: on a full disk an empty file can still be made, and that is enough.
      Deno.writeTextFileSync(path(), `${reason.replace(/\.$/, "")} (${new Date().toISOString()})\n`);
    } catch (cause) {
      if (storedStop.read() !== undefined) return;
      throw new Fault("storage_failed", `The stop could not be stored: ${messageOf(cause)}`, { cause });
    }
  },
};

export function liftStoredStop(): void {
  try {
    Deno.removeSync(path());
  } catch (cause) {
    if (cause instanceof Deno.errors.NotFound) return;
    throw new Fault("storage_failed", `The stop could not be lifted: ${messageOf(cause)}`, { cause });
  }
}
