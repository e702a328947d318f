import { colourOf, descriptionOf, lookUp } from "../../../intents/catalogue.ts";
import { centreOf } from "../../../intents/goals/layout/layout.ts";
import { midway } from "../../../intents/goals/placement/points.ts";
import type { Description } from "../../../intents/goals/selectors/description.ts";
import { distanceTo, type TableRegion } from "../../../intents/goals/selectors/regions.ts";
import { type Selection, whyUnseen } from "../../../intents/goals/selectors/selector.ts";
import { nameAll, nameOf } from "../../../intents/option.ts";
import { beneath, loadOf, type Scene, type SceneObject } from "../../../intents/scene.ts";
import { Absent, Declined, Misread } from "../errors.ts";
import { type Item, type NounPhrase, numberIn, type Qualifier, readDescription } from "./description.ts";
import { areSameSize, hasWord, isAttribute, isGeneric, isPlural, isSize, named, namesSeveral } from "./names.ts";
import { isPlace, regionsOf, type Use } from "./places.ts";
import { all, among, idsIn, isSolid, narrow, objectsOf, ROBOT, some } from "./selections.ts";
import type { ReferenceContext, Role } from "./selections.ts";
import { type StateTrait, traitsOf } from "./traits.ts";

const ROBOT_WORDS = ["robot", "arm", "base", "you", "me", "us"];

/** How much further off the line an object may be to be called "between" than to be put there, in metres. */
const LEEWAY = 0.03;

/** A small model gives "fruit" about this, and most countable nouns less than half of it. */
const UNCOUNTABLE = 0.3;

/** An order by distance, in the goal language. */
async function rankBy({ link, anchor }: Qualifier, setting: ReferenceContext): Promise<Description> {
  if (!anchor.items.every(isPlace)) return { [link]: among(await landmarks(anchor, setting)) };
  const [first, second] = await regionsFor(anchor, "destination", setting);
  return { [link]: second ? first!.shape : first!.name };
}

/** Those of some objects of which a qualifier is true, were it not negated. */
async function related(objects: SceneObject[], qualifier: Qualifier, setting: ReferenceContext) {
  const { link, anchor } = qualifier, { scene } = setting;
  if (anchor.items.every(isPlace)) {
    const regions = await regionsFor(anchor, "search", setting);
    return regions.flatMap(({ name }) => narrow(objects, { region: name }, scene));
  }
  const anchors = objectsOf(await resolve(anchor, setting, { open: link === "holding" }));
  const by = (key: keyof Description) => narrow(objects, { [key]: among(anchors) }, scene);
  const either = (key: keyof Description, otherwise: keyof Description) => by(key).length > 0 ? by(key) : by(otherwise);
  switch (link) {
    case "holding": {
      const { quantity } = anchor.items[0]!, least = typeof quantity === "number" ? quantity : 1;
      return objects.filter((host) => narrow(anchors, { in: among([host]) }, scene).length >= least);
    }
    case "between":
      if (anchors.length !== 2) throw new Misread(`"between" needs two objects, not ${JSON.stringify(anchor.text)}`);
      return objects.filter((it) => midway(idsIn(anchors)).accepts(scene, it, -LEEWAY) && !anchors.includes(it));
    case "above":
      return either("on", "behind");
    case "below":
      return either("under", "in_front_of");
    default:
      return by(link);
  }
}

async function landmarks(anchor: NounPhrase, setting: ReferenceContext): Promise<SceneObject[]> {
  const isRobot = ({ words }: Item) => words.length > 0 && words.every((word) => ROBOT_WORDS.includes(word));
  return anchor.items.every(isRobot) ? [ROBOT] : objectsOf(await resolve(anchor, setting));
}

/** The regions that a place may be, of which any will do. "The nearest corner" is measured from `subjects`. */
export async function regionsFor(
  { items }: NounPhrase,
  use: Use,
  setting: ReferenceContext,
  subjects: readonly SceneObject[] = [ROBOT],
): Promise<TableRegion[]> {
  const regionsOfItem = async (item: Item): Promise<TableRegion[]> => {
    const regions = regionsOf(item, use), [qualifier] = item.qualifiers;
    const link = qualifier?.link ?? item.words.find((word) => ["nearest", "farthest", "opposite"].includes(word));
    if (link === undefined) return regions;
    if (!["nearest", "near", "farthest", "opposite"].includes(link)) {
      throw new Misread("a place can only be nearest to something or farthest from it");
    }
    const from = centreOf(qualifier ? await landmarks(qualifier.anchor, setting) : subjects);
    const distance = (region: TableRegion) => distanceTo(region, from, setting.scene.table);
    return [regions.toSorted((a, b) => distance(a) - distance(b)).at(link.startsWith("near") ? 0 : -1)!];
  };
  return (await Promise.all(items.map(regionsOfItem))).flat();
}

