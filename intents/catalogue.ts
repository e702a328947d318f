import type { Vec3 } from "./geometry.ts";
import type { Form } from "./scene.ts";

/** What a label says of an object's box. It says nothing of what works on what. */
export interface CatalogueEntry {
  /** The catalogue's own name for it: a "cube" is a "block". */
  readonly name: string;
  readonly form: Form;
  readonly size: Vec3;
  readonly round?: boolean;
}

const ENTRIES: readonly (CatalogueEntry & { readonly synonyms: readonly string[] })[] = [
  { name: "block", synonyms: ["cube", "brick"], form: "solid", size: [0.04, 0.04, 0.04] },
  { name: "bowl", synonyms: [], form: "container", size: [0.18, 0.18, 0.045], round: true },
  { name: "box", synonyms: ["bin", "basket", "tray", "crate"], form: "container", size: [0.18, 0.18, 0.045] },
  { name: "zone", synonyms: ["area", "mat", "pad", "square"], form: "zone", size: [0.14, 0.14, 0.001] },
];

const SCALES = new Map([["tiny", 0.6], ["small", 0.75], ["little", 0.75], ["big", 1.375], ["large", 1.375]]);

/** Colour words, with the colours that pages and viewers draw them in. */
export const COLOURS: ReadonlyMap<string, string> = new Map(Object.entries({
  red: "#d93a32",
  orange: "#f08a24",
  yellow: "#f2cf2e",
  green: "#3fa34d",
  cyan: "#35c4d6",
  teal: "#1f8f8a",
  blue: "#2f6fde",
  purple: "#8a4fc7",
  violet: "#a67bea",
  magenta: "#d63fb4",
  pink: "#f29bc0",
  brown: "#8a5a33",
  white: "#f2f2f2",
  gray: "#8c9096",
  grey: "#8c9096",
  black: "#26282c",
  silver: "#c3c7cc",
  gold: "#cfa62a",
}));

export const CATALOGUE_NAMES: readonly string[] = ENTRIES.map(({ name }) => name);

export function wordsOf(label: string): string[] {
  return label.normalize("NFKC").toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** The entry for the last noun in a label that the catalogue knows, scaled by words such as "big". */
export function lookUp(label: string): CatalogueEntry | undefined {
  const words = wordsOf(label);
  const entry = words.flatMap((word) =>
    ENTRIES.filter(({ name, synonyms }) => name === word || synonyms.includes(word))
  )
    .at(-1);
  if (!entry) return undefined;
  const scale = words.reduce((scale, word) => SCALES.get(word) ?? scale, 1);
  const { name, form, round = false, size: [x, y, z] } = entry;
  return { name, form, round, size: [x * scale, y * scale, form === "solid" ? z * scale : z] };
}

/** A label without its colours and numbers: "big red block 2" is a "big block". */
export function kindOf(label: string): string {
  const words = wordsOf(label);
  // The last colour word of "orange" or "small orange" is the noun.
  const kept = words.filter((word) => !COLOURS.has(word) && !/^\d+$/.test(word));
  return (kept.every((word) => SCALES.has(word)) ? words : kept).join(" ");
}

/** The colour that a label names, if any, as `#rrggbb`. */
export function colourOf(label: string): string | undefined {
  return wordsOf(label).map((word) => COLOURS.get(word)).find((colour) => colour !== undefined);
}
