import { createHash } from "node:crypto";
import { Store } from "../../agent/experience/store.ts";
import type { RobotIdentity } from "../../intents/ports.ts";
import { homePath } from "../../system/home.ts";
import { say } from "../../system/terminal.ts";

export const openStore = (signal?: AbortSignal): Store =>
  new Store(homePath("experience.sqlite"), { warn: (message) => say(message, "yellow"), ...signal && { signal } });

export const digestOf = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 8);

/** Whose experience it is. It changes with the arm, its tool and its calibration, and no simulator shares hardware's. */
export function ownerOf({ name, hardware }: RobotIdentity, build: unknown): string {
  return `${name} (${hardware ? "hardware" : "simulator"}, ${digestOf(build)})`;
}
