/** How pages and viewers show an object. Its label suggests a shape and a colour, and nothing is planned by either. */
import type { SceneObject } from "../intents/scene.ts";
import { usualPaintOf } from "../sim/camera/paint.ts";
import type { Piece } from "../sim/physics/pieces.ts";
import { shapeOf } from "../sim/physics/shapes.ts";

type Named = Pick<SceneObject, "id" | "label">;

const PLAIN = "#b9a88f";

export function paintOf({ label }: Pick<SceneObject, "label">): string {
  return usualPaintOf(label) ?? PLAIN;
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
