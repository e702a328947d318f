import { colourWordOf, wordsOf } from "../../intents/catalogue.ts";
import { isNamed } from "../../intents/guard.ts";
import { type Id, isNameless, type Scene, type SceneObject } from "../../intents/scene.ts";
import { type Appearance, appearanceOf, looksSimilar } from "./appearance.ts";
import { denies, hasName, namesIn, type Note } from "./notes.ts";
import { isInPlace, recognise } from "./recognition.ts";

/** What is known of one object for as long as perception follows it. Notes are referred to by their keys. */
interface Identity {
  note?: string;
  /** A person pointed it out, or it was found in its note's place. Otherwise it may be a look-alike. */
  isSure?: boolean;
  /** The notes that it may be the object of. */
  readonly mayBe: Set<string>;
  /** The notes whose objects were in view beside it, with how it looked then. */
  readonly seenBeside: Map<string, Appearance>;
  /** What the vision model called it. It is null after an unusable reply. */
  guess?: string | null;
}

/** The colours that perception tells apart. A gold thing is called yellow, so a rule for "gold" would miss it. */
export const MEASURED_COLOURS = wordsOf(
  "red orange yellow green cyan blue purple magenta pink brown white gray grey black",
);

export const isInView = ({ sighting, untracked }: SceneObject): boolean => sighting === "seen" && !untracked;

/** Ties notes and a model's guesses to the objects of one connection, and works out what each may be called. */
export class Identities {
  readonly #known = new Map<Id, Identity>();
  #notes = new Map<string, Note>();

  of({ id }: SceneObject): Identity {
    return this.#known.getOrInsertComputed(id, () => ({ mayBe: new Set(), seenBeside: new Map() }));
  }

  noteOf(object: SceneObject): Note | undefined {
    return this.#notes.get(this.of(object).note ?? "");
  }

  /** Takes in a look at the table, as perception labels it. */
  update({ objects }: Scene, notes: readonly Note[]): void {
    this.#notes = new Map(notes.map((note) => [note.key, note]));
    for (const id of this.#known.keys()) if (objects.every((it) => it.id !== id)) this.#known.delete(id);
    const inView = objects.filter(isInView), newcomers = inView.filter(({ id }) => !this.#known.has(id));

    const taken = new Set(objects.map((object) => this.noteOf(object)));
    const found = recognise(notes.filter((note) => !taken.has(note)), inView.filter((it) => !this.noteOf(it)));
    for (const [object, note] of found) {
      Object.assign(this.of(object), { note: note.key, isSure: isInPlace(note, object) });
    }

    const shown = new Map(inView.map((object) => [this.#matchingNote(object), object]));
    for (const note of notes.filter((note) => namesIn(note).length > 0)) {
      const bearer = shown.get(note), isSure = bearer && this.of(bearer).isSure;
      for (const object of inView.filter((it) => it !== bearer)) {
        const { mayBe, seenBeside } = this.of(object);
        // A look-alike may have taken the note, while the real object stands in the note's place and was measured badly.
        const standsIn = bearer && !isSure && found.has(bearer) && newcomers.includes(object) &&
          isInPlace(note, object);
        if (standsIn || looksSimilar(note, object)) mayBe.add(note.key);
        if (bearer) seenBeside.set(note.key, appearanceOf(object));
      }
    }
  }

  /** Whether it would take a person to tell that an object is not the one that a rule names. */
  isInDoubt(scene: Scene, object: SceneObject, name: string): boolean {
    if (object.untracked || isMeasured(name, scene)) return false;
    const own = this.noteOf(object), vouched = this.#matchingNote(object);
    if ((own && hasName(own, name)) || vouched?.label !== undefined || denies(vouched, name)) return false;
    const expected = [...this.#notes.values()].filter((note) => hasName(note, name) && !note.away);
    if (expected.length === 0) return !scene.objects.some((it) => isFixture(it) && isNamed(it, name));
    return !expected.every(({ key }) => {
      const then = this.of(object).seenBeside.get(key);
      return then && looksSimilar(then, object);
    });
  }

  /** The names of the objects that one is too like to be told from. */
  lookAlikesOf(object: SceneObject): string[] {
    const { mayBe, isSure, note: own } = this.of(object), vouched = isSure ? this.#matchingNote(object) : undefined;
    if (vouched?.label !== undefined) return [];
    const names = [...mayBe].flatMap((key) => key !== own && this.#notes.get(key) || []).flatMap(namesIn);
    return [...new Set(names)].filter((label) => !denies(vouched, label));
  }

  /** Whether an object is surely its note's. Only then may its place be noted, and tell it from look-alikes later. */
  isBeyondDoubt(object: SceneObject): boolean {
    const { isSure, note = "" } = this.of(object);
    return isSure || (this.lookAlikesOf(object).length === 0 && !this.#known.values().some((it) => it.mayBe.has(note)));
  }

  /** A scene under the best names that are known. Each rule's name is among the other labels of all that may bear it. */
  named(scene: Scene, ruleNames: readonly string[]): Scene {
    const objects = scene.objects.map((object) => {
      if (object.untracked) return object;
      const note = this.noteOf(object), given = note ? namesIn(note) : [], words = this.#wordsFor(object, note);
      const inDoubt = ruleNames.filter((name) => this.isInDoubt(scene, object, name));
      const all = [object.label, ...object.otherLabels ?? [], ...given, ...this.lookAlikesOf(object), ...inDoubt];
      const otherLabels = [...new Set(all)].filter((other) => other !== words.label);
      return { ...object, ...words, ...otherLabels.length > 0 && { otherLabels }, ...note?.fixed && { fixed: true } };
    });
    return { ...scene, objects };
  }

  /** A person's name takes the place of the shape's. A model's may be wrong, so the shape's stays beside it. */
  #wordsFor(object: SceneObject, note: Note | undefined): Pick<SceneObject, "label" | "measured"> {
    const [given] = note ? namesIn(note) : [], { guess } = this.of(object), colour = colourWordOf(object.label);
    if (given !== undefined) return { label: given, ...colour && !colourWordOf(given) && { measured: colour } };
    const label = [...new Set([colour, guess])].filter(Boolean).join(" ");
    if (!guess || denies(note, label)) return { label: object.label };
    return { label, measured: object.label };
  }

  /** An object's note, unless it has stopped looking like it, as when perception has mixed two objects up. */
  #matchingNote(object: SceneObject): Note | undefined {
    const note = this.noteOf(object);
    return note && looksSimilar(note, object) ? note : undefined;
  }
}

const isFixture = (object: SceneObject): boolean => object.untracked === true && !isNameless(object);

/** Whether a name says only what the camera measures: colours, and shapes that are on the table. */
function isMeasured(name: string, { objects }: Scene): boolean {
  const shapes = objects.filter(({ untracked }) => !untracked).flatMap(({ label }) => wordsOf(label));
  return wordsOf(name).every((word) => MEASURED_COLOURS.includes(word) || shapes.includes(word));
}
