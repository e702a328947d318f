import { InputError } from "../../../intents/errors.ts";
import { type Description, descriptionSchema } from "../../../intents/goals/selectors/description.ts";
import { select, type Selection } from "../../../intents/goals/selectors/selector.ts";
import { parse, type Source } from "../../../intents/input/parse.ts";
import type { Id, Scene, SceneObject } from "../../../intents/scene.ts";
import { Declined } from "../errors.ts";

/** The probability that the model answers yes to each of some questions about what things are called. */
export type Fits = (questions: readonly string[]) => Promise<number[]>;

/** What descriptions are resolved against. */
export interface ReferenceContext {
  readonly scene: Scene;
  readonly fits: Fits;
  /** The same, with the instruction before each question. */
  readonly fitsAsSaid?: Fits;
  /** The person's own words in this turn and the last. */
  readonly said?: readonly string[];
  /** The objects that were spoken of, a list for each mention, the latest last. */
  readonly mentions: (readonly Id[])[];
  /** How many of those are from earlier instructions. */
  readonly earlierMentions?: number;
  /** The objects that have been dealt with, and so are not "the others". */
  readonly handled: Set<Id>;
  /** What those were last put in, on or beside, and so is not "the other one". */
  readonly anchors: Set<Id>;
  /** The objects that the person wants left alone. */
  readonly spared?: readonly SceneObject[];
}

/** The part that a description plays in its step. */
export interface Role {
  /** The objects that are meant where the words leave it open. */
  readonly prefers?: (object: SceneObject) => boolean;
  /** What is to be moved, when this describes where to. */
  readonly subjects?: readonly SceneObject[];
  /** These are not meant, even if the words fit them. */
  readonly spared?: readonly SceneObject[] | undefined;
  /** Any number may match, or none, as in a question. */
  readonly open?: boolean;
}

/** Lets "nearest the robot" be measured like any other distance. */
export const ROBOT: SceneObject = {
  id: "\0robot",
  label: "robot",
  form: "zone",
  size: [0, 0, 0],
  pose: { position: [0, 0, 0], yaw: 0 },
  supports: [],
  sighting: "seen",
  seenAt: 0,
};

export const isSolid = ({ form }: SceneObject): boolean => form === "solid";

export const idsIn = (objects: readonly SceneObject[]): Id[] => objects.map(({ id }) => id);

export const objectsOf = (parts: readonly Selection[]): SceneObject[] => [...new Set(parts.flatMap((p) => p.objects))];

export const some = (count: number, objects: readonly SceneObject[]): Selection => ({ objects, count, ordered: false });

export const all = (objects: readonly SceneObject[]): Selection => some(objects.length, objects);

export const isFree = ({ objects, count }: Selection): boolean => count < objects.length;

/** The selections that leave no choice, as one, and then the others. */
export function merged(parts: readonly Selection[]): Selection[] {
  const fixed = objectsOf(parts.filter((part) => !isFree(part)));
  return [...fixed.length > 0 ? [all(fixed)] : [], ...parts.filter(isFree)];
}

export function without({ objects, count }: Selection, unwanted: readonly SceneObject[]): Selection {
  const kept = objects.filter((object) => !unwanted.includes(object));
  return some(Math.min(count, kept.length), kept);
}

/** A selector of the goal language. Unlike a bare id, it is never taken for a region. */
export const among = (objects: readonly Pick<SceneObject, "id">[]): Description => ({
  among: objects.map(({ id }) => id),
});

export const selectorOf = (part: Selection): Description => ({
  ...among(part.objects),
  ...isFree(part) && { any: part.count },
});

/** A value in the goal language that code made. Its faults are told without a path. */
export const pathless = <T>(value: T): Source<T> => ({ value, error: (_, message) => new InputError(message) });

/** Those of some objects that a description in the goal language selects. */
export function narrow(objects: readonly SceneObject[], description: Description, scene: Scene): SceneObject[] {
  if (objects.length === 0) return [];
  const scope = { scene: { ...scene, objects: [...scene.objects, ROBOT] }, among: scene.objects };
  try {
    const source = pathless({ ...among(objects), ...description });
    // Its counts come from the model's words.
    parse(descriptionSchema, source);
    return [...select(source, scope).objects];
  } catch (cause) {
    throw cause instanceof InputError ? new Declined(`It is not clear which is meant: ${cause.message}.`) : cause;
  }
}
