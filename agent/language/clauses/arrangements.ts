import { colourOf, descriptionOf, kindOf, lookUp } from "../../../intents/catalogue.ts";
import { bulkOf } from "../../../intents/geometry.ts";
import type { PlaceSpec } from "../../../intents/goals/selectors/clause.ts";
import type { Selection } from "../../../intents/goals/selectors/selector.ts";
import type { GoalEntry } from "../../../intents/goals/spec.ts";
import { type Id, type SceneObject } from "../../../intents/scene.ts";
import { Declined } from "../errors.ts";
import type { ArrangeStep, GroupStep, SeparateStep, StackStep, SwapStep } from "../prompt/reply.ts";
import { readDescription } from "../references/description.ts";
import { pointIn } from "../references/measures.ts";
import { areSameSize } from "../references/names.ts";
import { isPlace } from "../references/places.ts";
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
  some,
  without,
} from "../references/selections.ts";
import { isRelative } from "../references/traits.ts";
import { entryToStandLike, type GoalClause, isTable, joined, subjectsOf, wherePossible } from "./clause.ts";

type Attribute = NonNullable<StackStep["per"]>;

const CORNER_COUNTS = new Map([["triangle", 3], ["square", 4]]);

const isDirection = (order = ""): order is `${string} to ${string}` => order.includes(" to ");

const isMutual = (text: string): boolean => /each other|one another/i.test(text);

const countOf = (parts: readonly Selection[]): number => parts.reduce((sum, { count }) => sum + count, 0);

function partition(objects: readonly SceneObject[], attribute: Attribute): SceneObject[][] {
  const keys = {
    color: (object: SceneObject) => colourOf(descriptionOf(object)),
    kind: ({ label }: SceneObject) => lookUp(label)?.name ?? kindOf(label),
    size: (object: SceneObject) => objects.find((other) => areSameSize(other, object)),
  };
  const groups = Map.groupBy<unknown, SceneObject>(objects, keys[attribute]), [unknown] = groups.get(undefined) ?? [];
  if (unknown) throw new Declined(`The colour of the ${unknown.label} is not known.`);
  return [...groups.values()];
}

/** The places of a tower or a row in turn, each with the objects that may fill it. */
function inOrder(parts: readonly Selection[], order: StackStep["order"] | ArrangeStep["order"]): readonly Selection[] {
  const objects = objectsOf(parts);
  if (order === "alternating") {
    const colours = partition(objects, "color").toSorted((a, b) => b.length - a.length);
    const [most = [], next = []] = colours;
    if (most.length > next.length + 1) throw new Declined("These cannot alternate: there are too many of one colour.");
    return most.flatMap((_, round) => colours.filter(({ length }) => round < length).map((alike) => some(1, alike)));
  }
  if (!order?.startsWith("biggest") && !order?.startsWith("smallest")) return parts;
  if (parts.some(isFree)) throw new Declined("Which objects are to be ordered by size?");
  const sizes = partition(objects.toSorted((a, b) => bulkOf(b) - bulkOf(a)), "size").map(all);
  return order.startsWith("biggest") ? sizes : sizes.toReversed();
}

/** The modifier `at` of the goal language, or else the solid that was named. */
async function siteOf(
  text: string | undefined,
  subjects: readonly SceneObject[],
  setting: ReferenceContext,
): Promise<{ site: { at?: PlaceSpec }; base?: Selection; container?: Selection }> {
  if (text === undefined || isTable(text)) return { site: {} };
  const point = pointIn(text);
  if (point) return { site: { at: point } };
  const site = readDescription(text);
  if (site.items.every(isPlace)) {
    return { site: { at: (await regionsFor(site, "destination", setting, subjects)).map(({ name }) => name) } };
  }
  const hosts = objectsOf(await resolve(site, setting, { subjects, prefers: (object) => !isSolid(object) }));
  if (hosts.some(isSolid)) return { site: {}, base: some(1, hosts) };
  const areContainers = hosts.every(({ form }) => form === "container");
  return { site: { at: among(hosts) }, ...areContainers && { container: some(1, hosts) } };
}

/** The same clause for each group of objects that are alike, or for all of them as one. */
async function forGroups(
  parts: readonly Selection[],
  { per, at }: Pick<StackStep, "per" | "at">,
  entriesOf: (parts: readonly Selection[]) => Promise<GoalEntry[]>,
): Promise<GoalClause> {
  const isPaired = at !== undefined && !pointIn(at) && readDescription(at).items.some(isRelative);
  const attribute = per ?? (isPaired && /match|same|own/.test(at) ? "color" : undefined);
  const groups = attribute ? partition(objectsOf(parts), attribute).map((alike) => [all(alike)]) : [parts];
  const clause = joined(
    await wherePossible(groups, async (group) => ({ subjects: objectsOf(group), entries: await entriesOf(group) })),
  );
  if (clause.entries.length === 0) throw new Declined("That takes at least two objects, and only one matches.");
  return clause;
}

