import { ignoreFault, InputError, quoteAll } from "../../intents/errors.ts";
import { boundsOf } from "../../intents/geometry.ts";
import { parse, sourceOf } from "../../intents/input/parse.ts";
import type { Option } from "../../intents/option.ts";
import type { Photograph, Picture } from "../../intents/photograph.ts";
import type { Robot } from "../../intents/ports.ts";
import { findObject, type Id, type Scene, type SceneObject } from "../../intents/scene.ts";
import { within } from "../../system/deadline.ts";
import type { Emit } from "../events.ts";
import type { ModelClient } from "../models/client.ts";
import { askEach } from "../models/concurrency.ts";
import type { AgentOptions, NameQuestion, Renaming, TextStore } from "../options.ts";
import { looksSimilar } from "./appearance.ts";
import { Identities, isInView } from "./identities.ts";
import { hasName, namesIn, type Note, Notebook, noteOn, renamingSchema } from "./notes.ts";
import { outlineOf } from "./outline.ts";
import { Album } from "./picture.ts";
import { isInPlace } from "./recognition.ts";
import { guessName } from "./vision.ts";

export interface NamingOptions extends Pick<AgentOptions, "identify"> {
  readonly robot: Pick<Robot, "observe" | "photograph" | "rules" | "halted" | "withReports">;
  /** Of a model that sees. */
  readonly vision?: ModelClient | undefined;
  readonly store?: TextStore | undefined;
  readonly emit?: Emit;
}

/** The view of a robot that finds its objects in pictures, under the names that people and a vision model give them. */
export class Naming {
  readonly notebook: Notebook;
  readonly #album = new Album();
  #identities = new Identities();
  #connection: AbortSignal | undefined;
  /** The last look, as perception labels it. */
  #seen: Scene | undefined;
  #photograph: Photograph | undefined;

  constructor(private readonly options: NamingOptions) {
    this.notebook = new Notebook(options.store);
  }

