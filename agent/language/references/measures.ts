import { wordsOf } from "../../../intents/catalogue.ts";
import { Declined, Misread } from "../errors.ts";
import { numberIn } from "./description.ts";
import { lexicon, singular } from "./names.ts";

/** Metres. */
const UNITS = lexicon({
  "mm millimeter millimetre": 0.001,
  "cm centimeter centimetre": 0.01,
  "m meter metre": 1,
  "in inch": 0.0254,
  "ft foot": 0.3048,
});
const VAGUE_LENGTHS = lexicon({ "little bit slightly small tad touch": 0.05, "lot far much large": 0.15 });

/** A length in metres, and whether it was given exactly. */
export function lengthIn(text: string): { metres: number; exact: boolean } {
  const said = text.toLowerCase().trim();
  const [, number = "", name = ""] = said.match(/^(?:about )?(\d*\.?\d+|\p{L}+ ) ?(\p{L}+)$/u) ?? [];
  const amount = /^an? $/.test(number) ? 1 : numberIn(number.trim());
  const unit = UNITS.get(singular(name));
  if (amount !== undefined && unit) return { metres: amount * unit, exact: true };
  const words = wordsOf(said), vague = words.map((word) => VAGUE_LENGTHS.get(word)).find(Boolean);
  if (/\d/.test(said) || words.some((word) => UNITS.has(singular(word)))) {
    throw new Declined(`How far is ${JSON.stringify(text)}? Give a length such as 2.5 cm.`);
  }
  if (!vague) throw new Misread(`${JSON.stringify(text)} is no length`);
  return { metres: vague, exact: false };
}

/** Coordinates in metres, if that is what a text holds. A height is for the table to decide. */
export function pointIn(text: string): [x: number, y: number] | undefined {
  const said = text.toLowerCase().replaceAll(/[−–]/g, "-");
  const [first, second] = said.match(/-?\d*\.?\d+/g)?.map(Number) ?? [];
  const isBare = !/\p{L}/u.test(said.replaceAll(/\b([xyzm]|the|point|position|and)\b/g, ""));
  if (!isBare || first === undefined || second === undefined) return undefined;
  return /\by\b.*\bx\b/.test(said) ? [second, first] : [first, second];
}
