/** Finds where things belong: by what the person has said before, or else by the model's common sense. */
import { kindOf } from "../../../intents/catalogue.ts";
import { withArticle } from "../../../intents/context.ts";
import { isMovable } from "../../../intents/goals/selectors/selector.ts";
import type { SceneObject } from "../../../intents/scene.ts";
import { Declined, Misread } from "../errors.ts";
import type { Preference } from "../preferences.ts";
import { resolveText } from "../references/referents.ts";
import { among, isSolid, objectsOf, type ReferenceContext } from "../references/selections.ts";
import { type GoalClause, joined, subjectsOf } from "./clause.ts";

export interface TidyingContext extends ReferenceContext {
  /** The latest last. */
  readonly preferences: readonly Preference[];
  /** The lab's own knowledge, in sentences. */
  readonly intents: readonly string[];
}

const isHome = (object: SceneObject): boolean => !isSolid(object) || object.fixed === true;

const clauseToSend = (object: SceneObject, home: SceneObject): GoalClause => ({
  subjects: [object],
  anchors: [home],
  sort: "place",
  entries: [{ [isSolid(home) ? "on" : "inside"]: [among([object]), among([home])] }],
});

/** What a preference means on this table. It has no home unless exactly one thing fits its place. */
async function applied({ things, place }: Preference, setting: ReferenceContext) {
  const find = (text: string, prefers: typeof isHome) =>
    resolveText(text, { ...setting, mentions: [] }, { prefers, open: true, spared: setting.spared }).then(
      objectsOf,
      (error) => {
        if (error instanceof Declined || error instanceof Misread) return [];
        throw error;
      },
    );
  const homes = (await find(place, isHome)).filter(isHome), home = homes.length === 1 ? homes[0] : undefined;
  const all = /^(all|the) /.test(things) ? things : `all ${things}`;
  return { home, objects: home ? (await find(all, isSolid)).filter((it) => it !== home && isMovable(it)) : [] };
}

export async function clauseToStore(preference: Preference, setting: TidyingContext): Promise<GoalClause> {
  const { home, objects } = await applied(preference, setting);
  if (!home) await resolveText(preference.place, setting, { prefers: isHome });
  if (!home) throw new Declined(`Nothing can be kept in ${JSON.stringify(preference.place)}. Where is meant?`);
  return joined(objects.filter(({ id }) => !setting.handled.has(id)).map((object) => clauseToSend(object, home)));
}

export async function clauseToTidy(text: string, setting: TidyingContext): Promise<GoalClause> {
  const { scene, fits, intents, handled } = setting, preferred = new Map<SceneObject, SceneObject>();
  const objects = objectsOf(await subjectsOf(text, setting)).filter((it) => isMovable(it) && !handled.has(it.id));
  for (const preference of setting.preferences) {
    const { home, objects } = await applied(preference, setting);
    for (const object of objects) preferred.set(object, home!);
  }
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
  if (clauses.length > 0 || objects.length === 0) return joined(clauses);
  throw new Declined(`Where should ${objects.map(({ label }) => `the ${label}`).join(", ")} go?`);
}