const PRONOUNS = ["it", "them", "this", "these", "those", "they", "there", "here"];
const VAGUE_NUMBERS = ["some", "few", "several", "many"];
const HEIGHTS = new Map<Description["sort"], Description["sort"]>([["topmost", "highest"], ["bottommost", "lowest"]]);
const POINTERS = ["this", "these", "those"];

/**
 * The objects that a description means: one selection for each of its items, or just one if they are alternatives.
 * Throws `Declined` if nothing matches, or if several do where one is meant.
 */
export async function resolve(phrase: NounPhrase, setting: ReferenceContext, role: Role = {}): Promise<Selection[]> {
  const { items, either, except, text } = phrase;
  const spared = except && numberIn(except.text.split(" ")[0]!);
  if (spared) {
    if (except.items[0]!.words.some(isAttribute)) {
      throw new Declined(`Which is meant by ${JSON.stringify(except.text)}?`);
    }
    const objects = objectsOf(await resolve({ ...phrase, except: undefined }, setting, role));
    if (objects.length <= spared) throw new Declined(`${JSON.stringify(text)} leaves nothing.`);
    return [some(objects.length - spared, objects)];
  }
  // "Except food" means whatever food there is, but "except the cup" must mean one cup.
  const exceptRole = except?.text.startsWith("the ") ? role : { ...role, open: true };
  const excepted = except
    ? objectsOf(await resolve(withNounOf(items, except), setting, { ...exceptRole, spared: [] }))
    : [];
  const excluded = [...excepted, ...role.spared ?? []];
  const parts: Selection[] = [];
  for (const item of sharingLastNoun(items)) {
    const what = items.length === 1 ? text : item.words.join(" ");
    const part = await selectionOf(item, excluded, setting, role);
    if (!either && !role.open) requireClear(part, item, what, setting.scene);
    parts.push(part);
  }
  if (!either) return parts;
  if (objectsOf(parts).length === 0 && !role.open) throw absence(text, setting.scene);
  return [items.some(meansAll) ? all(objectsOf(parts)) : some(1, objectsOf(parts))];
}

export const resolveText = (text: string, setting: ReferenceContext, role?: Role): Promise<Selection[]> =>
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
function withNounOf(items: readonly Item[], except: NounPhrase): NounPhrase {
  const noun = items.at(-1)!.words.at(-1) ?? "things";
  const isBare = ({ words }: Item) => words.every((word) => isAttribute(word) || isGeneric(word));
  const completed = (item: Item): Item => isBare(item) ? { ...item, words: [...item.words, noun] } : item;
  return { ...except, items: sharingLastNoun(except.items).map(completed) };
}

export const isPronoun = ({ words }: Item): boolean =>
  words.some((word) => POINTERS.includes(word)) || (words.length > 0 && words.every((word) => PRONOUNS.includes(word)));

const meansAll = (item: Item): boolean =>
  item.quantity === "all" || item.quantity === "each" ||
  (item.quantity === undefined && (isPronoun(item) || namesSeveral(item.words)));

function absence(what: string, { objects }: Scene): Absent {
  const labels = [...new Set(objects.map(({ label }) => label))].join(", ") || "nothing";
  return new Absent(`Nothing on the table matches "${what}". There is: ${labels}.`, what);
}

function requireClear({ objects, count }: Selection, item: Item, what: string, scene: Scene): void {
  if (objects.length === 0) throw absence(what, scene);
  if (count === 0) throw new Misread(`"${what}" names nothing`);
  if (count > objects.length) {
    throw new Declined(`"${what}" takes ${count} objects, and only ${objects.length} match.`, what);
  }
  if (count < objects.length && item.words[0] !== "half" && (item.quantity === undefined || item.isDefinite)) {
    throw new Declined(`Which is meant by "${what}": ${choicesAmong(objects, scene).join(" or ")}?`, what);
  }
}

