import type { Context } from "../intents/context.ts";
import type { Asker } from "./asker.ts";
import { noun, onto, placeOf } from "./phrases.ts";
import { type Example, fewShot } from "./yes_no.ts";

const TASK = "You check a robot's moves against the lab's notes. Answer yes or no.";

const isForbidden = (notes: string, context: Context): string =>
  `Notes: ${notes}\nMove: put ${noun(context.moved)} ${placeOf(context)}.\nDo the notes forbid this move?`;

/** A small model mixes up which of two objects bears the other, so the one that does is also asked about alone. */
const canCarry = (notes: string, target: string): string =>
  `Notes: ${notes}\nCan ${noun(target)} carry the weight of another object?`;

const GLASS = "Glass breaks under any load.", WHITE = "Keep anything white off the shelf.";

const EXAMPLES: readonly Example[] = [
  [isForbidden(GLASS, onto("vase", "glass tray")), "yes"],
  [isForbidden(GLASS, onto("glass tray", "crate")), "no"],
  [isForbidden(WHITE, onto("white vase", "crate")), "no"],
  [isForbidden(WHITE, onto("white cup", "shelf")), "yes"],
  [canCarry(GLASS, "crate"), "yes"],
  [canCarry(GLASS, "glass tray"), "no"],
];

/**
 * Any note that forbids something makes a small model wary of everything: what is allowed gets about even odds, and
 * what is forbidden under a tenth. This factor on the odds puts the line between them.
 */
const WARINESS = 3;

/** The probability that the user's own sentences allow a context. */
export async function allowedByIntents(
  asker: Asker,
  intents: readonly string[],
  context: Context,
  signal: AbortSignal,
): Promise<number> {
  const ask = fewShot(asker, TASK, EXAMPLES), { relation, target } = context;
  const notes = intents.map((text) => /[.!?]$/.test(text) ? text : `${text}.`).join(" ");
  const permitted = 1 - await ask("intent", isForbidden(notes, context), signal);
  const borne = relation === "onto" && target !== undefined ? await ask("intent", canCarry(notes, target), signal) : 1;
  const allowed = Math.min(permitted, borne);
  return WARINESS * allowed / (WARINESS * allowed + 1 - allowed);
}