export async function clauseToStack(step: StackStep, setting: ReferenceContext): Promise<GoalClause> {
  return forGroups(await subjectsOf(step.stack, setting), step, async (parts) => {
    const objects = objectsOf(parts), { base, site } = await siteOf(step.at, objects, setting);
    const end = (text: string | undefined) =>
      text === undefined ? [] : resolveText(text, setting, { prefers: (object) => objects.includes(object) });
    const bottom = [...base ? [base] : [], ...await end(step.bottom)], top = await end(step.top);
    const rest = parts.map((part) => without(part, objectsOf([...bottom, ...top]))).filter(({ count }) => count > 0);
    // With no order given, that of the list serves as well as any for things of one kind, and may have been meant.
    const isListOrder = step.order || new Set(objects.map(({ label }) => kindOf(label))).size === 1;
    const isFromTop = step.order === undefined && parts.length > 2 && objectsOf(top).includes(objects[0]!);
    const middle = step.order === "top to bottom" || isFromTop
      ? rest.toReversed()
      : inOrder(isListOrder ? rest : merged(rest), step.order);
    const tiers = [...bottom, ...middle, ...top];
    if (countOf(tiers) > 1) return [{ stack: tiers.map(selectorOf), ...site }];
    return site.at === undefined ? [] : [{ place: [selectorOf(tiers[0]!), site.at] }];
  });
}

export async function clauseToArrange(step: ArrangeStep, setting: ReferenceContext): Promise<GoalClause> {
  const { arrange, shape, order, at } = step;
  if (shape === "other") {
    throw new Declined("Only lines, circles, triangles, squares and pyramids can be asked for in words.");
  }
  const parts = await subjectsOf(arrange, setting), subjects = objectsOf(parts);
  const { base, container, site } = await siteOf(at, subjects, setting), slots = inOrder(parts, order).map(selectorOf);
  const hub = base ?? container;
  if (hub && shape === "circle") return { subjects, entries: [{ polygon: slots, around: selectorOf(hub) }] };
  if (base) throw new Declined(`A ${shape} can be made on the table or in a zone, not on another object.`);

  if (shape === "pyramid") return { subjects, entries: [{ pyramid: slots, ...site }] };
  if (shape.endsWith("line")) {
    const isUpright = shape === "vertical line" || (shape === "line" && /left|right/.test(at ?? ""));
    const usual = isDirection(order) ? order : isUpright ? "top to bottom" : "left to right";
    return { subjects, entries: [{ row: slots, direction: shape === "diagonal line" ? "diagonal" : usual, ...site }] };
  }
  const count = countOf(parts), corners = CORNER_COUNTS.get(shape) ?? count;
  if (count !== corners) throw new Declined(`A ${shape} takes ${corners} objects, not ${count}. Which are meant?`);
  return { subjects, entries: [{ polygon: slots, ...site }] };
}

export async function clauseToGroup(step: GroupStep, setting: ReferenceContext): Promise<GoalClause> {
  const parts = await subjectsOf(step.group, setting), subjects = objectsOf(parts), { per, at } = step;
  if (parts.some(isFree)) throw new Declined("Which objects are to be grouped?");
  if (at === undefined || isTable(at)) {
    return { subjects, entries: [{ groups: (per ? partition(subjects, per) : [subjects]).map(among) }] };
  }
  if (per && per !== "color") throw new Declined(`Which group is to go to which of ${JSON.stringify(at)}?`);
  const site = per && !readDescription(at).items.some(isRelative) ? `matching ${at.replace(/^the /, "")}` : at;
  return forGroups(parts, { per, at: site }, async (parts) => {
    const objects = objectsOf(parts), { site: { at }, base } = await siteOf(site, objects, setting);
    return [base ? { near: [among(objects), selectorOf(base)] } : { place: [among(objects), at!] }];
  });
}

export async function clauseToSeparate(step: SeparateStep, setting: ReferenceContext): Promise<GoalClause> {
  const these = objectsOf(await subjectsOf(step.separate, setting));
  const named = isMutual(step.from)
    ? []
    : objectsOf(await resolveText(step.from, setting, { subjects: these, prefers: isSolid }));
  const those = named.filter((object) => !these.includes(object));
  if (these.length > 1 && those.length > 1) {
    return { subjects: [...these, ...those], entries: [{ groups: [these, those].map(among) }] };
  }
  return { subjects: these, entries: [{ apart: [among(these), among(those.length > 0 ? those : these)] }] };
}

export async function clauseToSwap(step: SwapStep, setting: ReferenceContext): Promise<GoalClause> {
  const these = objectsOf(await subjectsOf(step.swap, setting));
  const those = isMutual(step.with) ? [] : await resolveText(step.with, setting, { subjects: these, prefers: isSolid });
  const subjects = objectsOf([all(these), ...those]);
  const [a, b, extra] = idsIn(subjects);
  if (a === undefined || b === undefined || extra !== undefined) {
    throw new Declined("Which two objects are to be swapped?");
  }
  setting.mentions.push([a, b]);
  const swapped = (id: Id) => id === a ? b : id === b ? a : id;
  // What rests on either is to rest on the other.
  const concerned = setting.scene.objects.filter((it) => [it.id, ...it.supports].some((id) => swapped(id) !== id));
  const exchanged = concerned.map((it) => ({ ...it, id: swapped(it.id), supports: it.supports.map(swapped) }));
  return { subjects: concerned, entries: exchanged.map(entryToStandLike) };
}
