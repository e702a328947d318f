import { colourOf, kindOf, lookUp } from "../../intents/catalogue.ts";
import type { Selection } from "../../intents/language/selector.ts";
import type { SceneObject } from "../../intents/scene.ts";
import { readDescription } from "./description.ts";
import { Absent, Declined } from "./doubts.ts";
import { allOf, type Entry, merged, selectorOf, subjectsOf, type Wish, without } from "./moves.ts";
import { SAME_SIZE, sizeOf } from "./names.ts";
import { isPlace, pointIn } from "./places.ts";
import { idsIn, isSolid, objectsOf, regionsFor, resolve, resolveText, type Setting } from "./referents.ts";
import type { Arrange, Group, Stack } from "./reply.ts";

type Attribute = NonNullable<Stack["per"]>;

function partition(objects: readonly SceneObject[], attribute: Attribute): SceneObject[][] {
  const keys = {
    color: ({ label }: SceneObject) => colourOf(label),
    kind: ({ label }: SceneObject) => lookUp(label)?.name ?? kindOf(label),
    size: (object: SceneObject) => objects.find((other) => Math.abs(sizeOf(other) - sizeOf(object)) < SAME_SIZE),
  };
  const groups = Map.groupBy<unknown, SceneObject>(objects, keys[attribute]);
  if (groups.has(undefined)) throw new Declined(`The label of ${groups.get(undefined)![0]!.label} tells no colour.`);
  return [...groups.values()];
}

/** Places to fill in turn, from two or more colours, beginning with the commonest. */
function alternating(parts: readonly Selection[]): Selection[] {
  const objects = objectsOf(parts), colours = partition(objects, "color").toSorted((a, b) => b.length - a.length);
  if (colours.length < 2 || colours[0]!.length > colours[1]!.length + 1) {
    throw new Declined("These objects cannot alternate: there are too many of one colour.");
  }
  return colours[0]!.flatMap((_, round) =>
    colours.filter(({ length }) => round < length).map((objects) => ({ objects, count: 1, ordered: false }))
  );
}

/** Biggest first. Objects of one size share their places. */
function bySize(parts: readonly Selection[]): Selection[] {
  if (parts.some(({ objects, count }) => count < objects.length)) {
    throw new Declined("Say which objects to order by size.");
  }
  return partition(objectsOf(parts).toSorted((a, b) => sizeOf(b) - sizeOf(a)), "size").map(allOf);
}

/** The modifier `at` of the goal language, or the solid that is to be underneath. */
async function siteOf(
  text: string | undefined,
  subjects: readonly SceneObject[],
  setting: Setting,
): Promise<{ at?: unknown; base?: Selection }> {
  if (text === undefined || /^(the )?table$/i.test(text)) return {};
  const point = pointIn(text);
  if (point) return { at: point };
  const site = readDescription(text);
  if (site.items.every(isPlace)) {
    return { at: (await regionsFor(site, "destination", setting, subjects)).map(({ name }) => name) };
  }
  const hosts = objectsOf(await resolve(site, setting, { subjects, prefers: (object) => !isSolid(object) }));
  return hosts.some(isSolid) ? { base: { objects: hosts, count: 1, ordered: false } } : { at: { among: idsIn(hosts) } };
}

/** One wish for each group. A group for which there is no site is left alone, as long as some have one. */
async function forGroups(
  parts: readonly Selection[],
  per: Attribute | undefined,
  entriesOf: (parts: readonly Selection[]) => Promise<Entry[]>,
): Promise<Wish> {
  const subjects = objectsOf(parts), entries: Entry[] = [];
  let lack: Absent | undefined;
  for (const group of per ? partition(subjects, per).map((objects) => [allOf(objects)]) : [parts]) {
    try {
      entries.push(...await entriesOf(group));
    } catch (error) {
      if (!(error instanceof Absent)) throw error;
      lack = error;
    }
  }
  if (entries.length === 0) {
    throw lack ?? new Declined("That takes at least two objects of a sort, and there is only one.");
  }
  return { subjects, entries };
}

export async function wishToStack(step: Stack, setting: Setting): Promise<Wish> {
  const all = await subjectsOf(step.stack, setting);
  return forGroups(all, step.per, async (parts) => {
    const objects = objectsOf(parts), { at, base } = await siteOf(step.at, objects, setting);
    const end = async (text: string | undefined) => {
      if (text === undefined) return [];
      const among = step.per ? { ...setting, scene: { ...setting.scene, objects } } : setting;
      return await resolveText(text, among, { prefers: (object) => objects.includes(object) });
    };
    const bottom = [...base ? [base] : [], ...await end(step.bottom)], top = await end(step.top);
    const rest = parts.map((part) => without(part, objectsOf([...bottom, ...top]))).filter(({ count }) => count > 0);
    const tiers = [...bottom, ...rest.length > 0 ? inOrder(rest, step.order) : [], ...top];
    const height = tiers.reduce((sum, { count }) => sum + count, 0);
    if (height > 1) return [{ stack: tiers.map(selectorOf), ...at !== undefined && { at } }];
    return at === undefined ? [] : [{ place: [selectorOf(tiers[0]!), at] }];
  });
}

