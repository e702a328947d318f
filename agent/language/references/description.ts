import { COLOURS } from "../../../intents/catalogue.ts";
import { Declined, Misread } from "../errors.ts";
import { namesSeveral } from "./names.ts";

/** Objects or places as the model describes them: `the red block, 2 cups except the cup left of the box`. */
export interface NounPhrase {
  readonly text: string;
  readonly items: readonly Item[];
  /** The items are joined by "or". */
  readonly either: boolean;
  readonly except: NounPhrase | undefined;
}

/** `[quantity] [ordinal] words [qualifiers]` */
export interface Item {
  /** A number leaves the choice open. Without one, the words say whether one or all are meant. */
  readonly quantity: number | "all" | "each" | undefined;
  /** It begins with "the", so even a number leaves no choice. */
  readonly isDefinite: boolean;
  readonly nth: number | undefined;
  readonly words: readonly string[];
  /** Words that must not apply. */
  readonly not: readonly string[];
  readonly qualifiers: readonly Qualifier[];
}

export interface Qualifier {
  readonly link: Preposition;
  readonly negated: boolean;
  readonly anchor: NounPhrase;
}

/** How a qualifier is tied to its anchor. Where two patterns overlap, the first counts. */
const LINKS = {
  left_of: /(?:(?:to|on|at) the )?left(?: side)? of/,
  right_of: /(?:(?:to|on|at) the )?right(?: side)? of/,
  in_front_of: /in front of|(?:to|at) the bottom of/,
  behind: /behind|to the top of/,
  above: /above/,
  below: /below/,
  under: /under(?:neath)?|beneath|(?:covered|hidden) (?:by|under)/,
  between: /(?:in )?between/,
  nearest: /nearest(?: to|(?= (?:the|an?|it|you|me)\b))/,
  farthest: /farthest(?: away)? from/,
  near: /next to|close to|near(?= (?:the|an?|it)\b)|beside|touching/,
  holding: /holding|occupied by|containing|contains|with|has/,
  in: /on top of|inside(?: of)?|within|from|in|on|at/,
} as const;

export type Preposition = keyof typeof LINKS;

