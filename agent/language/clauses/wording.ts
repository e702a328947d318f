import type { SceneObject } from "../../../intents/scene.ts";
import type { Action } from "../prompt/reply.ts";
import { readDescription } from "../references/description.ts";
import { isPronoun } from "../references/referents.ts";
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

export const labelsOf = (objects: readonly SceneObject[]): string =>
  [...new Set(objects.map(({ label }) => `the ${label}`))].join(" and ");

/** A step as a command. Given its clause, it names the objects that a pronoun stands for. */
export function wordsFor(step: Action, { subjects = [], anchors = [] }: Partial<GoalClause> = {}): string {
  const resolved = (text: string, objects: readonly SceneObject[]) =>
    objects.length > 0 && readDescription(text).items.every(isPronoun) ? labelsOf(objects) : text;
  if ("tidy" in step && step.tidy === "all things") return "tidy up";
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

export const gistOf = (moves: readonly { readonly words: string }[]): string =>
  moves.map(({ words }) => words).join(" and ");

export const offerOf = (moves: Parameters<typeof gistOf>[0]): string => `Shall I ${gistOf(moves)}?`;