function inOrder(parts: readonly Selection[], order: Stack["order"]): readonly Selection[] {
  if (order === "alternating") return alternating(parts);
  if (order === "biggest at bottom") return bySize(parts);
  if (order === "smallest at bottom") return bySize(parts).toReversed();
  if (order === "top to bottom") return parts.toReversed();
  // Where the order is free, that of the list serves as well as any for things of one kind, and may have been meant.
  const isOneKind = new Set(objectsOf(parts).map(({ label }) => kindOf(label))).size === 1;
  return order || isOneKind ? parts : merged(parts);
}

const CORNER_COUNTS = new Map([["triangle", 3], ["square", 4]]);

export async function wishToArrange({ arrange, shape, order, at: site }: Arrange, setting: Setting): Promise<Wish> {
  if (shape === "other") {
    throw new Declined("The figures that can be asked for are lines, circles, triangles, squares and pyramids.");
  }
  const parts = await subjectsOf(arrange, setting), subjects = objectsOf(parts);
  const { at, base } = await siteOf(site, subjects, setting), where = at !== undefined && { at };
  const sorted = order === "alternating"
    ? alternating(parts)
    : order === "biggest first"
    ? bySize(parts)
    : order === "smallest first"
    ? bySize(parts).toReversed()
    : parts;
  const slots = sorted.map(selectorOf), count = sorted.reduce((sum, { count }) => sum + count, 0);
  if (base && shape === "circle") return { subjects, entries: [{ polygon: slots, around: selectorOf(base) }] };
  if (base) throw new Declined(`A ${shape} can be made on the table or in a zone, not on another object.`);

  if (shape === "pyramid") return { subjects, entries: [{ pyramid: slots, ...where }] };
  if (shape.endsWith("line")) {
    const usual = shape === "vertical line" ? "top to bottom" : "left to right";
    const direction = shape === "diagonal line" ? "diagonal" : order?.includes(" to ") ? order : usual;
    return { subjects, entries: [{ row: slots, direction, ...where }] };
  }
  const corners = CORNER_COUNTS.get(shape) ?? count;
  if (count !== corners) throw new Declined(`A ${shape} takes ${corners} objects, not ${count}. Which are meant?`);
  return { subjects, entries: [{ polygon: slots, ...where }] };
}

export async function wishToGroup(step: Group, setting: Setting): Promise<Wish> {
  const parts = await subjectsOf(step.group, setting), subjects = objectsOf(parts);
  if (step.at === undefined) {
    const groups = step.per ? partition(subjects, step.per) : [subjects];
    return { subjects, entries: [{ groups: groups.map(allOf).map(selectorOf) }] };
  }
  const sites = step.per && await siteOf(step.at, subjects, setting).catch(() => undefined);
  if (step.per && sites && !/match|same|own/.test(step.at)) {
    throw new Declined(`Which group is to go to which of ${JSON.stringify(step.at)}?`);
  }
  return forGroups(parts, step.per, async (parts) => {
    const { at, base } = await siteOf(step.at, objectsOf(parts), setting);
    return merged(parts).map(selectorOf).map((moved) =>
      base ? { near: [moved, selectorOf(base)] } : { place: [moved, at] }
    );
  });
}

export async function wishToSeparate(step: { separate: string; from: string }, setting: Setting): Promise<Wish> {
  const these = objectsOf(await subjectsOf(step.separate, setting));
  const those = objectsOf(await resolveText(step.from, setting, { subjects: these, prefers: isSolid }));
  const others = those.filter((object) => !these.includes(object));
  const pair = [these, others.length > 0 ? others : these].map(allOf).map(selectorOf);
  const areGroups = these.length > 1 && others.length > 1;
  return {
    subjects: areGroups ? [...these, ...others] : these,
    entries: [areGroups ? { groups: pair } : { apart: pair }],
  };
}

export async function wishToSwap(step: { swap: string; with: string }, setting: Setting): Promise<Wish> {
  const these = objectsOf(await subjectsOf(step.swap, setting));
  const subjects = objectsOf([
    allOf(these),
    ...await resolveText(step.with, setting, { subjects: these, prefers: isSolid }),
  ]);
  const [a, b, extra] = subjects;
  if (!a || !b || extra) throw new Declined("Which two objects are to be swapped?");
  setting.mentions.push(idsIn(subjects));
  const swapped = (id: string) => id === a.id ? b.id : id === b.id ? a.id : id;
  const heirs = setting.scene.objects.filter((object) =>
    swapped(object.id) !== object.id || object.supports.some((id) => swapped(id) !== id)
  );
  return {
    subjects,
    entries: heirs.map((object) =>
      entryToStandLike({ ...object, id: swapped(object.id), supports: object.supports.map(swapped) })
    ),
  };
}

/** The entry that an object stands where, and on what, it is described to. */
export function entryToStandLike({ id, supports, pose: { position: [x, y] } }: SceneObject): Entry {
  const [moved, ...bearers] = [id, ...supports].map((id) => ({ among: [id] }));
  if (bearers.length === 0) return { place: [moved, [x, y]], on: [moved, "table"] };
  return bearers.length === 1 ? { on: [moved, bearers[0]] } : { on: [moved, bearers], across: true };
}
