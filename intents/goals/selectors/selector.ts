import { describes, descriptionOf } from "../../catalogue.ts";
import { quoteAll } from "../../errors.ts";
import { bulkOf, isInArea, planarDistance, topOf } from "../../geometry.ts";
import { childIfAny, children, isList, type Source } from "../../input/parse.ts";
import { idSchema } from "../../input/scene_file.ts";
import { nameAll } from "../../option.ts";
import { beneath, findObject, type Id, isNameless, loadOf, type Scene, type SceneObject } from "../../scene.ts";
import type { PlacementRegion } from "../layout/layout.ts";
import { nextTo, SIDE_NAMES, toSideOf } from "../placement/beside.ts";
import { within } from "../placement/hosts.ts";
import { type Description, ORDER_KEYS, type Selector } from "./description.ts";
import { areaOf, distanceTo, regionsNamed } from "./regions.ts";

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
  /** The containers and surfaces that the goal sends things to, as far as it has been read. */
  readonly destinations?: Set<SceneObject>;
  /** Given where the objects to be sent somewhere are selected: those that "everything" leaves out. */
  readonly staying?: readonly SceneObject[];
  /** Is told of each id and description that is resolved, and throws when they have cost too much. */
  readonly onSelected?: (source: Source, selection: Selection) => void;
}

/** A description, with all that is needed to resolve it. */
interface ScopedDescription extends Description {
  readonly source: Source<Description>;
  readonly scene: Scene;
  /** The objects that the selector under one of its keys names, if it has that key. */
  objectsUnder(key: Exclude<keyof Description, "covered">): readonly SceneObject[] | undefined;
}

export const isMovable = ({ form, fixed }: SceneObject): boolean => form !== "zone" && !fixed;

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
  const exact = scene.objects.filter(({ id, label, measured = label }) => [id, label, measured].some(isName));
  // Nobody chose the ids of what was found in pictures, so some of its words will do.
  const pictured = scene.objects.filter(({ colour }) => colour);
  const alike = exact.length > 0
    ? exact
    : pictured.filter((it) => describes(name.replaceAll("_", " "), descriptionOf(it)));
  const object = findObject(scene, name) ?? (alike.length === 1 ? alike[0] : undefined);
  if (object) return object;
  if (scene.putAway?.includes(name)) {
    const why = "an earlier run put it into a container, and the camera has not shown it since";
    throw source.error([], `cannot confirm where ${quoteAll([name])} is: ${why}`);
  }
  const [fault, valid] = alike.length > 0 ? ["ambiguous", alike] : ["unknown", scene.objects];
  const hint = alike.length > 0 ? "" : hintFor(name, scene);
  throw source.error(
    [],
    `${fault} object ${quoteAll([name])}.${hint} Valid ids: ${quoteAll(valid.map(({ id }) => id))}`,
  );
}

function hintFor(unknown: string, { objects }: Scene): string {
  if (objects.some(({ colour }) => colour)) return " A camera names objects by their colour and shape.";
  const isPart = objects.some(({ label }) => describes(unknown, label));
  return isPart ? ` For a part of a label, write { label: ${quoteAll([unknown])} }.` : "";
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
  const count = Math.min(any ?? Infinity, objects.length);
  return { objects, count, ordered: inOrder !== undefined && any === undefined };
}

function candidatesFor(description: ScopedDescription, scope: Scope): SceneObject[] {
  const { label, any, source } = description, among = childIfAny(source, "among");
  if (among) return select(among, scope).objects.filter((object) => scope.among.includes(object));
  // "All the blocks" would otherwise be reported done, with one of them left where it was.
  const unseen = scope.scene.unseen?.find(({ label }) => fitsLabel(label, description));
  if (unseen && any === undefined) throw source.error([], whyUnseen(unseen.id));
  if (label !== undefined) return scope.among.filter((it) => !isNameless(it));
  const { staying } = scope, movable = scope.among.filter(isMovable);
  return movable.filter((it) => staying ? !staying.includes(it) : it.form === "solid");
}

export function whyUnseen(id: Id): string {
  return `${quoteAll([id])} may fit this description, but the camera does not show it. Turn its tag to the camera ` +
    "or, if it is not on the table, list it under rules.may_be_absent in the profile";
}

/** Those of some objects that are all that a description asks for. */
function matching(objects: readonly SceneObject[], description: ScopedDescription): SceneObject[] {
  const filters = [...filtersOf(description)];
  const kept = objects.filter((object) => filters.every((keeps) => keeps(object)));
  return description.copies === undefined ? kept : withCopies(kept, description.copies);
}

function fitsLabel(label: string, { label: wanted }: Description): boolean {
  return wanted === undefined || [wanted].flat().some((words) => describes(words, label));
}

