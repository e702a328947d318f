/** What people have said of objects, kept with what each object looked like. */
import { z } from "zod";
import { describes, wordsOf } from "../../intents/catalogue.ts";
import { Fault } from "../../intents/errors.ts";
import { triple, word } from "../../intents/input/fields.ts";
import type { SceneObject } from "../../intents/scene.ts";
import type { TextStore } from "../options.ts";
import { appearanceOf } from "./appearance.ts";

/** Past this many notes, the oldest of those that only say what an object is not are dropped. */
const MOST_NOTES = 1000;

export const noteSchema = z.object({
  key: z.string(),
  size: triple.readonly(),
  form: z.enum(["solid", "container", "zone"]),
  colour: triple.readonly().optional(),
  /** Where it was last seen. */
  position: triple.readonly(),
  label: word.optional(),
  fixed: z.boolean().optional(),
  /** The names in rules that a person said it has, and those that it has not. */
  is: z.array(word),
  isNot: z.array(word),
  /** It was missing when its name was given to another object, so it is no longer expected on the table. */
  away: z.boolean().optional(),
});

export type Note = z.infer<typeof noteSchema>;

const fileSchema = z.object({ version: z.literal(1), notes: z.array(noteSchema) });

export const nameSchema = word.trim().refine((name) => wordsOf(name).length > 0, "needs a letter or a digit");

export const renamingSchema = z.strictObject({
  label: nameSchema.optional(),
  fixed: z.boolean().optional(),
}).refine(({ label, fixed }) => label !== undefined || fixed !== undefined, "give a label, or fixed, or both");

/** A note on an object as it looks now, with what was said of it before. */
export function noteOn(object: SceneObject, earlier: Note | undefined): Note {
  const said = earlier ?? { key: crypto.randomUUID(), is: [], isNot: [] };
  return { ...said, ...appearanceOf(object), position: object.pose.position };
}

export const namesIn = ({ label, is }: Note): string[] => label === undefined ? is : [label, ...is];

export const hasName = (note: Note, name: string): boolean => namesIn(note).some((label) => describes(name, label));

/** What is no vase is no white vase either. */
export const denies = (note: Note | undefined, label: string): boolean =>
  note?.isNot.some((name) => describes(name, label)) ?? false;

/** The notes of one robot. They are read anew before every change, since `afford name` may run beside a task. */
export class Notebook {
  notes: readonly Note[] = [];

  /** Without a store they last as long as the notebook. */
  constructor(private readonly store?: TextStore) {}

  async read(): Promise<readonly Note[]> {
    if (!this.store) return this.notes;
    const text = await this.store.read();
    try {
      return this.notes = text === undefined ? [] : fileSchema.parse(JSON.parse(text)).notes;
    } catch (cause) {
      const cure = "Mend that file, or delete it and name the objects again.";
      throw new Fault("storage_failed", `The names in ${this.store.place} cannot be read`, { cause, cure });
    }
  }

  async edit(change: (notes: readonly Note[]) => readonly Note[]): Promise<void> {
    const all = change(await this.read()), slight = all.filter((note) => namesIn(note).length === 0 && !note.fixed);
    const dropped = slight.slice(0, Math.max(0, all.length - MOST_NOTES));
    const notes = all.filter((note) => !dropped.includes(note));
    await this.store?.write(JSON.stringify({ version: 1, notes }));
    this.notes = notes;
  }
}
