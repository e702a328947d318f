import { createHash } from "node:crypto";
import { Store } from "../agent/store.ts";
import { InputError, messageOf } from "../intents/errors.ts";
import type { RobotIdentity } from "../intents/ports.ts";
import { homePath } from "./home.ts";

export function openStore(): Store {
  try {
    Deno.mkdirSync(homePath(), { recursive: true });
  } catch (cause) {
    throw new InputError(
      `${homePath()} cannot be created: ${messageOf(cause)}. Set AFFORD_HOME to a folder that can be written.`,
      { cause },
    );
  }
  return new Store(homePath("experience.sqlite"));
}

export const digestOf = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 8);

/** Whose experience it is. It changes with the arm, its tool and its calibration, and no simulator shares hardware's. */
export function ownerOf({ name, hardware }: RobotIdentity, build: unknown): string {
  return `${name} (${hardware ? "hardware" : "simulator"}, ${digestOf(build)})`;
}
