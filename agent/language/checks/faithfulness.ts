import { COLOURS, lookUp, wordsOf } from "../../../intents/catalogue.ts";
import type { Scene } from "../../../intents/scene.ts";
import { beyondTheArm, Declined, Misread } from "../errors.ts";
import { numberIn } from "../references/description.ts";
import { hasWord, isGeneric, shadesOf, singular } from "../references/names.ts";
import { KEYWORDS } from "./keywords.ts";

const CONDITIONAL =
  /\b(if|unless|when(ever)?|should|whether|in case|provided|assuming|as long as|otherwise|else)\b|\?/i;

/**
 * Refuses a reply that has what nobody said: told to "put it there", a model makes an object up. `said` is the
 * instruction with the one before it.
 */
export function requireGrounded(said: string, reply: string, scene: Scene): void {
  const words = wordsOf(said);
  const isInvented = (word: string) => COLOURS.has(word) && !words.includes(word);
  const namesThing = (word: string) =>
    isGeneric(word) || lookUp(singular(word)) || scene.objects.some((object) => hasWord(object, word));
  if (wordsOf(reply).some(isInvented) && !words.some(namesThing)) throw new Declined("Which object is meant?");

  if (reply.includes('"if"') && !CONDITIONAL.test(said)) {
    throw new Misread("no condition is set", { actionsOnly: true });
  }

  // A colour given to what was just "the bowl" would settle an ambiguity by guessing.
  for (const [, colour, noun] of reply.matchAll(/the (\w+) (\w+)/g)) {
    const bare = new RegExp(`\\bthe ${noun}(?=$|[.,!?]| (in|on|to|and)(to)?\\b)`, "i");
    if (isInvented(colour!) && bare.test(said)) throw new Misread(`it adds "${colour}"`, { topics: [/\bthe bowl$/] });
  }
}

const BIG_BELOW =
  /\bsmall.{0,24} (on|over|above) (top|(the )?(big|larg))|\b(big|larg).{0,24} (under|below|beneath|bottom|base)/i;

/** Asks for a new arrangement, and so is more than an undo. */
const ARRANGING = /\b((un)?stack|pile|line|arrange|group|sort|swap)\b|\b(put|move|place) \w+ (back )?(in|on)/i;

/** A small model tends to write these as plain moves, which would then be called done. */
const BEYOND_THE_ARM = new RegExp(
  String.raw`\b(pour|spill|stir|throw|kick|cut|slice|chop|peel|flip|rotate|spin|twist|tilt|shake|squeeze|crush|knock|` +
    String.raw`smash|glue|tape|weld|screw|tie|fold|paint|wash|rinse|heat|melt|weigh|unwrap|unscrew) ` +
    String.raw`(the|a|an|all|each|every|both|it|them|over|down)\b`,
  "i",
);

const FREE_CHOICE = new RegExp(`\\b(?:an?|any) (${[...COLOURS.keys()].join("|")}) `);

/** The word between an article and what may be a noun. */
const ADJECTIVE = /\b(?:the|an?|all) (?!the )(\w+)(?:[ -]colou?red)? (?=(\w+))/g;

/** Adjectives that leave the same objects meant. */
const IDLE = /^(same|own|nice|neat|colou?red|whole|entire|single|lone|individual|other|remaining)$/;

/** A number that counts objects or measures, unlike those of "all six", "the two", "two piles" and a numbered list. */
const TELLING_NUMBER = new RegExp(
  String.raw`(?<!\b(all|the|of|are|these|those|other) |[\w.])` +
    String.raw`(\d*\.\d+|\d+(?![\d.)]|st|nd|rd|th)|(two|three|four|five|six|seven|eight|nine|ten)\b)` +
    String.raw`(?! (\w+ )?(cluster|group|pile|stack|tower|row|step|thing)s\b| of them are)`,
  "g",
);

/** A length counts wherever it stands. */
const LENGTH = /\d*\.?\d+(?= ?(mm|cm|m|inch(es)?|(centi|milli)?met(er|re)s?)\b)/g;

/**
 * Each finds the colour of an object that a small model takes for the support, though it is named as none: "red with
 * blue on top", "red supports blue", "take red off the blue one".
 */
const NO_SUPPORTS = [
  /\bwith (?:the |an? )?(\w+)[\w ]{0,20} (?:on top(?! of the)|on it|above it)\b/,
  /\b(?:supports?|supporting|carries|carrying|bears|holds? up) the (\w+)/,
  /(?<!f[au]r |away |f[au]rthest )\b(?:from|off(?: of)?) the (\w+) (?:one|block|cube)\b(?!.*(\band\b|\bthen\b|[,;.] ))/,
];