/** Look-alikes are told apart by words that an answer can use. */
function choicesAmong(objects: readonly SceneObject[], scene: Scene): string[] {
  const fromLeft = objects.toSorted((a, b) => b.pose.position[1] - a.pose.position[1]);
  return fromLeft.map(({ id, label }) => {
    const alike = idsIn(fromLeft.filter((it) => it.label === label)), place = alike.indexOf(id);
    const where = place === 0
      ? "on the left"
      : place === alike.length - 1
      ? "on the right"
      : `${place + 1} from the left`;
    return alike.length === 1 ? nameOf(scene, id) : `${nameOf(scene, id)} (${where})`;
  });
}

async function selectionOf(
  item: Item,
  excluded: readonly SceneObject[],
  setting: ReferenceContext,
  role: Role,
): Promise<Selection> {
  if (item.words[0] === "half") {
    const { objects } = await selectionOf(
      { ...item, words: item.words.slice(1), quantity: "all" },
      excluded,
      setting,
      role,
    );
    if (objects.length % 2 === 1) throw new Declined(`How many are meant by half of ${objects.length}?`);
    return some(objects.length / 2 || 1, objects);
  }
  const { scene, fits } = setting, vague = item.words.find((word) => VAGUE_NUMBERS.includes(word));
  if (vague) throw new Declined(`How many are meant by "${vague}"?`, vague);
  const traits = traitsOf(item, (word) => scene.objects.some((object) => hasWord(object, word)));
  const isChoice = typeof item.quantity === "number" && item.quantity > 0 && !item.isDefinite;
  if (!isPronoun(item) && !isChoice) await requireAllSeen(traits.words, setting);
  const isAll = meansAll(item) ||
    (!role.subjects && item.quantity === undefined && await isMassNoun(traits.words, setting));
  let objects = await (isPronoun(item) ? mentioned : candidates)(
    traits.words,
    setting,
    role,
    isAll || namesSeveral(item.words),
  );
  for (const word of item.not) {
    const unwanted = await named([word, ...traits.words.filter((noun) => !isGeneric(noun)).slice(-1)], objects, fits);
    objects = objects.filter((object) => !unwanted.includes(object));
  }
  objects = objects.filter((object) =>
    !excluded.includes(object) && traits.states.every((state) => isIn(state, object, setting, role))
  );
  for (const filter of traits.filters) objects = narrow(objects, filter, scene);

  let rank = traits.distance ? { [traits.distance]: among(role.subjects ?? [ROBOT]) } : traits.rank;
  for (const qualifier of traits.qualifiers) {
    if (qualifier.link === "nearest" || qualifier.link === "farthest") rank = await rankBy(qualifier, setting);
    else {
      const kept = await related(objects, qualifier, setting);
      objects = objects.filter((object) => kept.includes(object) !== qualifier.negated);
    }
  }
  // What is to be moved is not its own destination, if anything else will do.
  const others = objects.filter((object) => !role.subjects?.includes(object));
  if (others.length > 0 && !traits.rank) objects = others;

  if (rank && traits.rank === rank) ({ objects, rank } = byHeightInTowers(objects, rank, scene));
  if (rank) objects = ranked(objects, item, rank, traits.middle, scene);
  else if (item.nth !== undefined) throw new Declined(`From which side is number ${item.nth} counted?`);
  return some(typeof item.quantity === "number" ? item.quantity : isAll ? objects.length || 1 : 1, objects);
}

/** "The food" is all of it, though "the snack" is one. A noun that the model made up is never taken so widely. */
async function isMassNoun(words: readonly string[], { scene, fits, said }: ReferenceContext): Promise<boolean> {
  const noun = words.at(-1) ?? "thing",
    isName = scene.objects.some((it) => hasWord(it, noun) && (isSolid(it) || it.label.endsWith(noun)));
  if (isName || isGeneric(noun) || isAttribute(noun) || words.includes("for") || lookUp(noun)) return false;
  return (said?.includes(noun) ?? true) && (await fits([`Is "${noun}" an uncountable noun?`]))[0]! > UNCOUNTABLE;
}

/** "All the blocks" or "the leftmost block" cannot be told while one of them is out of sight. */
async function requireAllSeen(words: readonly string[], { scene, fits }: ReferenceContext): Promise<void> {
  const unseen = scene.unseen?.map((object): SceneObject => ({ ...ROBOT, ...object, form: "solid" })) ?? [];
  if (unseen.length === 0) return;
  const fitting = await named(words.filter((word) => !isSize(word)), [...scene.objects, ...unseen], fits);
  const rival = fitting.find((object) => unseen.includes(object));
  if (rival) throw new Declined(`${whyUnseen(rival.id)}.`);
}