  /** The table as it is now, or was just `seen`. The model is asked about each object that nobody has named. */
  async observe(signal: AbortSignal, seen?: Scene): Promise<Scene> {
    await this.#look(signal, seen);
    // The model takes a while, and a scene must be fresh.
    if (await this.#guessNames(signal)) await this.#look(signal);
    const picture = this.pictureOf();
    if (picture) this.options.emit?.({ type: "photographed", picture });
    return this.scene;
  }

  /** The last look, under the names that are known now. */
  get scene(): Scene {
    const named = this.#identities.named(this.#seen!, this.#ruleNames);
    return this.options.robot.withReports?.(named) ?? named;
  }

  /** The last look's, with what some options would move marked. */
  pictureOf(options?: readonly Option[]): Picture | undefined {
    return this.#photograph && this.#album.pictureOf(this.#photograph, this.scene, options);
  }

  /** The names of the objects that one of the last look cannot be told from. Rules for them hold for it too. */
  lookAlikesOf(object: SceneObject): string[] {
    return this.#identities.lookAlikesOf(object);
  }

  /** Why nothing may move until a person has said which object a rule means. */
  get objection(): string | undefined {
    const name = this.#openName;
    return name === undefined ? undefined : objectionTo(name, this.notebook.notes.some((note) => hasName(note, name)));
  }

  /** Has a person say which objects the rules mean, where that is in doubt. Says whether anything was learnt. */
  async identify(signal: AbortSignal): Promise<boolean> {
    const { identify } = this.options, name = this.#openName;
    if (name === undefined || !identify) return false;
    const choices = this.scene.objects.filter(isInView).map(({ id, label }) => ({ id, label }));
    const words = `A rule protects ${quoteAll([name])}, and the camera cannot tell which object that is.`;
    const question: NameQuestion = { name, words, choices, picture: this.pictureOf() };
    const ids = await within(Infinity, identify(question, signal), signal);
    if (!Array.isArray(ids) || !ids.every((id) => choices.some((choice) => choice.id === id))) return false;
    await this.answer(name, ids);
    return true;
  }

  /** Takes a person's word that, of the objects in view at the last look, just these bear a rule's name. */
  async answer(name: string, ids: readonly Id[]): Promise<void> {
    const without = (names: readonly string[]) => names.filter((other) => other !== name);
    await this.#note(this.#seen!.objects.filter(isInView), (note, { id }) => {
      const [is, isNot] = [without(note.is), without(note.isNot)];
      (ids.includes(id) ? is : isNot).push(name);
      return { ...note, is, isNot: isNot.toSorted() };
    });
  }

  /** An id is one of the last look, if there has been one. */
  async rename(id: Id, renaming: Renaming, signal: AbortSignal): Promise<void> {
    const { label, fixed } = parse(renamingSchema, sourceOf(renaming, "the new name"));
    const object = await this.#objectOf(id, signal);
    await this.#note([object], (note) => ({ ...note, label: label ?? note.label, fixed: fixed ?? note.fixed }));
  }

  /** Drops all that people have said of an object. */
  async forget(id: Id, signal: AbortSignal): Promise<void> {
    const { note: key } = this.#identities.of(await this.#objectOf(id, signal));
    await this.drop((note) => note.key === key);
  }

  async drop(isMeant: (note: Note) => boolean): Promise<void> {
    await this.notebook.edit((notes) => notes.filter((note) => !isMeant(note)));
    this.#identities.update(this.#seen!, this.notebook.notes);
  }

  /** The object of the last look that a note is about. */
  bearerOf({ key }: Note): SceneObject | undefined {
    return this.#seen?.objects.find((object) => this.#identities.noteOf(object)?.key === key);
  }

  get #ruleNames(): string[] {
    const { never_move = [], never_load = [] } = this.options.robot.rules ?? {};
    return [...new Set([...never_move, ...never_load].map(String))];
  }

  get #openName(): string | undefined {
    const scene = this.#seen!, inView = scene.objects.filter(isInView);
    return this.#ruleNames.find((name) => inView.some((object) => this.#identities.isInDoubt(scene, object, name)));
  }

  async #look(signal: AbortSignal, given?: Scene): Promise<void> {
    const { robot } = this.options, notes = await this.notebook.read();
    const seen = given ?? await robot.observe(signal), photograph = await robot.photograph?.(signal);
    // Each connection has a signal of its own, and gives its ids out anew.
    if (robot.halted !== this.#connection) [this.#identities, this.#connection] = [new Identities(), robot.halted];
    [this.#seen, this.#photograph] = [seen, photograph];
    this.#identities.update(seen, notes);
    await this.#notePlaces().catch(ignoreFault);
  }

  /** Where look-alikes stand is all that will tell them apart in the next run. */
  async #notePlaces(): Promise<void> {
    const moved = new Map(
      this.#seen!.objects.filter(isInView).flatMap((object) => {
        const note = this.#identities.noteOf(object);
        const isNews = note && looksSimilar(note, object) && (note.away || !isInPlace(note, object));
        return isNews && this.#identities.isBeyondDoubt(object) ? [[note.key, object.pose.position] as const] : [];
      }),
    );
    if (moved.size === 0) return;
    await this.notebook.edit((notes) =>
      notes.map((note) => moved.has(note.key) ? { ...note, position: moved.get(note.key)!, away: false } : note)
    );
  }

  async #guessNames(signal: AbortSignal): Promise<boolean> {
    const { vision } = this.options, photograph = this.#photograph;
    if (!vision || !photograph) return false;
    const unnamed = this.#seen!.objects.filter(isInView).filter((object) => {
      const note = this.#identities.noteOf(object);
      return this.#identities.of(object).guess === undefined && !(note && namesIn(note).length > 0);
    });
    await askEach(unnamed, async (object, signal) => {
      const bounds = boundsOf(outlineOf(photograph, object));
      this.#identities.of(object).guess = await guessName(vision, photograph, bounds, signal) ?? null;
    }, { concurrency: vision.concurrency, signal });
    return unnamed.length > 0;
  }

  async #objectOf(id: Id, signal: AbortSignal): Promise<SceneObject> {
    if (!this.#seen || !findObject(this.#seen, id)) await this.#look(signal);
    const objects = this.#seen!.objects.filter(({ untracked }) => !untracked);
    const object = objects.find((it) => it.id === id);
    if (object) return object;
    throw new InputError(
      `No object ${quoteAll([id])} can be named. Valid ids: ${quoteAll(objects.map(({ id }) => id))}`,
    );
  }

  async #note(objects: readonly SceneObject[], say: (note: Note, object: SceneObject) => Note): Promise<void> {
    const written = objects.map((object) => say(noteOn(object, this.#identities.noteOf(object)), object));
    const given = written.flatMap(namesIn);
    const isReplaced = (note: Note) => !this.bearerOf(note) && given.some((name) => hasName(note, name));
    await this.notebook.edit((notes) => [
      ...notes.filter((note) => written.every(({ key }) => key !== note.key))
        .map((note) => isReplaced(note) ? { ...note, away: true } : note),
      ...written,
    ]);
    objects.forEach((object, i) => Object.assign(this.#identities.of(object), { note: written[i]!.key, isSure: true }));
    this.#identities.update(this.#seen!, this.notebook.notes);
  }
}

function objectionTo(name: string, wasNamed: boolean): string {
  const why = wasNamed ? "what was given that name is not recognised now" : "nobody has said which object that is";
  return `a rule protects ${quoteAll([name])}, and ${why}. Run at a terminal to be asked. Or find its id with ` +
    "`afford look --robot PROFILE`, and name it with `afford name --robot PROFILE ID NAME`; if it is not on the " +
    "table, say so with `afford name --robot PROFILE --absent NAME`";
}
