import { COLOURS, lookUp, wordsOf } from "../../../intents/catalogue.ts";
import type { Scene } from "../../../intents/scene.ts";
import { Declined, Misread } from "../errors.ts";
import { hasWord, isGeneric, singular } from "../references/names.ts";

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