/** The model copies more than it is told to, so a few spellings stand for each form. */
const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/n't\b|\bneither\b/g, " not"],
  [/['’]s\b|[^\p{L}\p{M}\p{N},_]+/gu, " "],
  [/ *, */g, " , "],
  [/\bcolour/g, "color"],
  [/\b(?:closest|closer|nearer)\b/g, "nearest"],
  [/\b(?:furthest|farther|further)\b/g, "farthest"],
  [/\b(?:other than|but not|but|apart from|except for|excluding)\b/g, "except"],
  [/\b(?:of|on) the table\b/g, ""],
  [/\b(left|right) hand\b/g, "$1"],
  [/\bno[tn] match(?:ing)?(?: (?:its|their) colors?)?/g, "mismatched"],
  [/\b(left|right|top|bottom) most\b/g, "$1most"],
  [/\b(?:that|which|is|are|already|currently|directly|exists?|sitting|resting|standing|lying|only|just|either)\b/g, ""],
  [/\boutside(?: of)?\b/g, "not in"],
  [/ +/g, " "],
  [/^(the \w+) (the .+?) on(?: top of)? ?$/, "$1 under $2"],
  [/^(the \w+) (the .+?) (?:in|inside) ?$/, "$1 holding $2"],
  [/\b(nearest|farthest) (?!to |from |away |the |an? )(.+?) (?:to|from) /g, "$2 $1 from "],
  [/\bnearest from\b/g, "nearest to"],
  [/\b(?:with|of|in) (?:the |an? |its |their )?((?:most |least )?(?!the )\w+) (color|size)s?\b/g, "$1 $2"],
  [/\b(matching|same|own|other|different)(?:ly)? (color|size)e?d\b/g, "$1 $2"],
  [/\b(color|size) (?:as|from|than) (?:it|them|itself|themselves|the blocks?$)\b/g, "$1"],
  [/\bmatch(?:es|ing)? (?:it|them|(?:its|their|the) colors?)\b/g, "matching"],
  [/\ba (?:couple|pair) of\b/g, "2"],
  [/ in (?:it|them)\b/g, ""],
  [/\bevery(thing|one)\b/g, "all things"],
  [/\ball things else\b/g, "the other things"],
  [/\b(other|remaining) (\d+|two|three|four|five) /g, "$2 $1 "],
  [/\b(?:anything|something)\b/g, "a thing"],
];

const NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const ORDINALS = ["zeroth", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
const QUANTITIES = new Map<string, Item["quantity"]>([
  ["all", "all"],
  ["both", "all"],
  ["every", "each"],
  ["each", "each"],
  ["a", 1],
  ["an", 1],
  ["any", 1],
  ["another", 1],
  ["no", 0],
  ["the", undefined],
  ["of", undefined],
]);
const COMPARISON = /\b((more|fewer|less) .*than|at (least|most)|(exactly|only) (\d|one|two|three))/i;
const SEPARATORS = [",", "and", "or"];
const FILLERS = ["the", "of", "its", "their", "my", "our", "your", "his", "her", "colored", "sized"];

export function numberIn(word: string): number | undefined {
  if (/^\d*\.?\d+$/.test(word)) return Number(word);
  return NUMBERS.includes(word) ? NUMBERS.indexOf(word) : undefined;
}

function ordinalIn(word: string): number | undefined {
  if (/^\d+(st|nd|rd|th)$/.test(word)) return parseInt(word);
  return ORDINALS.includes(word) ? ORDINALS.indexOf(word) : undefined;
}

const ANY_LINK = new RegExp(
  `(?<=^| )(?:${Object.entries(LINKS).map(([link, { source }]) => `(?<${link}>${source})`).join("|")})(?= )`,
  "g",
);

function tokensOf(text: string): string[] {
  const spelt = SPELLINGS.reduce((text, [from, to]) => text.replace(from, to), text.normalize("NFKC").toLowerCase());
  const marked = spelt.replace(ANY_LINK, (...match) => {
    const groups: Record<string, string | undefined> = match.at(-1);
    return `<${Object.keys(groups).find((link) => groups[link])}>`;
  });
  return marked.split(" ").filter(Boolean);
}

const linkIn = (token: string | undefined) => token?.match(/^<(.+)>$/)?.[1] as Preposition | undefined;

/** Reads a description in the model's reply. */
export function readDescription(text: string): NounPhrase {
  if (COMPARISON.test(text)) throw new Declined("How many are meant? Give an exact number.");
  const tokens = tokensOf(text);
  const take = (...wanted: string[]) => wanted.includes(tokens[0]!) ? tokens.shift() : undefined;
  const atWord = () => tokens.length > 0 && !linkIn(tokens[0]) && ![...SEPARATORS, "except"].includes(tokens[0]!);

  function description(several: boolean): NounPhrase {
    const start = [...tokens], items = [item()];
    let either = false;
    while (several && SEPARATORS.includes(tokens[0]!)) {
      while (SEPARATORS.includes(tokens[0]!)) either = tokens.shift() === "or" || either;
      items.push(item());
    }
    const except = several && take("except") ? description(true) : undefined;
    if (except?.except) throw new Misread(`${JSON.stringify(text)} has more than one "except"`);
    const words = start.slice(0, start.length - tokens.length).join(" ").replaceAll(/[<>]| (?=,)/g, "");
    return { text: words.replaceAll("_", " "), items, either, except };
  }

  /** In "all 6" and "one of the", the first word counts. In "any 3" and "the 2", the number does. */
  function quantity(): Item["quantity"] {
    const said: string[] = [];
    const isNext = (word = "") =>
      QUANTITIES.has(word) ||
      (numberIn(word) !== undefined && `${said.at(-1)} ${word}` !== "the one" && tokens[1] !== "count");
    while (tokens.length > 1 && isNext(tokens[0])) said.push(tokens.shift()!);
    const [first, second] = said.map((word) => numberIn(word) ?? QUANTITIES.get(word)).filter((q) => q !== undefined);
    return said[0] === "any" ? second ?? first : first;
  }

  function item(): Item {
    const [article] = tokens, amount = quantity();
    const words: string[] = [], not: string[] = [], qualifiers: Qualifier[] = [];
    let nth: number | undefined;
    while (atWord() && !(tokens[0] === "not" && linkIn(tokens[1]))) {
      const negated = take("not", "non");
      while (negated && take("a", "an", "the"));
      const word = tokens.shift() ?? "";
      if (ordinalIn(word)) nth = ordinalIn(word);
      else if (!FILLERS.includes(word)) (negated ? not : words).push(word);
      // "Not red or blue" rules out both.
      const goesOn = ["or", "nor", "and"].includes(tokens[0]!) && (tokens[1] === "not" || COLOURS.has(tokens[1]!));
      if (negated && goesOn) tokens.splice(0, tokens[1] === "not" ? 2 : 1, "not");
    }
    while (linkIn(tokens[tokens[0] === "not" ? 1 : 0])) {
      const negated = take("not") !== undefined, link = linkIn(tokens.shift())!;
      qualifiers.push({ link, negated, anchor: description(link === "between") });
    }
    if (words.length + not.length + qualifiers.length === 0 && amount === undefined) {
      throw new Misread(`${JSON.stringify(text)} names nothing`);
    }
    const isTwo = article === "both" && namesSeveral(words);
    return { quantity: isTwo ? 2 : amount, isDefinite: isTwo || article === "the", nth, words, not, qualifiers };
  }

  const read = description(true);
  if (tokens.length > 0) throw new Misread(`${JSON.stringify(text)} is not a plain description`);
  return { ...read, text };
}
