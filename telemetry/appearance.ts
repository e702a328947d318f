/** How pages and viewers show an object. Its label suggests a shape and a colour, and nothing is planned by either. */
import { colourOf, lookUp } from "../intents/catalogue.ts";
import type { SceneObject } from "../intents/scene.ts";
import type { Piece } from "../sim/physics/pieces.ts";
import { shapeOf } from "../sim/physics/shapes.ts";

type Named = Pick<SceneObject, "id" | "label">;

const PLAIN = "#b9a88f";

/** For labels that name no colour, by the catalogue's names. */
const USUAL_COLOURS = new Map(
  Object.entries({
    "#c9564b": ["apple", "tomato"],
    "#e58f3c": ["carrot"],
    "#e8cf5a": ["banana", "lemon", "sponge"],
    "#7fa35a": ["pear", "avocado", "cucumber"],
    "#a7afb9": ["can", "fork", "knife", "spoon", "wrench", "pliers", "scissors", "hammer", "screwdriver"],
    "#9cc3d5": ["bottle", "jar", "tumbler"],
    "#e3ddd0": ["cup", "plate", "egg"],
  }).flatMap(([colour, names]) => names.map((name) => [name, colour] as const)),
);

export function paintOf({ label }: Pick<SceneObject, "label">): string {
  return colourOf(label) ?? USUAL_COLOURS.get(lookUp(label)?.name ?? "") ?? PLAIN;
}

/** The first piece of a container is its floor. */
export function piecesOf({ label, form, size, round }: Pick<SceneObject, "label" | "form" | "size" | "round">) {
  const flat: Piece = { kind: "box", centre: [0, 0, 0], size };
  return form === "zone" ? [flat] : shapeOf({ label, form, size, round: round ?? false }).pieces;
}

/** An object's label, with its id where another has the same label, as in the words of a plan. */
export function captionOf({ id, label }: Named, all: readonly Named[]): string {
  return all.some((other) => other.id !== id && other.label === label) ? `${label} "${id}"` : label;
}
