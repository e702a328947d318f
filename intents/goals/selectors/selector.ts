import { childIfAny, children, isList, quoteAll, type Source } from "../../input/parse.ts";
import { idSchema } from "../../input/scene_file.ts";
import { findObject, type Id, isNameless, type Scene, type SceneObject } from "../../scene.ts";
import type { Description, ScopedDescription, Selector } from "./description.ts";
import { fitsLabel, matching } from "./filters.ts";
import { ranked } from "./ranks.ts";

/** The objects that a selector names, judged on the scene before any move. */
export interface Selection {
  readonly objects: readonly SceneObject[];
  /** How many of them are meant. Fewer than all is a free choice. */
  readonly count: number;
  /** Their order was asked for. */
  readonly ordered: boolean;
}

/** Where selectors look. */
export interface Scope {
  readonly scene: Scene;
  /** The objects that a description may pick from. An id may name any object. */
  readonly among: readonly SceneObject[];
  /** Is told of each id and description that is resolved, and throws when they have cost too much. */
  readonly onSelected?: (source: Source, selection: Selection) => void;
}

export const idsOf = ({ objects }: Selection): Id[] => objects.map(({ id }) => id);

/** Resolves an id, a list or a description. A description may match nothing. */
export function select(source: Source<Selector>, scope: Scope): Selection {
  const { value } = source;
  if (isList(value)) return listed(children({ ...source, value }), scope);
  const selection = typeof value === "object"
    ? described({ ...source, value }, scope)
    : { objects: [named(source, scope.scene)], count: 1, ordered: true };
  scope.onSelected?.(source, selection);
  return selection;
}

/** By its id, or by a label that no other object has. */
function named(source: Source, scene: Scene): SceneObject {
  const name = idSchema.parse(source.value);
  const isName = (text: string) => text.toLowerCase() === name.toLowerCase();
  const alike = scene.objects.filter(({ id, label }) => isName(id) || isName(label));
  const object = findObject(scene, name) ?? (alike.length === 1 ? alike[0] : undefined);
  if (object) return object;
  if (scene.putAway?.includes(name)) {
    throw source.error(
      [],
      `cannot confirm where ${
        quoteAll([name])
      } is: an earlier run put it into a container, and the camera has not shown it since`,
    );
  }
  const [fault, valid] = alike.length > 0 ? ["ambiguous", alike] : ["unknown", scene.objects];
  throw source.error([], `${fault} object ${quoteAll([name])}. Valid ids: ${quoteAll(valid.map(({ id }) => id))}`);
}

function listed(items: readonly Source<Selector>[], scope: Scope): Selection {
  const objects = new Set(items.flatMap((item) => {
    const { objects, count } = select(item, scope);
    if (count === objects.length) return objects;
    throw item.error([], '"any" cannot be used within a list; use "among" with "any"');
  }));
  return { objects: [...objects], count: objects.size, ordered: false };
}

function described(source: Source<Description>, scope: Scope): Selection {
  const { scene } = scope;
  const description: ScopedDescription = {
    ...source.value,
    source,
    scene,
    objectsUnder(key) {
      const selector = childIfAny(source, key);
      return selector && select(selector, { ...scope, among: scene.objects }).objects;
    },
  };
  const { first = 0, nth = 0, any } = description;

  const matches = matching(candidatesFor(description, scope), description), needed = Math.max(first, nth, any ?? 0);
  if (matches.length > 0 && needed > matches.length) {
    throw source.error([], `${needed} objects are asked for, and only ${matches.length} match`);
  }
  const inOrder = ranked(matches, description), objects = inOrder ?? matches;
  return {
    objects,
    count: Math.min(any ?? Infinity, objects.length),
    ordered: inOrder !== undefined && any === undefined,
  };
}

function candidatesFor(description: ScopedDescription, scope: Scope): SceneObject[] {
  const { label, any, source } = description, among = childIfAny(source, "among");
  if (among) return select(among, scope).objects.filter((object) => scope.among.includes(object));
  // "All the blocks" would otherwise be reported done, with one of them left where it was.
  const unseen = scope.scene.unseen?.find(({ label }) => fitsLabel(label, description));
  if (unseen && any === undefined) throw source.error([], whyUnseen(unseen.id));
  return scope.among.filter((it) => label === undefined ? it.form === "solid" && !it.fixed : !isNameless(it));
}

export function whyUnseen(id: Id): string {
  return `${
    quoteAll([id])
  } may fit this description, but the camera does not show it. Turn its tag to the camera or, ` +
    "if it is not on the table, list it under rules.may_be_absent in the profile";
}