function* filtersOf(description: ScopedDescription): Generator<(object: SceneObject) => boolean> {
  const { scene, objectsUnder, covered, region } = description;
  const isAt = (object: SceneObject, region: PlacementRegion) =>
    !region.anchors.includes(object.id) && region.accepts(scene, object, 0);

  yield (object) => fitsLabel(descriptionOf(object), description);
  const excepted = objectsUnder("except");
  if (excepted) yield (object) => !excepted.includes(object);
  if (covered !== undefined) yield (object) => isCovered(scene, object) === covered;
  const bearers = objectsUnder("under")?.flatMap((above) => beneath(scene, above));
  if (bearers) yield (object) => bearers.includes(object);
  // What is heaped over a container's rim is not inside it, but is still meant by "those in it".
  const isWithin = (object: SceneObject, host: SceneObject) =>
    host.form === "container" ? beneath(scene, object).includes(host) : isAt(object, within(host.id));
  const isNear = (object: SceneObject, { id }: SceneObject) => isAt(object, nextTo(id));
  for (const [key, holds] of [["on", isWithin], ["in", isWithin], ["near", isNear]] as const) {
    if (key === "on" && description.on === "table") yield ({ supports }) => supports.length === 0;
    else {
      const others = objectsUnder(key);
      if (others) yield (object) => others.some((other) => holds(object, other));
    }
  }
  for (const side of SIDE_NAMES) {
    const regions = objectsUnder(side)?.map(({ id }) => toSideOf([id], side, "anywhere"));
    if (regions) yield (object) => regions.length > 0 && regions.every((region) => isAt(object, region));
  }
  if (region !== undefined) {
    const areas = regionsNamed(region).map((region) => areaOf(region, scene.table));
    yield ({ pose }) => areas.some((area) => isInArea(area, pose.position));
  }
}

function isCovered(scene: Scene, object: SceneObject): boolean {
  if (object.form !== "zone") return loadOf(scene, object.id).length > 0;
  return scene.objects.some((other) => other.form !== "zone" && within(object.id).accepts(scene, other, 0));
}

/** Those whose label so many of them have. */
function withCopies(objects: readonly SceneObject[], copies: NonNullable<Description["copies"]>): SceneObject[] {
  const groups = [...Map.groupBy(objects, ({ label }) => label.toLowerCase()).values()];
  const sizes = groups.map(({ length }) => length);
  const fits = (size: number) =>
    typeof copies === "number" ? size === copies : {
      odd: size % 2 === 1,
      even: size % 2 === 0,
      most: size === Math.max(...sizes),
      fewest: size === Math.min(...sizes),
    }[copies];
  return groups.filter(({ length }) => fits(length)).flat();
}

/** A length in metres. The object with the least comes first. */
type Rank = (object: SceneObject) => number;

const SORTS: Record<NonNullable<Description["sort"]>, Rank> = {
  leftmost: ({ pose }) => -pose.position[1],
  rightmost: ({ pose }) => pose.position[1],
  topmost: ({ pose }) => -pose.position[0],
  bottommost: ({ pose }) => pose.position[0],
  biggest: (object) => -bulkOf(object),
  smallest: bulkOf,
  highest: (object) => -topOf(object),
  lowest: topOf,
};

/** Objects that rank closer than this, in metres, cannot be told apart by their rank. */
const TIE = 0.002;

/** Some objects in the order that a description asks for, cut to its `first` or `nth`. Undefined if it asks for none. */
function ranked(objects: readonly SceneObject[], description: ScopedDescription): SceneObject[] | undefined {
  const { first, nth, source, scene } = description, rank = rankOf(description);
  if (!rank) return undefined;
  const sorted = objects.toSorted((a, b) => rank(a) - rank(b));
  const [from, to] = nth === undefined ? [0, first ?? sorted.length] : [nth - 1, nth];
  for (const cut of [from, to]) {
    const before = sorted[cut - 1], after = sorted[cut];
    if (before && after && rank(after) - rank(before) < TIE) {
      throw source.error([], `${nameAll(scene, [before.id, after.id])} are tied. Name the one that you mean`);
    }
  }
  return sorted.slice(from, to);
}

function rankOf(description: ScopedDescription): Rank | undefined {
  const { sort, source, scene, objectsUnder } = description;
  const key = ORDER_KEYS.find((key) => description[key] !== undefined);
  if (key === undefined || key === "sort") return sort && SORTS[sort];

  const from = description[key], sign = key === "nearest" ? 1 : -1;
  const regions = typeof from === "string" && !findObject(scene, from) ? regionsNamed(from) : [];
  if (regions.length > 0) {
    return ({ pose }) => sign * Math.min(...regions.map((region) => distanceTo(region, pose.position, scene.table)));
  }
  const landmarks = objectsUnder(key)!;
  if (landmarks.length === 0) throw source.error([key], "nothing matches, so there is nothing to measure from");
  const gap = (a: SceneObject) => Math.min(...landmarks.map((b) => planarDistance(b.pose.position, a.pose.position)));
  // An object is not its own neighbour, so it ranks beyond any on a table either way.
  return (object) => landmarks.includes(object) ? 1000 + landmarks.indexOf(object) : sign * gap(object);
}
