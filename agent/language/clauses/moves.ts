import { planarDistance, radiusOf } from "../../../intents/geometry.ts";
import type { Side } from "../../../intents/goals/placement/beside.ts";
import type { Description } from "../../../intents/goals/selectors/description.ts";
import { isMovable, type Selection } from "../../../intents/goals/selectors/selector.ts";
import type { GoalEntry } from "../../../intents/goals/spec.ts";
import { beneath, HOW_TO_DECLARE, type SceneObject } from "../../../intents/scene.ts";
import { Declined, Misread } from "../errors.ts";
import { type PutStep, type Relation, RELATIONS, type ShiftStep } from "../prompt/reply.ts";
import { type NounPhrase, readDescription } from "../references/description.ts";
import { lengthIn, pointIn } from "../references/measures.ts";
import { isGeneric, isPlural } from "../references/names.ts";
import { headingOf, isPlace } from "../references/places.ts";
import { regionsFor, resolve, resolveText } from "../references/referents.ts";
import {
  all,
  among,
  idsIn,
  isFree,
  isSolid,
  merged,
  objectsOf,
  type ReferenceContext,
  selectorOf,
  without,
} from "../references/selections.ts";
import { isRelative, traitsOf } from "../references/traits.ts";
import { type GoalClause, isTable, joined, subjectsOf, wherePossible } from "./clause.ts";

/** The gap left by "away from": at least, and beyond what there is now. In metres. */
const AWAY = { least: 0.15, more: 0.06 };

/** The gap between an object and one that it is put diagonally to, in metres. */
const DIAGONAL_GAP = 0.03;

/** A vague length below this, in metres, means next to. */
const CLOSE = 0.1;

const SIDES: Record<string, Side> = { "1,0": "behind", "-1,0": "in_front_of", "0,1": "left_of", "0,-1": "right_of" };

/** What is in front of an object is on the robot's side of it, but an object that moves to the front moves away. */
const OF_A_MOTION: Record<string, string> = { front: "forward" };
const OF_A_PLACE: Record<string, string> = { backward: "behind" };

/** A destination that is really a direction, such as "the left of the bowl". */
const SIDE_OF = /^(?:the )?((?:top |bottom )?(?:left|right)|front|bottom)(?: side)? of (?!the table)(.+)/i;

