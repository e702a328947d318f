import { planarDistance, type Point, radiusOf } from "../../intents/geometry.ts";
import type { Selection } from "../../intents/language/selector.ts";
import type { SceneObject } from "../../intents/scene.ts";
import { type Description, readDescription } from "./description.ts";
import { Absent, Declined, Misread } from "./doubts.ts";
import { headingOf, isPlace, lengthIn, pointIn } from "./places.ts";
import { idsIn, isSolid, objectsOf, regionsFor, resolve, resolveText, type Setting } from "./referents.ts";
import { type Put, type Relation, RELATIONS, type Shift } from "./reply.ts";
import { isRelative, traitsOf } from "./traits.ts";

/** An entry of a goal, as users write it. */
export type Entry = Readonly<Record<string, unknown>>;

/** What a step asks for. */
export interface Wish {
  readonly entries: readonly Entry[];
  /** All that it may move. */
  readonly subjects: readonly SceneObject[];
  /** What those are put beside. If one of these moves later, the wish has had its turn. */
  readonly landmarks?: readonly SceneObject[];
}

/** The gap left by "away from": at least, and beyond what there is now. In metres. */
const AWAY = { least: 0.15, more: 0.06 };

/** The gap between an object and one that it is put diagonally to, in metres. */
const DIAGONAL_GAP = 0.03;

export const selectorOf = ({ objects, count }: Selection): object => ({
  among: idsIn(objects),
  ...count < objects.length && { any: count },
});

export const allOf = (objects: readonly SceneObject[]): Selection => ({
  objects,
  count: objects.length,
  ordered: false,
});

const isFree = ({ objects, count }: Selection): boolean => count < objects.length;

/** The selections that leave no choice, as one, and then the others. */
export function merged(parts: readonly Selection[]): Selection[] {
  const fixed = objectsOf(parts.filter((part) => !isFree(part)));
  return [...fixed.length > 0 ? [allOf(fixed)] : [], ...parts.filter(isFree)];
}

/** The objects that a step is about, noted so that a later "it" can mean them. */
export async function subjectsOf(text: string, setting: Setting): Promise<Selection[]> {
  const parts = await resolveText(text, setting, { prefers: isSolid });
  setting.mentions.push(idsIn(objectsOf(parts)));
  return parts;
}

export async function wishToPut(step: Put, setting: Setting): Promise<Wish> {
  const relation = RELATIONS.find((key) => key in step)!, text = (step as Record<Relation, string>)[relation];
  const side = text.match(/^(?:the )?((?:top |bottom )?(?:left|right)|front)(?: side)? of (?!the table)(.+)/i);
  if (side && ["to", "on", "in", "next to"].includes(relation)) {
    return wishToShift({ move: step.move, direction: side[1] as Shift["direction"], of: side[2]! }, setting);
  }

  const parts = merged(await subjectsOf(step.move, setting)), subjects = objectsOf(parts);
  const forEach = (entry: (selector: object) => Entry) => parts.map((part) => entry(selectorOf(part)));
  const point = pointIn(text);
  if (point) return { subjects, entries: forEach((selector) => ({ place: [selector, point] })) };
  if (/^(the )?table(top)?$/i.test(text)) {
    if (relation === "out of") throw new Declined("The arm only puts things down on the table, not off it.");
    return { subjects, entries: forEach((selector) => ({ on: [selector, "table"] })) };
  }

  const target = readDescription(text.replace(/^(on )?(the )?top of (?!the table)/i, ""));
  const isEach = readDescription(step.move).items.some(({ quantity }) => quantity === "each");
  const send = (part: Selection) => sendTo(part, relation, target, isEach, setting);
  const wishes: Wish[] = [];
  for (const part of parts) wishes.push(target.items.some(isRelative) ? await pairUp(part, send) : await send(part));
  return {
    subjects: wishes.flatMap(({ subjects }) => subjects),
    entries: wishes.flatMap(({ entries }) => entries),
    landmarks: wishes.flatMap(({ landmarks = [] }) => landmarks),
  };
}

/** Each object to a destination that depends on it. One that has none stays, as long as some have one. */
async function pairUp(part: Selection, send: (part: Selection) => Promise<Wish>): Promise<Wish> {
  const wishes: Wish[] = [];
  let lack: Absent | undefined;
  for (const object of part.objects) {
    try {
      wishes.push(await send(allOf([object])));
    } catch (error) {
      if (!(error instanceof Absent)) throw error;
      lack = error;
    }
  }
  if (wishes.length === 0) throw lack;
  const subjects = wishes.flatMap(({ subjects }) => subjects);
  if (isFree(part) && part.count === 1) return { subjects, entries: [{ any: wishes.map(({ entries }) => entries) }] };
  return { subjects, entries: wishes.slice(0, part.count).flatMap(({ entries }) => entries) };
}