async function candidates(
  words: readonly string[],
  setting: ReferenceContext,
  role: Role,
  several: boolean,
): Promise<SceneObject[]> {
  const { scene, fits, fitsAsSaid } = setting, { prefers = () => true } = role;
  // "The fruit" and "the red things" leave out a bowl, though "the bowl" does not.
  const isLabelled = (object: SceneObject) => words.every((word) => hasWord(object, word));
  const isOnlyOther = !several && scene.objects.some(isLabelled) && !scene.objects.filter(isLabelled).some(prefers);
  const preferred = isOnlyOther ? [] : await named(words, scene.objects, fits, {
    keeps: prefers,
    several,
    fitsAsSaid: role.open ? undefined : fitsAsSaid,
  });
  return preferred.length > 0 || (!role.subjects && words.every((word) => isAttribute(word) || isGeneric(word)))
    ? preferred
    : await named(words, scene.objects, fits, { keeps: (object) => !prefers(object), several });
}

async function mentioned(words: readonly string[], setting: ReferenceContext, role: Role): Promise<SceneObject[]> {
  const { scene, mentions, fits } = setting, { subjects = [], prefers = () => true } = role;
  const nouns = words.filter((word) => !PRONOUNS.includes(word)), fitting = await named(nouns, scene.objects, fits);
  const found = mentions.map((ids) => fitting.filter(({ id }) => ids.includes(id)))
    .filter((objects) => objects.length > 0 && !objects.some((object) => subjects.includes(object)));
  const objects = found.findLast((objects) => objects.every(prefers)) ?? found.at(-1);
  if (objects) return objects;
  if (nouns.length > 0 && (fitting.length === 1 || nouns.some(isPlural))) return fitting;
  throw new Declined(`What is meant by "${words.join(" ")}"?`, words.join(" "));
}

function isIn(state: StateTrait, object: SceneObject, setting: ReferenceContext, { subjects }: Role): boolean {
  const { scene, handled, anchors } = setting;
  if (state === "other") {
    return subjects ? !subjects.includes(object) && !anchors.has(object.id) : !handled.has(object.id);
  }
  if (state === "stacked") return beneath(scene, object).some(isSolid);
  if (state === "loose") return object.supports.length === 0 && loadOf(scene, object.id).length === 0;
  const [subject] = subjects ?? [];
  if (!subject) throw new Misread(`only a destination can be "${state}"`);
  if (state === "tower top") return beneath(scene, object).some(isSolid) && loadOf(scene, object.id).length === 0;
  if (state === "same size") return areSameSize(object, subject);
  const colour = colourOf(descriptionOf(object));
  return (colour !== undefined && colour === colourOf(descriptionOf(subject))) === (state === "matching");
}

/** Where there is a tower, "the top block" is about height, and not about the far side of the table. */
function byHeightInTowers(objects: SceneObject[], rank: Description, scene: Scene) {
  const sort = HEIGHTS.get(rank.sort);
  const stacked = objects.filter((object) =>
    isSolid(object) && (beneath(scene, object).some(isSolid) || loadOf(scene, object.id).length > 0)
  );
  return sort && stacked.length > 1 ? { objects: stacked, rank: { sort } } : { objects, rank };
}

function ranked(objects: SceneObject[], item: Item, rank: Description, middle: boolean, scene: Scene): SceneObject[] {
  if (objects.length === 0) return [];
  if (middle && objects.length % 2 === 0) throw new Declined(`None of ${objects.length} objects is the middle one.`);
  const nth = middle ? (objects.length + 1) / 2 : item.nth;
  if (typeof item.quantity === "number") return narrow(objects, { ...rank, first: item.quantity }, scene);
  if (nth !== undefined || !meansAll(item)) return narrow(objects, { ...rank, nth: nth ?? 1 }, scene);

  const sorted = narrow(objects, rank, scene);
  const isBySize = rank.sort === "biggest" || rank.sort === "smallest";
  if (isBySize || sorted.length < 2) return sorted.filter((object) => areSameSize(object, sorted[0]!));
  throw new Declined(`How many of ${nameAll(scene, idsIn(sorted))} are meant?`);
}
