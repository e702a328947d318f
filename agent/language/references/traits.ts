import type { Description } from "../../../intents/goals/selectors/description.ts";
import { type Item, numberIn, type Qualifier } from "./description.ts";
import { isPlural } from "./names.ts";
import { headingOf, isHeading, isPlace } from "./places.ts";

export type StateTrait = "other" | "tower top" | "stacked" | "loose" | "matching" | "mismatched" | "same size";

/** An item's words, sorted by what code must do about them. */
export interface Traits {
  /** Those that name objects. */
  words: string[];
  states: StateTrait[];
  filters: Description[];
  rank?: Description;
  /** The middle one of the rank is meant. */
  middle: boolean;
  /** Measured from what is to be moved, or else from the robot. */
  distance?: "nearest" | "farthest";
  /** No two objects may share it as a destination. */
  oneEach: boolean;
  qualifiers: Qualifier[];
}

type Effect = (traits: Traits, words: readonly string[]) => unknown;

const state = (name: StateTrait): Effect => ({ states }) => states.push(name);
const filter = (description: Description): Effect => ({ filters }) => filters.push(description);
const sort = (order: Description["sort"]): Effect => (traits) => traits.rank = { sort: order };

/** Longer phrases come before those that they begin with. */
const PHRASES: readonly (readonly [RegExp, Effect])[] = [
  [/\b(same|matching|own) size\b/, state("same size")],
  [/\b(mismatch\w*|unmatched)( color)?\b|\b(different|other) color\b/, state("mismatched")],
  [/\b(matching|corresponding)( color)?\b|\b(same|own) color\b/, state("matching")],
  [/\b(different|separate|own|distinct)\b/, (traits) => traits.oneEach = true],
  [/\b(other|remaining)\b|(?=\b(others|rest|remainder)\b)/, state("other")],
  [/^(tower|stack|pile)$/, state("tower top")],
  [/\bstacked\b/, state("stacked")],
  [/\b(loose|unstacked)\b/, state("loose")],
  [/\b(empty|uncovered|unoccupied|free|clear)\b/, filter({ covered: false })],
  [/\b(covered|hidden|occupied|full|filled)\b/, filter({ covered: true })],
  [/\bodd( count| number\w*)?\b/, filter({ copies: "odd" })],
  [/\beven( count| number\w*)?\b/, filter({ copies: "even" })],
  [/\b(unique|single count)( color)?\b/, filter({ copies: 1 })],
  [/\b(\d+|two|three|four|five) count\b/, ({ filters }, [number = ""]) => filters.push({ copies: numberIn(number) })],
  [/\b(duplicate\w*|commonest|most (common|frequent))( color)?\b/, filter({ copies: "most" })],
  [/\b(rarest|least (common|frequent))( color)?\b/, filter({ copies: "fewest" })],
  [/\b(biggest|largest)\b/, sort("biggest")],
  [/\b(smallest|tiniest)\b/, sort("smallest")],
  [/\b(highest|tallest)\b/, sort("highest")],
  [/\b(lowest|shortest)\b/, sort("lowest")],
  [/\b(middle|center|central)\b(?! size)/, (it) => Object.assign(it, { middle: true, rank: { sort: "leftmost" } })],
  [/\bsame\b/, () => {}],
];

/** `isLabelWord` keeps a word of a label, as in "clear cup", from being taken for anything else. */
export function traitsOf(item: Item, isLabelWord: (word: string) => boolean = () => false): Traits {
  const traits: Traits = { words: [], states: [], filters: [], middle: false, oneEach: false, qualifiers: [] };
  let text = item.words.join(" ");
  for (const [phrase, effect] of PHRASES) {
    const found = text.match(phrase)?.[0];
    if (found === undefined || isLabelWord(found)) continue;
    effect(traits, found.split(" "));
    text = text.replace(phrase, "");
  }

  const headings: string[] = [];
  for (const word of text.replace(/\bothers\b/, "things").split(" ").filter(Boolean)) {
    if (word === "nearest" || word === "farthest") traits.distance = word;
    else (isHeading(word) && !isLabelWord(word) ? headings : traits.words).push(word);
  }
  for (const qualifier of item.qualifiers) {
    // "The bowl on the right" and "the 2nd from the right" are ranks, and "the bowls on the right" are in a region.
    const [place] = qualifier.anchor.items, isOne = item.quantity === undefined && !item.words.some(isPlural);
    const isSide = place && isPlace(place) && place.words.every(isHeading) && !qualifier.negated;
    if (isSide && isOne && qualifier.link === "in") headings.push(...place.words);
    else traits.qualifiers.push(qualifier);
  }
  if (headings.length > 0) {
    traits.rank = rankToward(headings);
    // "The farthest left" is the leftmost.
    delete traits.distance;
  }
  return traits;
}

function rankToward(headings: readonly string[]): Description {
  const [x, y] = headingOf(headings);
  const row = x > 0 ? "top" : "bottom", column = y < 0 ? "right" : "left";
  return x !== 0 && y !== 0 ? { nearest: `${row} ${column} corner` } : { sort: `${x !== 0 ? row : column}most` };
}

/** Whether what an item means depends on which object is sent there. */
export function isRelative(item: Item): boolean {
  const { states, distance } = traitsOf(item);
  return distance !== undefined || item.words.includes("opposite") ||
    states.some((state) => ["matching", "mismatched", "same size"].includes(state));
}
