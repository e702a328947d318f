import { COLOURS, lookUp, wordsOf } from "../../intents/catalogue.ts";
import type { Scene } from "../../intents/scene.ts";
import { numberIn } from "./description.ts";
import { beyondTheArm, Declined, Misread } from "./doubts.ts";
import { hasWord, isGeneric, shadesOf, singular } from "./names.ts";

/** Words that change what is asked for, each with the traces that it may leave in a reply. */
const TELLING: readonly (readonly [said: RegExp, trace: RegExp])[] = [
  [/\b(undo|revert|put (it|them|that) back)\b(?! in| on)/, /"undo"/],
  [/\b(stack|tower|pile)\b/, /stack|"on"|under|pyramid|"out of"|tower|pile/],
  [/\bpyramid\b/, /"shape":"pyramid"|"across"|"on":"[^"]*( and |two |2 |both )/],
  [/\ba (circle|ring|triangle|square)\b/, /"shape"|"around"/],
  [/\b(row|line)\b/, /"shape"|"between"/],
  [/\b(row|line)\b.*\b(near|front|far|back)\b.* to .*\b(far|back|near|front)\b/, /vertical|diagonal|top to|bottom to/],
  [/\b(any|some)thing (in|inside|on)\b/, /thing|object|holding|empty|covered/],
  [/\b(letter|spell)\b/, /"shape":"other"/],
  [/\bdiagonal/, /diagonal|(top|bottom) (left|right)|opposite/],
  [/\bbetween\b/, /between|across|swap|separate|away|"on":"[^"]* and |"stack"|different/],
  [/\b(around|surround)\b(?! \d)/, /around|circle|swap|near|next to/],
  [/\balternat\w+/, /alternat|block, .*block, .*block, /],
  [/(?<!is |are |s |be )\bleft(most)?\b(?! alone| over)/, /left|first|horizontal|diagonal/],
  [
    /\bright(most)?\b(?! now| away| on| next| in| beside| behind| there| bowl| zone| place)/,
    /right|first|horizontal|diagonal/,
  ],
  [/\b(closest|nearest)\b/, /closest|near|bottom|front/],
  [/\b(farthest|furthest)\b/, /f[au]r|top|opposite|most/],
  [/\b(big+|large?|small)(er|est)?\b(?! pyramid| tower| circle| amount| distance| bit)/, /big|large|small|size/],
  [/\b(except|excluding|other than)\b/, /except|not|non|other/],
  [/\b(don'?t|do not|never) (move|touch|put|place|stack)\b/, /except|not|non|mismatch/],
  [
    /(?<!leave |leave the )\b(others|other ones|remaining|remainder|the rest)\b/,
    /other|rest|remain|except|not|non|"stack"/,
  ],
  [/\bnothing (else|but)\b/, /"out of"/],
  [
    /(?<!(great|nice|help|helpful|good|grateful|mind|(love|appreciate) it) )\bif\b(?! you(?! (can )?(see|find|spot|notice|have an? ))| possible| (that|it)(.?s| is) (ok|al|no|fine)| ne[ce])/,
    /"(if|exists)"/,
  ],
  [/\bunless\b/, /"if":"(no |[^"]* not )|"else"/],
  [/\b(otherwise|if not)\b/, /"else"/],
  [/\bmismatch\w*|\bdifferent(ly)?[ -]colou?r\w*/, /mismatch|different.*colou?r|"per"|alternat/],
  [/\b(same|own|matching) colou?r/, /match|same|own|"per"|"group"|"the (\w+) blocks?".*"the \1 /],
  [
    /\b(on|to|at|along) the (top|bottom|far|near|front|back) (edge|side)\b(?! of the (?!table))/,
    /top|bottom|far|near|front|back|vertical/,
  ],
  [/\b(in|to|at) the (cent(er|re)|middle)( of the table)?\W*$/, /cent(er|re)|middle|"order"|between|around|pyramid/],
  [/\b(by|order of) size\b|\b(small|bigg|larg)er (as|toward)/, /"order"|"per"|size/],
  [/\b(put|move|take|place|pack|grab|up|drop) (any )?one of the\b/, /"(an?|1|one|any) | or /],
  [/\bcorners?\b/, /corner|(top|bottom) (left|right)|diagonal/],
  [/\b(take|lift|get|remove|pull|move)\b.* (off|out of) (?!.* (on|onto|in|into|to) )/, /"out of"|table/],
  [/\b(unstack|dismantle)\b/, /"out of"|table/],
  [/\b(towards?|closer to) (the robot|you|me)\b/, /backward|bottom/],
  [/\baway from (the robot|you|me)\b/, /forward|top/],
  [/^where (is|are)\b/, /"where"/],
  [/(^|\) )(what(?! about| i\b)|which|how many)\b/, /"(count|exists|which|where|color of)"/],
  [/\bbehind\b/, /behind|top/],
  [/\bin front\b/, /front|bottom/],
  [/\b(either|or)\b(?! not| else| so\b| the other)/, / or |"if"|"a |except|not|non/],
  [/\b(per|apiece)\b/, /different|each|matching|"per"/],
];

const BIG_BELOW =
  /\bsmall.{0,24} (on|over|above) (top|(the )?(big|larg))|\b(big|larg).{0,24} (under|below|beneath|bottom|base)/i;

/** Asks for a new arrangement, and so is more than an undo. */
const ARRANGING = /\b((un)?stack|pile|line|arrange|group|sort|swap)\b|\b(put|move|place) \w+ (back )?(in|on)/i;

/** A small model tends to write these as plain moves, which would then be called done. */
const BEYOND_THE_ARM =
  /\b(pour|spill|throw|cut|slice|flip|rotate|shake|squeeze|knock|smash) (the|a|an|all|it|them|over|down)\b/i;

const CONDITIONAL =
  /\b(if|unless|when(ever)?|should|whether|in case|provided|assuming|as long as|otherwise|else)\b|\?/i;

const FREE_CHOICE = new RegExp(`\\b(?:an?|any) (${[...COLOURS.keys()].join("|")}) `);

/** The word between an article and what may be a noun. */
const ADJECTIVE = /\b(?:the|an?|all) (?!the )(\w+)(?:[ -]colou?red)? (?=(\w+))/g;

/** Adjectives that leave the same objects meant. */
const IDLE = /^(same|own|nice|neat|colou?red|whole|entire|single|lone|individual|other|remaining)$/;

/** A number that counts objects or measures, unlike those of "all six", "the two", "two piles" and a numbered list. */
const TELLING_NUMBER = new RegExp(
  String.raw`(?<!(all|the|of|are|these|those|other) |[\w.])` +
    String.raw`(\d*\.\d+|\d+(?![\d.)]|st|nd|rd|th)|(two|three|four|five|six|seven|eight|nine|ten)\b)` +
    String.raw`(?! (\w+ )?(cluster|group|pile|stack|tower|row|step|thing)s\b| of them are)`,
  "g",
);

/** "The red block with the blue one on top": a small model takes the one named first to be the one that moves. */
const NAMED_AS_ON_TOP = /\bwith (?:the |an? )?(\w+)[\w ]{0,20} (?:on top(?! of the)|on it|above it)\b/;

/**
 * Refuses a reply that has lost something that the instruction said, which is how a small model most often errs. It
 * makes no step of its own: what the instruction means is for the model to say.
 */
export function requireFaithful(instruction: string, reply: string, scene: Scene): void {
  if (/"cannot":"(put|place|stack|sort)"/.test(reply)) throw new Misread("the arm can do that", { actionsOnly: true });
  if (reply.includes('"undo"') && ARRANGING.test(instruction) && !/undo|\bw(as|ere)\b/i.test(instruction)) {
    throw new Misread("more than an undo is asked for", { actionsOnly: true });
  }
  if (reply.includes("smallest at bottom") && BIG_BELOW.test(instruction)) {
    throw new Misread("the bigger ones go below", { topics: [BIG_BELOW] });
  }
  const upper = instruction.toLowerCase().match(NAMED_AS_ON_TOP)?.[1];
  if (upper && reply.includes(`"on":"the ${upper} `)) {
    throw new Misread(`the ${upper} one goes on top`, { topics: [NAMED_AS_ON_TOP] });
  }
  if (/"(cannot|unclear|undo|recap)"/.test(reply)) return;
  const deed = instruction.match(BEYOND_THE_ARM)?.[1];
  if (deed) throw beyondTheArm(deed.toLowerCase());

  const [said = "", kept = ""] = [instruction, reply].map((text) => text.toLowerCase().replaceAll("grey", "gray"));
  const topics = TELLING.filter(([word, trace]) => word.test(said) && !trace.test(kept)).map(([word]) => word);
  if (losesFreeChoice(said, kept, scene)) topics.push(FREE_CHOICE);
  const lost = [
    ...lostColours(said, kept),
    ...lostNumbers(said, kept),
    ...lostAdjectives(said, kept),
    ...topics.map((word) => said.match(word)![0].trim()),
  ];
  if (lost.length > 0) throw new Misread(`it leaves out "${[...new Set(lost)].join('" and "')}"`, { topics });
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
  const adjectivesIn = (text: string) =>
    [...text.matchAll(ADJECTIVE)].filter(([, , noun]) => noun !== "pyramid" && lookUp(singular(noun!))).map((
      [, word],
    ) => word!);
  const missingFrom = (text: string) => (word: string) => !wordsOf(text).includes(word);
  if (adjectivesIn(kept).some(missingFrom(said))) return [];
  const hasOwnCheck = (word: string) => numberIn(word) !== undefined || TELLING.some(([telling]) => telling.test(word));
  return adjectivesIn(said).filter((word) => !IDLE.test(word) && !hasOwnCheck(word)).filter(missingFrom(kept));
}

function lostNumbers(said: string, kept: string): string[] {
  const values = (kept.match(/\d*\.?\d+|[a-z]+/g) ?? []).map(numberIn);
  // A list, a pair or a shape can stand for a count.
  const isCounted = (value: number) =>
    Number.isInteger(value) && !/"by"/.test(kept) && /both|swap|pyramid|triangle| and |block, /.test(kept);
  return (said.match(TELLING_NUMBER) ?? []).filter((word) =>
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

/** Told to "put it there", a model makes an object up. `said` is the instruction with the one before it. */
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
