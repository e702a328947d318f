import { COLOURS, wordsOf } from "../../intents/catalogue.ts";
import type { Scene } from "../../intents/scene.ts";
import { Misread } from "./doubts.ts";
import { hasWord } from "./names.ts";

/** Words that change what is asked for, each with the traces that it may leave in a reply. */
const TELLING: readonly (readonly [said: RegExp, trace: RegExp])[] = [
  [/\bpyramid\b/, /pyramid|across/],
  [/\b(circle|ring)\b/, /circle|ring|around/],
  [/\btriangle\b/, /triangle/],
  [/\b(row|line)\b/, /line|row/],
  [/\bdiagonal/, /diagonal|(top|bottom) (left|right)/],
  [/\bbetween\b/, /between|across|swap|separate|away/],
  [/\balternat/, /alternat|,.*,.*,/],
  [/(?<!is |are |s |be )\bleft(most)?\b(?! alone| over)/, /left|first|horizontal/],
  [/\bright(most)?\b(?! now| away| on| next| in| beside| behind| there| bowl| zone| place)/, /right|first|horizontal/],
  [/\b(closest|nearest)\b/, /closest|near|bottom|front/],
  [/\b(farthest|furthest)\b/, /f[au]r|top|opposite/],
  [
    /\b(big|bigger|biggest|large|larger|largest|small|smaller|smallest)\b (?!pyramid|tower|circle|amount|distance|bit)/,
    /big|large|small|size/,
  ],
  [/\b(except|excluding|other than|apart from)\b/, /except|not|non|other|apart|away|separate/],
  [/\b(if|unless)\b(?! you (can|could|would|don)| possible)/, /"(if|unless|exists)"/],
  [/\bmismatch/, /mismatch|different/],
  [/\bcorners?\b/, /corner|(top|bottom) (left|right)/],
  [/\b(two|2)\b(?! of the|\.)/, /two|2|both|swap|between|across|er |est | and /],
  [/\b(three|3)\b(?!\.)/, /three|3|all |triangle|pyramid|est |,/],
];

/**
 * Refuses a reply that has lost something that the instruction said, which is how a small model most often errs. This
 * only ever rejects: what the instruction means is for the model to say.
 */
export function requireFaithful(instruction: string, reply: string, scene: Scene): void {
  if (/"(cannot|unclear|undo|recap)"/.test(reply)) return;
  const said = instruction.toLowerCase(), kept = reply.toLowerCase().replaceAll("grey", "gray");
  const isColourHere = (word: string) => COLOURS.has(word) && scene.objects.some((object) => hasWord(object, word));
  const lost = [
    ...wordsOf(said).filter((word) => isColourHere(word) && !kept.includes(word.replace("grey", "gray"))),
    ...TELLING.flatMap(([word, trace]) => trace.test(kept) ? [] : said.match(word)?.[0].trim() ?? []),
  ];
  if (lost.length > 0) throw new Misread(`it leaves out "${[...new Set(lost)].join('" and "')}"`);
}
