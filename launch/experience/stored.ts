import { createHash } from "node:crypto";
import { Store } from "../../agent/experience/store.ts";
import type { Memory } from "../../agent/options.ts";
import type { Robot } from "../../intents/ports.ts";
import { refuseStorage } from "../../system/file_errors.ts";
import { homePath, preferenceStore } from "../../system/home.ts";
import { say } from "../../system/terminal.ts";
import { namesOf } from "../robot/names.ts";

export const openStore = (signal?: AbortSignal): Store =>
  new Store(homePath("experience.sqlite"), { warn: (message) => say(message, "yellow"), ...signal && { signal } });

const digestOf = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 8);

/**
 * A robot's part of the store. It changes with the arm, its tool and its calibration, and no simulator shares
 * hardware's. Unless it is only read, a store that cannot be written is refused.
 */
export async function memoryOf(
  store: Store,
  { identity, build = null }: Robot,
  { signal, readOnly }: { readonly signal?: AbortSignal | undefined; readonly readOnly?: boolean },
): Promise<Memory> {
  const owner = `${identity.name} (${identity.hardware ? "hardware" : "simulator"}, ${digestOf(build)})`;
  let task = "";
  const experience = await store.experienceOf(owner, () => task, signal).catch(refuseStorage);
  if (!readOnly) await store.requireWritable().catch(refuseStorage);
  const kept = { experience, replies: store.replies, names: namesOf(identity), preferences: preferenceStore() };
  return { ...kept, beginTask: (words, seed) => task = digestOf([words, seed]) };
}
