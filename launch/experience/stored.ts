import { createHash } from "node:crypto";
import { join } from "node:path";
import { Store } from "../../agent/store.ts";
import type { RobotIdentity } from "../../intents/ports.ts";
import { homeFolder } from "../home.ts";

export const openStore = (): Store => new Store(join(homeFolder(), "experience.sqlite"));

export const digestOf = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 8);

/** Whose experience it is. It changes with the arm, its tool and its calibration, and no simulator shares hardware's. */
export function ownerOf({ name, hardware }: RobotIdentity, build: unknown): string {
  return `${name} (${hardware ? "hardware" : "simulator"}, ${digestOf(build)})`;
}
