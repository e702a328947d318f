import { z } from "zod";
import { parse, readYaml } from "../../intents/input/parse.ts";
import type { TextStore } from "../options.ts";

/** Where a person has said that some things belong, in their words: "cans", and "the bin". */
export interface Preference {
  /** What belongs there. */
  readonly things: string;
  /** A container or a piece of furniture. */
  readonly place: string;
  /** Those of the things that do not. */
  readonly except?: string | undefined;
}

const fileSchema = z.object({
  version: z.literal(1),
  preferences: z.array(z.object({ things: z.string(), place: z.string(), except: z.string().optional() })),
});

const keyOf = (things: string): string => things.trim().toLowerCase().replace(/^((all|the) )+/, "");

/** The latest word on some things replaces the earlier. Without a store they last as long as this does. */
export class Preferences {
  #all: readonly Preference[] = [];

  constructor(private readonly store?: TextStore | undefined) {}

  async list(): Promise<readonly Preference[]> {
    if (!this.store) return this.#all;
    const text = await this.store.read();
    return text === undefined ? [] : parse(fileSchema, readYaml(text, this.store.place)).preferences;
  }

  async add(added: readonly Preference[]): Promise<void> {
    if (added.length > 0) await this.#replace(added.map(({ things }) => things), added);
  }

  /** Gives how many there were. */
  forget(things: readonly string[]): Promise<number> {
    return this.#replace(things, []);
  }

  async #replace(things: readonly string[], added: readonly Preference[]): Promise<number> {
    const before = await this.list(), kept = before.filter((it) => !things.map(keyOf).includes(keyOf(it.things)));
    this.#all = [...kept, ...added];
    await this.store?.write(JSON.stringify({ version: 1, preferences: this.#all }));
    return before.length - kept.length;
  }
}
