import { wordsOf } from "../../../intents/catalogue.ts";
import type { SceneObject } from "../../../intents/scene.ts";
import type { Action } from "../prompt/reply.ts";
import { readDescription } from "../references/description.ts";
import { hasWord } from "../references/names.ts";
import { traitsOf } from "../references/traits.ts";
import type { GoalClause } from "./clause.ts";

/** How the keys of a step are said, where that is not as they stand. */
const SAID: Readonly<Record<string, string>> = {
  shape: "in a",
  order: "ordered",
  per: "by",
  top: "topped by",
  bottom: "starting with",
  tidy: "put away",
  store: "keep",
  clear: "take everything out of",
};

const DIRECTIONS: Readonly<Record<string, string>> = {
  forward: "away from you",
  backward: "toward you",
  front: "in front",
  behind: "behind",
};

/** Longer lists are said as the person said them. */
const MOST_LISTED = 3;

export const labelsOf = (objects: readonly SceneObject[]): string =>
  [...new Set(objects.map(({ label }) => `the ${label}`))].join(" and ");

/** The model cannot see the table, so it cannot tell whether the red block is the one "nearest the bowl". */
const isByName = (text: string): boolean =>
  readDescription(text).items.every((item) =>
    item.qualifiers.length === 0 && typeof item.quantity !== "number" && item.nth === undefined &&
    traitsOf(item).words.length === item.words.length
  );

/** A step as a command. Given its clause, it names the objects that the model or a pronoun picked out. */
export function wordsFor(step: Action, { subjects = [], anchors = [] }: Partial<GoalClause> = {}): string {
  const resolved = (text: string, objects: readonly SceneObject[]) => {
    const { size } = new Set(objects.map(({ label }) => label));
    const isOwnName = wordsOf(text).every((word) => word === "the" || objects.some((it) => hasWord(it, word)));
    return !isOwnName && size > 0 && size <= MOST_LISTED && size === objects.length && isByName(text)
      ? labelsOf(objects)
      : text;
  };
  if ("direction" in step) {
    const { move, by, direction, of } = step;
    return ["move", move, by, DIRECTIONS[direction] ?? `to the ${direction}`, of && `of ${of}`].filter(Boolean).join(
      " ",
    ).replace("behind of", "behind");
  }
  const isPut = "move" in step && !("under" in step), verb = "out of" in step ? "take" : "to" in step ? "move" : "put";
  return (Object.entries(step) as [string, string][]).map(([key, text]) =>
    `${key === "move" ? verb : SAID[key] ?? key} ${isPut ? resolved(text, key === "move" ? subjects : anchors) : text}`
  ).join(" ");
}