async function sendTo(
  part: Selection,
  relation: Relation,
  target: Description,
  isEach: boolean,
  setting: Setting,
): Promise<Wish> {
  const subjects = part.objects, moved = selectorOf(part), [first] = target.items;
  const oneEach = target.items.some((item) => traitsOf(item).oneEach || item.quantity === "each") ||
    (isEach && first!.quantity === 1);

  if (target.items.every(isPlace)) {
    if (!["in", "on", "to", "next to", "across", "around"].includes(relation)) {
      throw new Misread(`"${relation}" needs objects, and ${JSON.stringify(target.text)} is a place`);
    }
    const names = (await regionsFor(target, "destination", setting, subjects)).map(({ name }) => name);
    const isOneForAll = !oneEach && names.length > 1 && !first!.words.at(-1)!.endsWith("s");
    if (isOneForAll) return { subjects, entries: [{ any: names.map((name) => ({ place: [moved, name] })) }] };
    return { subjects, entries: [{ place: [moved, names], one_each: oneEach || names.length >= part.count }] };
  }

  const prefers = (object: SceneObject) => isSolid(object) !== (relation === "in");
  const parts = await resolve(target, setting, { subjects, prefers }), targets = objectsOf(parts);
  setting.mentions.splice(-1, 0, idsIn(targets));
  const chosen = parts.length === 1 && parts[0]!.count === 1 && !oneEach ? parts[0]! : allOf(targets);
  const pair = [moved, selectorOf(chosen)], pairing = oneEach && { one_each: true };
  const beside = (entry: Entry): Wish => ({ subjects, entries: [entry], landmarks: targets });
  const two = () => {
    if (targets.length === 2) return idsIn(targets).map((id) => ({ among: [id] }));
    throw new Declined(`Which two objects are meant by ${JSON.stringify(target.text)}?`);
  };

  switch (relation === "to" && targets.every(isSolid) ? "next to" : relation) {
    case "in":
    case "to":
    case "on":
      if (relation === "in" && targets.some(isSolid)) {
        throw new Misread(`nothing can go in ${JSON.stringify(target.text)}, which is solid`);
      }
      return { subjects, entries: [{ [targets.some(isSolid) ? "on" : "inside"]: pair, ...pairing }] };
    case "under":
      return { subjects: [...subjects, ...targets], entries: [{ on: pair.toReversed(), ...pairing }] };
    case "across":
      return { subjects, entries: [{ on: [moved, two()], across: true }] };
    case "out of":
      return { subjects, entries: [{ outside: [moved, selectorOf(allOf(targets))] }, { on: [moved, "table"] }] };
    case "next to":
      return beside({ near: pair, ...pairing });
    case "away from":
      return beside({ apart: [moved, selectorOf(allOf(targets))], gap: awayFrom(subjects, targets) });
    case "between":
      return beside({ between: [moved, ...two()] });
    case "around":
      return beside({ polygon: selectorOf(without(part, targets)), around: selectorOf(allOf(targets)) });
  }
}

export function without({ objects, count }: Selection, unwanted: readonly SceneObject[]): Selection {
  const kept = objects.filter((object) => !unwanted.includes(object));
  return { objects: kept, count: Math.min(count, kept.length), ordered: false };
}

function awayFrom(subjects: readonly SceneObject[], targets: readonly SceneObject[]): number {
  const gaps = subjects.flatMap((a) =>
    targets.filter((b) => b !== a).map((b) =>
      planarDistance(a.pose.position, b.pose.position) - radiusOf(a) - radiusOf(b)
    )
  );
  return Math.max(AWAY.least, gaps.length === 1 ? gaps[0]! + AWAY.more : 0);
}

const SIDES = new Map([["1,0", "behind"], ["-1,0", "in_front_of"], ["0,1", "left_of"], ["0,-1", "right_of"]]);

export async function wishToShift({ move, direction, by, of }: Shift, setting: Setting): Promise<Wish> {
  const parts = merged(await subjectsOf(move, setting)), subjects = objectsOf(parts);
  const forEach = (entry: (selector: object) => Entry) => parts.map((part) => entry(selectorOf(part)));
  const heading = headingOf(direction.split(" ")), length = by === undefined ? undefined : lengthIn(by);
  const along = (metres: number): Point => {
    const scale = metres / Math.hypot(...heading);
    return [heading[0] * scale, heading[1] * scale];
  };

  if (of !== undefined && /^(the )?table$/i.test(of)) return wishToPut({ move, to: direction }, setting);
  if (of === undefined) {
    if (!length) return wishToPut({ move, to: direction }, setting);
    return { subjects, entries: forEach((selector) => ({ shift: [selector, along(length.metres)] })) };
  }

  const [anchor, ...more] = merged(await resolveText(of, setting, { subjects, prefers: isSolid }));
  const landmarks = objectsOf([anchor!, ...more]), reference = selectorOf(more.length > 0 ? allOf(landmarks) : anchor!);
  const side = SIDES.get(heading.join()), isClose = !length || (!length.exact && length.metres < 0.1);
  if (side && isClose) {
    const close = (selector: object) => length ? { near: [selector, reference] } : {};
    return {
      subjects,
      landmarks,
      entries: forEach((selector) => ({ [side]: [selector, reference], ...close(selector) })),
    };
  }
  // An exact length is between centres, unless the two would then touch.
  const touching = Math.max(...subjects.map(radiusOf)) +
    Math.max(...landmarks.map(({ size }) => Math.max(size[0], size[1]) / 2));
  const metres = length?.exact && length.metres > touching
    ? length.metres
    : touching + (length?.metres ?? DIAGONAL_GAP);
  return { subjects, landmarks, entries: forEach((selector) => ({ offset: [selector, reference, along(metres)] })) };
}
