import { COLOURS, wordsOf } from "../../intents/catalogue.ts";
import type { Scene } from "../../intents/scene.ts";
import { Misread } from "./doubts.ts";
import { hasWord } from "./names.ts";

/**
 * Refuses a reply that has lost something that the instruction named. This only ever rejects: what the instruction
 * means is for the model to say.
 */
export function requireFaithful(instruction: string, reply: string, scene: Scene): void {
  const kept = wordsOf(reply);
  const lost = wordsOf(instruction).find((word) =>
    !kept.includes(word) && COLOURS.has(word) && scene.objects.some((object) => hasWord(object, word))
  );
  if (lost) throw new Misread(`it leaves out "${lost}"`);
}