/** The same, as "the bowl's left-hand side". */
const POSSESSIVE = /^(.+)['’]s (left|right|front)\b.*/i;

const MIDDLE_OF_TWO = /^(?:the )?(?:(?:middle|center) of|(?:gap|space) between) (.+ and .+)/i;

interface Destination {
  readonly relation: Relation;
  readonly target: NounPhrase;
  /** No two objects may share it. */
  readonly oneEach: boolean;
}

/** Whether a description says only where things are, or which to leave out, and nothing of their kind. */
export const isEverything = ({ items }: NounPhrase): boolean =>
  items.every(({ words, quantity, not }) =>
    not.length === 0 && typeof quantity !== "number" && words.some(isGeneric) &&
    (quantity !== undefined || words.some(isPlural)) &&
    words.every((word) => isGeneric(word) || OTHERS.includes(word))
  );

const OTHERS = ["other", "remaining"];

const targetIn = (text: string): NounPhrase => readDescription(text.replace(/^(on )?(the )?top of (?!the table)/i, ""));

/** Which objects a destination is taken to mean where its words leave it open. */
const suiting = (relation: Relation) => (object: SceneObject): boolean =>
  isSolid(object) !== (relation === "in" || relation === "out of");

/** The objects that may be meant to move. "Everything" has containers too, but no furniture and no destination. */
async function meantBy(move: string, relation: Relation, text: string, setting: ReferenceContext) {
  if (!isEverything(readDescription(move))) return isSolid;
  const items = pointIn(text) || isTable(text) ? [] : targetIn(text).items;
  if (items.some(isRelative)) return isSolid;
  const role = { subjects: [], prefers: suiting(relation), open: true };
  const targets = items.every(isPlace) ? [] : objectsOf(await resolve(targetIn(text), setting, role));
  const staying = targets.filter((it) => !isSolid(it)).flatMap((host) => [host, ...beneath(setting.scene, host)]);
  // A container that an earlier step has spoken of has its part already.
  const spokenOf = setting.mentions.slice(setting.earlierMentions).flat();
  return (object: SceneObject) =>
    isMovable(object) && !staying.includes(object) && (isSolid(object) || !spokenOf.includes(object.id));
}

function forEach(parts: readonly Selection[], entryOf: (moved: Description) => GoalEntry): GoalClause {
  return { subjects: objectsOf(parts), entries: merged(parts).map(selectorOf).map(entryOf) };
}

export async function clauseToPut(step: PutStep, setting: ReferenceContext): Promise<GoalClause> {
  const relation = RELATIONS.find((key) => key in step)!,
    text = (step as Record<Relation, string>)[relation].replace(POSSESSIVE, "the $2 of $1");
  const [, direction, of] = text.match(SIDE_OF) ?? [];
  const ends = text.match(MIDDLE_OF_TWO)?.[1];
  if (ends) return clauseToPut({ move: step.move, between: ends }, setting);
  if (direction && of) {
    return clauseToShift({ move: step.move, direction: direction as ShiftStep["direction"], of }, setting);
  }

  // Clearing out what is already empty is done, and no fault.
  const isClearing = relation === "out of" && /\bthings\b/.test(step.move);
  if (isClearing && objectsOf(await resolveText(step.move, setting, { open: true })).length === 0) return joined([]);

  const parts = await subjectsOf(step.move, setting, await meantBy(step.move, relation, text, setting));
  const point = pointIn(text);
  if (point) return { ...forEach(parts, (moved) => ({ place: [moved, point] })), sort: "place" };
  if (isTable(text) && relation === "out of") throw new Declined("The arm cannot put anything off the table.");
  if (isTable(text) && !["on", "to", "in"].includes(relation)) {
    throw new Misread(`nothing can be "${relation}" the table`);
  }
  if (isTable(text)) return forEach(parts, (moved) => ({ on: [moved, "table"] }));

  const target = targetIn(text), { items } = target;
  const isEachToOne = readDescription(step.move).items[0]!.quantity === "each" && items[0]!.quantity === 1;
  const oneEach = isEachToOne || items.some((item) => traitsOf(item).oneEach || item.quantity === "each");
  const send = (part: Selection, to = target) => sendTo(part, { relation, target: to, oneEach }, setting);

  const clauses: GoalClause[] = [];
  const isRespective = parts.length > 1 && parts.length === items.length && !target.either && relation !== "between";
  for (const [i, part] of (isRespective || items.some(isRelative) ? parts : merged(parts)).entries()) {
    if (isRespective) clauses.push(await send(part, { ...target, items: [items[i]!] }));
    else clauses.push(items.some(isRelative) ? await pairUp(part, send) : await send(part));
  }
  return joined(clauses);
}

/** Each object to a destination that depends on it, such as the bowl of its colour. */
async function pairUp(part: Selection, send: (part: Selection) => Promise<GoalClause>): Promise<GoalClause> {
  const clauses = await wherePossible(part.objects, (object) => send(all([object])));
  if (!isFree(part)) return joined(clauses);
  if (part.count === 1) return { ...joined(clauses), entries: [{ any: clauses.map(({ entries }) => entries) }] };
  if (clauses.length < part.count) throw new Declined(`Only ${clauses.length} of them have such a place to go to.`);
  return joined(clauses.slice(0, part.count));
}

async function sendTo(part: Selection, destination: Destination, setting: ReferenceContext): Promise<GoalClause> {
  const { relation, target, oneEach } = destination, subjects = part.objects;
  if (target.items.every(isPlace)) {
    return { subjects, sort: "place", entries: [await entryForPlace(part, destination, setting)] };
  }

  const parts = await resolve(target, setting, { subjects, prefers: suiting(relation), open: relation === "out of" });
  const targets = objectsOf(parts);
  setting.mentions.splice(-1, 0, idsIn(targets));
  if (target.items[0]!.quantity === "each" && isFree(part) && ["in", "on", "to"].includes(relation)) {
    return { subjects, anchors: targets, entries: targets.map((host) => ({ on: [selectorOf(part), among([host])] })) };
  }
  const moved = selectorOf(part), isOneForAll = parts.length === 1 && parts[0]!.count === 1 && !oneEach;
  const pair = [moved, isOneForAll ? selectorOf(parts[0]!) : among(targets)] as const;
  const beside = (entry: GoalEntry): GoalClause => ({ subjects, entries: [entry], anchors: targets });
  const sort = targets.some(isSolid) ? "support" : "place";
  const putting = (entry: GoalEntry): GoalClause => ({ ...beside(entry), sort });
  const two = () => {
    if (targets.length === 2) return [among(targets.slice(0, 1)), among(targets.slice(1))] as const;
    throw new Declined(`Which two objects are meant by ${JSON.stringify(target.text)}?`);
  };

  const areSolid = targets.every(isSolid);
  const isOnBoth = relation === "on" && areSolid && part.count === 1 && targets.length === 2 &&
    !parts.some(isFree) && targets.every((it) => !beneath(setting.scene, it).some((below) => targets.includes(below)));
  const isUpTo = relation === "to" && areSolid;
  const isAcrossOne = relation === "across" && targets.length === 1;
  switch (isOnBoth ? "across" : isUpTo ? "next to" : isAcrossOne ? "on" : relation) {
    case "in":
      if (targets.some(isSolid)) {
        // A second try could only turn "in" into something that was not asked for.
        throw new Declined(`Nothing can go in ${JSON.stringify(target.text)}, which is solid. ${HOW_TO_DECLARE}.`);
      }
      return putting({ inside: pair, one_each: oneEach });
    case "to":
    case "on":
      return putting({ [targets.some(isSolid) ? "on" : "inside"]: pair, one_each: oneEach });
    case "under":
      return { subjects: [...subjects, ...targets], entries: [{ on: [pair[1], pair[0]], one_each: oneEach }] };
    case "across":
      return putting({ pyramid: [two(), moved] });
    case "out of":
      if (targets.length === 0) throw new Misread(`${JSON.stringify(target.text)} is not on the table`);
      return { ...beside({ outside: [moved, among(targets)], on: [moved, "table"] }), sort: "removal" };
    case "next to":
      return beside({ near: pair, one_each: oneEach });
    case "away from":
      return beside({ apart: [moved, among(targets)], gap: gapToBeAway(subjects, targets) });
    case "between":
      return beside({ between: [moved, ...two()] });
    case "around":
      return beside({ polygon: selectorOf(without(part, targets)), around: among(targets) });
  }
}

async function entryForPlace(part: Selection, destination: Destination, setting: ReferenceContext): Promise<GoalEntry> {
  const { relation, target, oneEach } = destination;
  if (!["in", "on", "to", "next to"].includes(relation)) {
    throw new Misread(`"${relation}" needs objects, and ${JSON.stringify(target.text)} is a place`);
  }
  const names = (await regionsFor(target, "destination", setting, part.objects)).map(({ name }) => name);
  const moved = selectorOf(part), isSpread = oneEach || target.items.some(({ words }) => words.some(isPlural));
  if (!isSpread) return { any: names.map((name) => ({ place: [moved, name] })) };
  return { place: [moved, names], one_each: oneEach || names.length >= part.count };
}

function gapToBeAway([subject, ...more]: readonly SceneObject[], [target, ...others]: readonly SceneObject[]): number {
  if (!subject || !target || more.length + others.length > 0) return AWAY.least;
  const gap = planarDistance(subject.pose.position, target.pose.position) - radiusOf(subject) - radiusOf(target);
  return Math.max(AWAY.least, gap + AWAY.more);
}

export async function clauseToShift(step: ShiftStep, setting: ReferenceContext): Promise<GoalClause> {
  const { move, direction, by, of } = step;
  const isOfTable = of !== undefined && (isTable(of) || /^(the )?(center|middle)( of the table)?$/i.test(of));
  if (isOfTable && by !== undefined) throw new Declined("A length is measured from an object. Or give coordinates.");
  if (isOfTable || (of ?? by) === undefined) return clauseToPut({ move, to: direction }, setting);
  const parts = await subjectsOf(move, setting), subjects = objectsOf(parts);
  const length = by === undefined ? undefined : lengthIn(by);
  const [x, y] = headingOf(((of === undefined ? OF_A_MOTION : OF_A_PLACE)[direction] ?? direction).split(" "));
  const along = (metres: number) => [x * metres / Math.hypot(x, y), y * metres / Math.hypot(x, y)] as const;
  if (of === undefined) return forEach(parts, (moved) => ({ shift: [moved, along(length!.metres)] }));

  if (readDescription(of).items.every(isPlace)) throw new Misread(`${JSON.stringify(of)} is a place, and no object`);
  const named = merged(await resolveText(of, setting, { subjects, prefers: isSolid })), anchors = objectsOf(named);
  const anchor = named.length === 1 ? selectorOf(named[0]!) : among(anchors), side = SIDES[`${x},${y}`];
  if (side && (!length || (!length.exact && length.metres < CLOSE))) {
    const clause = forEach(parts, (moved) => ({ [side]: [moved, anchor], ...length && { near: [moved, anchor] } }));
    return { ...clause, anchors };
  }
  // An exact length is between centres, unless the two would then touch.
  const touching = Math.max(...subjects.map(radiusOf)) +
    Math.max(...anchors.flatMap(({ size }) => size.slice(0, 2))) / 2;
  const metres = length?.exact && length.metres > touching
    ? length.metres
    : touching + (length?.metres ?? DIAGONAL_GAP);
  return { ...forEach(parts, (moved) => ({ offset: [moved, anchor, along(metres)] })), anchors };
}
