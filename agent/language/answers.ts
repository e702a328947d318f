import { colourWordOf, descriptionOf } from "../../intents/catalogue.ts";
import { isOver } from "../../intents/geometry.ts";
import { nameAll, nameOf } from "../../intents/option.ts";
import { type Id, objectOf, type Scene } from "../../intents/scene.ts";
import { Absent, Declined } from "./errors.ts";
import type { Query } from "./prompt/reply.ts";
import { numberIn, readDescription } from "./references/description.ts";
import { resolve, resolveText } from "./references/referents.ts";
import { idsIn, objectsOf, type ReferenceContext } from "./references/selections.ts";

/** Such as "in the green bowl" or "on the table at (0.45, 0.10)". */
export function whereabouts(scene: Scene, id: Id): string {
  const { supports, sighting, pose: { position } } = objectOf(scene, id);
  if (sighting === "held") return "in the gripper";
  if (supports.length > 0) {
    return `${objectOf(scene, supports[0]!).form === "container" ? "in" : "on"} ${nameAll(scene, supports)}`;
  }
  const zone = scene.objects.find((other) => other.form === "zone" && other.id !== id && isOver(other, position));
  const place = position.slice(0, 2).map((metres) => metres.toFixed(2)).join(", ");
  return `on ${zone ? nameAll(scene, [zone.id]) : "the table"} at (${place})`;
}

const sentence = (text: string): string => `${text[0]!.toUpperCase()}${text.slice(1)}.`;

const COMPARISONS: Readonly<Record<string, (count: number, bound: number) => boolean>> = {
  "more than": (count, bound) => count > bound,
  "fewer than": (count, bound) => count < bound,
  "less than": (count, bound) => count < bound,
  "at least": (count, bound) => count >= bound,
  "at most": (count, bound) => count <= bound,
  "exactly": (count, bound) => count === bound,
};
const COMPARISON = new RegExp(`^(${Object.keys(COMPARISONS).join("|")}) (\\w+) (.+)`);

async function countOf(text: string, setting: ReferenceContext): Promise<number> {
  try {
    const found = objectsOf(await resolveText(text, setting, { open: true }));
    if (found.length > 0) setting.mentions.push(idsIn(found));
    return found.length;
  } catch (error) {
    if (error instanceof Absent) return 0;
    throw error;
  }
}

/** Whether the table has what is described. With "all", whether all such objects are as it says. */
export async function isSo(text: string, setting: ReferenceContext): Promise<boolean> {
  const [, comparison = "", number = "", counted = ""] = text.toLowerCase().match(COMPARISON) ?? [];
  const compare = COMPARISONS[comparison], bound = numberIn(number);
  if (compare && bound !== undefined) return compare(await countOf(counted, setting), bound);

  const description = readDescription(text);
  try {
    const parts = await resolve(description, setting, { open: true }), found = objectsOf(parts);
    if (found.length > 0) setting.mentions.push(idsIn(found));
    const last = description.items.at(-1)!;
    if (last.isDefinite && /on the table$/.test(text) && found.some(({ supports }) => supports.length > 0)) {
      return false;
    }
    if (last.quantity === "all" || last.quantity === "each") {
      const items = description.items.map((item) => ({ ...item, qualifiers: [] }));
      const unqualified = objectsOf(await resolve({ ...description, items }, setting, { open: true }));
      if (unqualified.length > found.length) return false;
    }
    return parts.every(({ objects, count }) => count === 0 ? objects.length === 0 : objects.length >= count);
  } catch (error) {
    if (error instanceof Absent) return false;
    throw error;
  }
}

/** The answer to a question, read from the scene by code, with what the camera cannot vouch for. */
export async function answer(query: Query, setting: ReferenceContext): Promise<string> {
  const { scene, mentions } = setting, earlier = mentions.length, text = await readAnswer(query, setting);
  const named = mentions.slice(earlier).flat();
  const remembered = idsIn(scene.objects.filter(({ id, unconfirmed }) => unconfirmed && named.includes(id)));
  const blind = "where" in query ? [] : idsIn(scene.objects.filter((it) => it.unknownFill));
  return [
    text,
    ...remembered.length > 0 ? [`That is from memory: the camera does not show ${nameAll(scene, remembered)}.`] : [],
    ...blind.length > 0 ? [`The camera cannot see into ${nameAll(scene, blind)}.`] : [],
  ].join(" ");
}

async function readAnswer(query: Query, setting: ReferenceContext): Promise<string> {
  if ("exists" in query) return await isSo(query.exists, setting) ? "Yes." : "No.";

  const { scene } = setting, [text] = Object.values(query) as [string];
  if (/^(different |the )?(colou?rs|sizes|kinds|towers|stacks)\b/.test(text)) {
    throw new Declined("Only objects can be counted or listed. Ask about those.");
  }
  const objects = objectsOf(await resolveText(text, setting, { open: "count" in query || "which" in query }));
  const ids = idsIn(objects);
  if (ids.length > 0) setting.mentions.push(ids);
  if ("count" in query) return ids.length === 0 ? "0." : `${ids.length}: ${nameAll(scene, ids)}.`;
  if ("which" in query) return ids.length === 0 ? "Nothing." : sentence(nameAll(scene, ids));
  if ("where" in query) return ids.map((id) => sentence(`${nameOf(scene, id)} is ${whereabouts(scene, id)}`)).join(" ");
  const colours = objects.map((it) => colourWordOf(descriptionOf(it)) ?? `not known for the ${it.label}`);
  return sentence([...new Set(colours)].join(", "));
}
