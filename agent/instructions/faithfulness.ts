import { COLOURS, lookUp, wordsOf } from "../../intents/catalogue.ts";
import type { Scene } from "../../intents/scene.ts";
import { Declined, Misread } from "./doubts.ts";
import { hasWord, isGeneric, singular } from "./names.ts";

/** Words that change what is asked for, each with the traces that it may leave in a reply. */
const TELLING: readonly (readonly [said: RegExp, trace: RegExp])[] = [
  [/\b(undo|revert|put (it|them|that) back)\b(?! in| on)/, /"undo"/],
  [/\b(stack|tower|pile)\b/, /stack|"on"|under|pyramid|"out of"|tower|pile/],
  [/\bpyramid\b/, /"shape":"pyramid"|"across"/],
  [/\ba (circle|ring|triangle|square)\b/, /"shape"|"around"/],
  [/\b(row|line)\b/, /"shape"|"between"/],
  [/\b(letter|spell)\b/, /"shape":"other"/],
  [/\bdiagonal/, /diagonal|(top|bottom) (left|right)|opposite/],
  [/\bbetween\b/, /between|across|swap|separate|away/],
  [/\balternat\w+/, /alternat|block, .*block, .*block, /],
  [/(?<!is |are |s |be )\bleft(most)?\b(?! alone| over)/, /left|first|horizontal|diagonal/],
  [
    /\bright(most)?\b(?! now| away| on| next| in| beside| behind| there| bowl| zone| place)/,
    /right|first|horizontal|diagonal/,
  ],
  [/\b(closest|nearest)\b/, /closest|near|bottom|front/],
  [/\b(farthest|furthest)\b/, /f[au]r|top|opposite/],
  [/\b(big+|large?|small)(er|est)?\b(?! pyramid| tower| circle| amount| distance| bit)/, /big|large|small|size/],
  [/\b(except|excluding|other than)\b/, /except|not|non|other/],
  [/\b(don'?t|do not|never) (move|touch|put|place|stack)\b/, /except|not|non|mismatch/],
  [
    /(?<!leave |leave the )\b(others|other ones|remaining|remainder|the rest)\b/,
    /other|rest|remain|except|not|non|"stack"/,
  ],
  [/\bnothing (else|but)\b/, /"out of"/],
  [/\b(if|unless)\b(?! you (can|could|would|don)| possible)/, /"(if|exists)"/],
  [/\b(otherwise|if not)\b/, /"else"/],
  [/\bmismatch\w*|\bdifferent(ly)?[ -]colou?r\w*/, /mismatch|different.*colou?r|"per"|alternat/],
  [/\b(same|own|matching) colou?r/, /match|same|own|"per"|"group"|(\b\w+) block".*\1 /],
  [/\bcorners?\b/, /corner|(top|bottom) (left|right)|diagonal/],
  [/\b(two|2)\b(?! of the|\.)/, /two|2|both|swap|between|across|er |est | and /],
  [/\b(three|3)\b(?!\.)/, /three|3|all |triangle|pyramid|est |, /],
];

const BIG_BELOW =
  /\bsmall.{0,24} (on|over|above) (top|(the )?(big|larg))|\b(big|larg).{0,24} (under|below|beneath|bottom|base)/i;

const TAKING_BACK =
  /undo|rever[st]|back\b(?! in| on)|return|restore|cancel|never ?mind|\bw(as|ere)\b|mistake|oops|before/i;

/**
 * Refuses a reply that has lost something that the instruction said, which is how a small model most often errs. This
 * only ever rejects: what the instruction means is for the model to say.
 */
export function requireFaithful(instruction: string, reply: string, scene: Scene): void {
  if (/"cannot":"(put|place|move|stack|pick|push|slide|set|sort|drop|bring|take)\b/.test(reply)) {
    throw new Misread("the arm can do that", { actionsOnly: true });
  }
  if (reply.includes('"undo"') && !TAKING_BACK.test(instruction)) {
    throw new Misread("nothing is to be undone", { actionsOnly: true });
  }
  if (reply.includes("smallest at bottom") && BIG_BELOW.test(instruction)) {
    throw new Misread("the bigger ones go below", { topics: [BIG_BELOW] });
  }
  if (/"(cannot|unclear|undo|recap)"/.test(reply)) return;

  const [said = "", kept = ""] = [instruction, reply].map((text) => text.toLowerCase().replaceAll("grey", "gray"));
  const isColourHere = (word: string) => COLOURS.has(word) && scene.objects.some((object) => hasWord(object, word));
  const colours = wordsOf(said).filter((word) => isColourHere(word) && !kept.includes(word));
  const topics = TELLING.filter(([word, trace]) => word.test(said) && !trace.test(kept)).map(([word]) => word);
  const lost = new Set([...colours, ...topics.map((word) => said.match(word)![0])]);
  if (lost.size > 0) throw new Misread(`it leaves out "${[...lost].join('" and "')}"`, { topics });
}

/** Told to "put it there", a model makes an object up. `said` is the instruction with the one before it. */
export function requireGrounded(said: string, reply: string, scene: Scene): void {
  const words = wordsOf(said);
  const isInvented = (word: string) => COLOURS.has(word) && !words.includes(word);
  const namesThing = (word: string) =>
    isGeneric(word) || lookUp(singular(word)) || scene.objects.some((object) => hasWord(object, word));
  if (wordsOf(reply).some(isInvented) && !words.some(namesThing)) throw new Declined("Which object is meant?");
}
