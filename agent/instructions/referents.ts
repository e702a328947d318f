import { colourOf } from "../../intents/catalogue.ts";
import { InputError } from "../../intents/errors.ts";
import type { TableRegion } from "../../intents/language/regions.ts";
import { select, type Selection } from "../../intents/language/selector.ts";
import { centreOf } from "../../intents/layout.ts";
import { nameAll } from "../../intents/option.ts";
import type { Source } from "../../intents/parse.ts";
import { beneath, type Id, loadOf, type Scene, type SceneObject } from "../../intents/scene.ts";
import { midway } from "../../intents/spots.ts";
import { type Description, type Item, type Qualifier, readDescription } from "./description.ts";
import { Absent, Declined, Misread } from "./doubts.ts";
import { type Fits, hasWord, isAttribute, isGeneric, isPlural, named, SAME_SIZE, sizeOf } from "./names.ts";
import { extremeRegion, isPlace, regionsOf } from "./places.ts";
import { type Traits, traitsOf } from "./traits.ts";

/** What descriptions are resolved against. */
export interface Setting {
  readonly scene: Scene;
  readonly fits: Fits;
  /** The objects that were spoken of, a list for each mention, the latest last. */
  readonly mentions: (readonly Id[])[];
  /** The objects that have been dealt with, and so are not "the others". */
  readonly handled: Set<Id>;
}

/** The part that a description plays in its step. */
export interface Role {
  /** The objects that are meant where the words leave it open. */
  readonly prefers?: (object: SceneObject) => boolean;
  /** What is to be moved, when this describes where to. */
  readonly subjects?: readonly SceneObject[];
  /** Any number may match, or none, as in a question. */
  readonly open?: boolean;
}

export const isSolid = ({ form }: SceneObject): boolean => form === "solid";
export const idsIn = (objects: readonly SceneObject[]): Id[] => objects.map(({ id }) => id);
export const objectsOf = (parts: readonly Selection[]): SceneObject[] => [...new Set(parts.flatMap((p) => p.objects))];

/** A value in the goal language that code made. Its faults are told without a path. */
export const sourceOf = (value: unknown): Source => ({ value, error: (_, message) => new InputError(message) });

/** Lets "nearest the robot" be measured like any other distance. */
const ROBOT: SceneObject = {
  id: "\0robot",
  label: "robot",
  form: "zone",
  size: [0, 0, 0],
  pose: { position: [0, 0, 0], yaw: 0 },
  supports: [],
  sighting: "seen",
  seenAt: 0,
};
const ROBOT_WORDS = ["robot", "arm", "base", "you", "me", "us"];
const PRONOUNS = ["it", "them", "this", "these", "those", "they", "there", "here"];

/** One selection for each item of a description, or just one if they are alternatives. */
export async function resolve(description: Description, setting: Setting, role: Role = {}): Promise<Selection[]> {
  const { items, either, except, text } = description;
  const excluded = except ? objectsOf(await resolve(withNounOf(items, except), setting, role)) : [];
  const parts: Selection[] = [];
  for (const item of sharingLastNoun(items)) {
    const what = items.length === 1 ? text : item.words.join(" ");
    parts.push(await resolveItem(item, what, excluded, setting, { ...role, open: either || (role.open ?? false) }));
  }
  if (!either) return parts;
  const objects = objectsOf(parts);
  if (objects.length === 0 && !role.open) throw absence(text, setting);
  return [{ objects, count: 1, ordered: false }];
}

export const resolveText = (text: string, setting: Setting, role?: Role): Promise<Selection[]> =>
  resolve(readDescription(text), setting, role);

/** In "the red and blue blocks", the first item borrows the last one's noun. */
function sharingLastNoun(items: readonly Item[]): Item[] {
  const last = items.at(-1)!, noun = last.words.filter((word) => !isAttribute(word));
  return items.map((item) =>
    item !== last && item.words.length > 0 && item.words.every(isAttribute) && item.qualifiers.length === 0
      ? { ...item, words: [...item.words, ...noun], qualifiers: last.qualifiers }
      : item
  );
}

/** In "all blocks except the red one", the red one is a block. */
function withNounOf(items: readonly Item[], except: Description): Description {
  const noun = items.at(-1)!.words.at(-1) ?? "things";
  const isBare = ({ words }: Item) => words.every((word) => isAttribute(word) || isGeneric(word));
  const completed = (item: Item): Item => isBare(item) ? { ...item, words: [...item.words, noun] } : item;
  return { ...except, items: sharingLastNoun(except.items).map(completed) };
}

function absence(what: string, { scene }: Setting): Absent {
  const labels = [...new Set(scene.objects.map(({ label }) => label))].join(", ") || "nothing";
  return new Absent(`Nothing on the table is ${JSON.stringify(what)}. There is: ${labels}.`);
}