/**
 * Refuses a reply that has lost something that the instruction said, which is how a small model most often errs. It
 * makes no step of its own: what the instruction means is for the model to say.
 */
export function requireFaithful(instruction: string, reply: string, scene: Scene): void {
  refuseKnownSlips(instruction, reply);
  if (/"(cannot|unclear|undo|recap)"/.test(reply)) return;
  const intervention = instruction.match(BEYOND_THE_ARM)?.[1];
  if (intervention) throw beyondTheArm(intervention.toLowerCase());

  const [said = "", kept = ""] = [instruction, reply].map((text) => text.toLowerCase().replaceAll("grey", "gray"));
  const topics = KEYWORDS.filter(([word, trace]) => word.test(said) && !trace.test(kept)).map(([word]) => word);
  if (losesFreeChoice(said, kept, scene)) topics.push(FREE_CHOICE);
  const lost = [
    ...lostColours(said, kept),
    ...lostNumbers(said, kept),
    ...lostAdjectives(said, kept),
    ...topics.map((word) => said.match(word)![0].trim()),
  ];
  if (lost.length > 0) throw new Misread(`it leaves out "${[...new Set(lost)].join('" and "')}"`, { topics });
}

/** Ways out that the words do not support, and towers that are upside down. */
function refuseKnownSlips(instruction: string, reply: string): void {
  if (/"cannot":"(put|place|stack|sort)"/.test(reply)) throw new Misread("the arm can do that", { actionsOnly: true });
  if (reply.includes('"undo"') && ARRANGING.test(instruction) && !/undo|\bw(as|ere)\b/i.test(instruction)) {
    throw new Misread("more than an undo is asked for", { actionsOnly: true });
  }
  if (reply.includes("smallest at bottom") && BIG_BELOW.test(instruction)) {
    throw new Misread("the bigger ones go below", { topics: [BIG_BELOW] });
  }
  for (const phrase of NO_SUPPORTS) {
    const colour = instruction.toLowerCase().match(phrase)?.[1];
    if (colour && reply.includes(`"on":"the ${colour} `)) {
      throw new Misread(`nothing is to go on the ${colour} one`, { topics: [phrase] });
    }
  }
}

function lostColours(said: string, kept: string): string[] {
  const isKept = (colour: string) => shadesOf(colour).some((word) => wordsOf(kept).includes(word));
  return wordsOf(said).filter((word) => COLOURS.has(word) && !isKept(word));
}

/**
 * "The striped blocks" have become "the blocks", which may be more of them. A reply with an adjective of its own, as in
 * "the red block" for "the scarlet block", is taken to have translated.
 */
function lostAdjectives(said: string, kept: string): string[] {
  const missingFrom = (text: string) => (word: string) => !wordsOf(text).includes(word);
  if (adjectivesIn(kept).some(missingFrom(said))) return [];
  const hasOwnCheck = (word: string) =>
    numberIn(word) !== undefined || KEYWORDS.some(([telling]) => telling.test(word));
  return adjectivesIn(said).filter((word) => !IDLE.test(word) && !hasOwnCheck(word)).filter(missingFrom(kept));
}

function adjectivesIn(text: string): string[] {
  const namesObject = (noun = "") => noun !== "pyramid" && lookUp(singular(noun)) !== undefined;
  return [...text.matchAll(ADJECTIVE)].flatMap(([, word = "", noun]) => namesObject(noun) ? [word] : []);
}

function lostNumbers(said: string, kept: string): string[] {
  const values = (kept.match(/\d*\.?\d+|[a-z]+/g) ?? []).map(numberIn);
  // A list, a pair or a shape can stand for a count.
  const isCounted = (value: number) =>
    Number.isInteger(value) && !/"by"/.test(kept) && /both|swap|pyramid|triangle| and |block, /.test(kept);
  return [TELLING_NUMBER, LENGTH].flatMap((number) => said.match(number) ?? []).filter((word) =>
    !values.includes(numberIn(word)) && !isCounted(numberIn(word)!)
  );
}

/** "A red block" has become "the red block", and there are several. */
function losesFreeChoice(said: string, kept: string, { objects }: Scene): boolean {
  const colour = said.match(FREE_CHOICE)?.[1];
  if (colour === undefined || FREE_CHOICE.test(kept) || !kept.includes(`"the ${colour} `)) return false;
  const labels = objects.filter((object) => hasWord(object, colour)).map(({ label }) => label);
  return new Set(labels).size < labels.length;
}
