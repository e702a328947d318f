/** Finds where things belong: by what the person has said before, or else by the model's common sense. */
import { kindOf } from "../../../intents/catalogue.ts";
import { withArticle } from "../../../intents/context.ts";
import { isMovable } from "../../../intents/goals/selectors/selector.ts";
import type { SceneObject } from "../../../intents/scene.ts";
import { Declined, Misread } from "../errors.ts";
import type { Preference } from "../preferences.ts";
import type { StoreStep } from "../prompt/reply.ts";
import { readDescription } from "../references/description.ts";
import { isPronoun, resolveText } from "../references/referents.ts";
import { among, isSolid, objectsOf, type ReferenceContext } from "../references/selections.ts";
import { type GoalClause, joined, subjectsOf } from "./clause.ts";
import { isEverything } from "./moves.ts";
import { labelsOf } from "./wording.ts";

export interface TidyingContext extends ReferenceContext {
  /** The latest last. */
  readonly preferences: readonly Preference[];
  /** The lab's own knowledge, in sentences. */
  readonly intents: readonly string[];
  /** The objects that earlier steps of this instruction have a place for. */
  readonly placed?: ReadonlySet<SceneObject>;
}

const isHome = (object: SceneObject): boolean => !isSolid(object) || object.fixed === true;

const clauseToSend = (object: SceneObject, home: SceneObject): GoalClause => ({
  subjects: [object],
  anchors: [home],
  sort: "place",
  entries: [{ [isSolid(home) ? "on" : "inside"]: [among([object]), among([home])] }],
});

const allOf = (things: string): string => /^(all|the) /.test(things) ? things : `all ${things}`;

/** A preference may be about things that are not here now, but its place must be. */
export async function clauseToStore({ store, in: place }: StoreStep, setting: TidyingContext): Promise<GoalClause> {
  const homes = objectsOf(await resolveText(place, setting, { prefers: isHome })).filter(isHome), [home] = homes;
  if (!home || homes.length > 1) {
    throw new Declined(`Which container or piece of furniture is meant by "${place}"?`, place);
  }
  // "Everything" has a place only where nothing more particular has been said.
  const spared = [...setting.spared ?? [], ...isEverything(readDescription(store)) ? setting.placed ?? [] : []];
  const objects = objectsOf(await resolveText(allOf(store), setting, { prefers: isSolid, open: true, spared }));
  return {
    ...joined(objects.filter((it) => it !== home && isMovable(it)).map((it) => clauseToSend(it, home))),
    anchors: [home],
  };
}

/** In words that will mean the same on another day. */
export function preferenceOf(
  { store, in: place }: StoreStep,
  { subjects, anchors = [] }: GoalClause,
  spared: readonly SceneObject[],
): Preference {
  const lasting = (text: string, objects: readonly SceneObject[]) =>
    readDescription(text).items.every(isPronoun) ? labelsOf(objects) : text;
  return {
    things: lasting(store, subjects),
    place: lasting(place, anchors),
    ...spared.length > 0 && { except: labelsOf(spared) },
  };
}

/** Where the person has said that each thing on this table belongs. What they said of other tables is passed over. */
async function preferredHomes(setting: TidyingContext): Promise<Map<SceneObject, SceneObject>> {
  const homes = new Map<SceneObject, SceneObject>();
  const isGeneral = ({ things }: Preference) => Number(things === "all things");
  for (const { things, place, except } of setting.preferences.toSorted((a, b) => isGeneral(b) - isGeneral(a))) {
    try {
      const spared = except ? objectsOf(await resolveText(except, setting, { open: true })) : [];
      const { subjects, anchors } = await clauseToStore({ store: things, in: place }, { ...setting, spared });
      for (const object of subjects) homes.set(object, anchors![0]!);
    } catch (error) {
      if (!(error instanceof Declined || error instanceof Misread)) throw error;
    }
  }
  return homes;
}

export async function clauseToTidy(text: string, setting: TidyingContext): Promise<GoalClause> {
  const { scene, fits, intents, placed } = setting, preferred = await preferredHomes(setting);
  const objects = objectsOf(await subjectsOf(text, setting)).filter((it) => isMovable(it) && !placed?.has(it));
  const homes = scene.objects.filter((it) => isHome(it) && !objects.includes(it)), clauses: GoalClause[] = [];
  for (const object of objects) {
    const beliefs = preferred.has(object) ? [] : await fits(homes.map((home) =>
      [
        ...intents,
        `When you tidy up, does ${withArticle(kindOf(object.label))} belong ${
          isSolid(home) ? "on" : "in"
        } the ${home.label}?`,
      ].join(" ")
    ));
    const home = preferred.get(object) ?? homes[beliefs.findIndex((p) => p > 0.5 && p === Math.max(...beliefs))];
    if (home) clauses.push(clauseToSend(object, home));
  }
  const homeless = objects.filter((it) => !clauses.some(({ subjects }) => subjects.includes(it)));
  const areNamed = readDescription(text).items.length >= objects.length;
  if (homeless.length === 0 || (clauses.length > 0 && !areNamed)) return { ...joined(clauses), homeless };
  throw new Declined(`Where should ${labelsOf(homeless)} go?`, text);
}