async function resolveItem(
  item: Item,
  what: string,
  excluded: readonly SceneObject[],
  setting: Setting,
  role: Role,
): Promise<Selection> {
  const { scene } = setting;
  const traits = traitsOf(item, (word) => scene.objects.some((object) => hasWord(object, word)));
  const { words } = traits, isPronoun = words.length > 0 && words.every((word) => PRONOUNS.includes(word));
  const several = isPronoun || item.quantity === "all" || item.quantity === "each" ||
    words.some((word) => isPlural(word) || ["rest", "remainder", "stuff", "others"].includes(word));

  let objects = isPronoun ? mentioned(what, setting, role) : await candidates(words, setting, role);
  for (const word of item.not) {
    const unwanted = await named([word], objects, setting.fits);
    objects = objects.filter((object) => !unwanted.includes(object));
  }
  objects = objects.filter((object) => !excluded.includes(object) && hasStates(object, traits, setting, role));
  for (const filter of traits.filters) objects = narrow(objects, filter, scene);
  let rank = traits.rank;
  for (const qualifier of traits.qualifiers) {
    if (qualifier.link !== "nearest" && qualifier.link !== "farthest") {
      objects = await qualified(objects, qualifier, setting);
    } else rank = { [qualifier.link]: await landmark(qualifier.anchor, setting) };
  }
  if (traits.distance && !rank) rank = { [traits.distance]: { among: idsIn(role.subjects ?? [ROBOT]) } };

  // What is to be moved is not its own destination, if anything else will do.
  const others = objects.filter((object) => !role.subjects?.includes(object));
  if (others.length > 0) objects = others;
  if (objects.length === 0) {
    if (role.open) return { objects, count: 1, ordered: false };
    throw absence(what, setting);
  }

  const number = typeof item.quantity === "number" ? item.quantity : undefined;
  if (rank) objects = ranked(objects, rank, { ...item, number, several, middle: traits.middle }, scene);
  else if (item.nth !== undefined) throw new Declined(`Counting from which side is ${JSON.stringify(what)} meant?`);
  const count = number ?? (role.open && !several ? 1 : objects.length);
  if (role.open) return { objects, count, ordered: false };
  if (count === 0) throw new Misread(`${JSON.stringify(what)} names nothing`);
  if (count > objects.length) {
    throw new Declined(`${JSON.stringify(what)} needs ${count} objects, and only ${objects.length} match.`);
  }
  if (number === undefined && !several && objects.length > 1) {
    throw new Declined(
      `Which is meant by ${JSON.stringify(what)}: ${
        nameAll(scene, idsIn(objects)).replace(/ and (?!.* and )/, " or ")
      }?`,
    );
  }
  return { objects, count, ordered: false };
}

async function candidates(words: readonly string[], { scene, fits }: Setting, role: Role): Promise<SceneObject[]> {
  const { prefers = () => true } = role, pool = scene.objects.filter(prefers);
  const isNamedByLabel = (word: string) => !isAttribute(word) && !isGeneric(word);
  const preferred = await named(words, words.some(isNamedByLabel) ? scene.objects : pool, fits);
  if (preferred.length === 0 && role.subjects) return await named(words, scene.objects, fits);
  // "The fruit" and "the red things" do not include the bowl, but "the bowl" does.
  return preferred.some(prefers) ? preferred.filter(prefers) : preferred;
}

function mentioned(
  pronoun: string,
  { scene, mentions }: Setting,
  { subjects = [], prefers = () => true }: Role,
): SceneObject[] {
  const found = mentions.map((ids) => scene.objects.filter((object) => ids.includes(object.id)))
    .filter((objects) => objects.length > 0 && !objects.some((object) => subjects.includes(object)));
  const objects = found.findLast((objects) => objects.every(prefers)) ?? found.at(-1);
  if (!objects) throw new Declined(`What is meant by ${JSON.stringify(pronoun)}?`);
  return objects;
}

function hasStates(object: SceneObject, { states }: Traits, { scene, handled }: Setting, { subjects }: Role): boolean {
  const [subject] = subjects ?? [];
  const sameColour = () => colourOf(object.label) !== undefined && colourOf(object.label) === colourOf(subject!.label);
  return states.every((state) => {
    if (state === "other") return subjects ? !subjects.includes(object) : !handled.has(object.id);
    if (state === "stacked") return beneath(scene, object).some(isSolid);
    if (state === "loose") return object.supports.length === 0 && loadOf(scene, object.id).length === 0;
    if (!subject) throw new Misread(`only a destination can be described as ${state}`);
    if (state === "same size") return Math.abs(sizeOf(object) - sizeOf(subject)) < SAME_SIZE;
    return sameColour() === (state === "matching");
  });
}

/** Those of some objects that a description in the goal language selects. */
function narrow(objects: readonly SceneObject[], description: object, scene: Scene): SceneObject[] {
  if (objects.length === 0) return [];
  const scope = { scene: { ...scene, objects: [...scene.objects, ROBOT] }, among: scene.objects };
  try {
    return [...select(sourceOf({ among: idsIn(objects), ...description }), scope).objects];
  } catch (cause) {
    throw cause instanceof InputError ? new Declined(`It is not clear which is meant: ${cause.message}.`) : cause;
  }
}

function ranked(
  objects: readonly SceneObject[],
  rank: object,
  { nth, number, several, middle }: {
    nth: number | undefined;
    number: number | undefined;
    several: boolean;
    middle: boolean;
  },
  scene: Scene,
): SceneObject[] {
  if (middle && objects.length % 2 === 0) throw new Declined(`None of ${objects.length} objects is the middle one.`);
  if (middle) return narrow(objects, { ...rank, nth: (objects.length + 1) / 2 }, scene);
  if (nth !== undefined && number === undefined) return narrow(objects, { ...rank, nth }, scene);
  if (number !== undefined || !several) return narrow(objects, { ...rank, first: number ?? 1 }, scene);
  const sorted = narrow(objects, rank, scene);
  if ("sort" in rank && (rank.sort === "biggest" || rank.sort === "smallest")) {
    return sorted.filter((object) => Math.abs(sizeOf(object) - sizeOf(sorted[0]!)) < SAME_SIZE);
  }
  if (sorted.length === 1) return sorted;
  throw new Declined(`How many of ${nameAll(scene, idsIn(sorted))} are meant?`);
}

async function qualified(objects: SceneObject[], qualifier: Qualifier, setting: Setting): Promise<SceneObject[]> {
  const kept = await related(objects, qualifier, setting);
  return objects.filter((object) => kept.includes(object) !== qualifier.negated);
}

async function related(objects: SceneObject[], { link, anchor }: Qualifier, setting: Setting): Promise<SceneObject[]> {
  const { scene } = setting;
  if (anchor.items.every(isPlace)) {
    const regions = await regionsFor(anchor, "search", setting);
    return regions.flatMap(({ name }) => narrow(objects, { region: name }, scene));
  }
  const parts = await resolve(anchor, setting, { open: link === "holding" });
  const anchors = objectsOf(parts), among = { among: idsIn(anchors) };
  const by = (key: string) => narrow(objects, { [key]: among }, scene);
  const orElse = (found: SceneObject[], key: string) => found.length > 0 ? found : by(key);
  switch (link) {
    case "holding":
      return objects.filter(({ id }) =>
        narrow(anchors, { in: { among: [id] } }, scene).length >= parts[0]!.count ||
        narrow(anchors, { in: { among: [id] } }, scene).length > 0 && anchor.items[0]!.quantity === undefined
      );
    case "between":
      if (anchors.length !== 2) throw new Misread(`"between" needs two objects, not ${JSON.stringify(anchor.text)}`);
      return objects.filter((object) =>
        !anchors.includes(object) && midway(idsIn(anchors)).accepts(scene, object, -0.03)
      );
    case "above":
      return orElse(by("on"), "behind");
    case "below":
      return orElse(by("under"), "in_front_of");
    default:
      return by(link);
  }
}

/** What a distance is measured from, in the goal language. */
async function landmark(anchor: Description, setting: Setting): Promise<unknown> {
  if (!anchor.items.every(isPlace)) return { among: idsIn(await landmarkObjects(anchor, setting)) };
  const regions = await regionsFor(anchor, "destination", setting);
  return regions.length === 1 ? regions[0]!.name : regions[0]!.shape;
}

async function landmarkObjects(anchor: Description, setting: Setting): Promise<SceneObject[]> {
  const isRobot = anchor.items.every(({ words }) => words.length > 0 && words.every((w) => ROBOT_WORDS.includes(w)));
  return isRobot ? [ROBOT] : objectsOf(await resolve(anchor, setting));
}

/** The regions of a description that is a place. Any of them will do. */
export async function regionsFor(
  { items }: Description,
  use: "search" | "destination",
  setting: Setting,
  subjects?: readonly SceneObject[],
): Promise<TableRegion[]> {
  const found: TableRegion[] = [];
  for (const item of items) {
    const regions = regionsOf(item, use), [qualifier] = item.qualifiers;
    const link = qualifier?.link ?? item.words.find((word) => ["nearest", "farthest", "opposite"].includes(word));
    if (link === undefined) {
      found.push(...regions);
      continue;
    }
    if (!["nearest", "near", "farthest", "opposite"].includes(link)) {
      throw new Misread("a place is only nearest or farthest");
    }
    const from = centreOf(qualifier ? await landmarkObjects(qualifier.anchor, setting) : subjects ?? [ROBOT]);
    found.push(extremeRegion(regions, { from, farthest: !link.startsWith("near"), table: setting.scene.table }));
  }
  return found;
}
