/** Instructions to a robot that has skills of a lab's own. Its facts, and no list of verbs, say what can be asked for. */
import { z } from "zod";
import { wordsOf } from "../../intents/catalogue.ts";
import { excludedBy, type Fact, type LabSkills, listsOf } from "../../intents/lab_skills.ts";
import type { Scene } from "../../intents/scene.ts";
import type { ModelClient } from "../models/client.ts";
import { type Exchange, fewShotPrefix, yesOrNo } from "../models/yes_no.ts";
import { Declined } from "./errors.ts";
import type { FactStep } from "./steps.ts";

const TASK = "You split a request to a robot into its parts, and copy the words of each. For each part, name the " +
  'object, and the listed state that the part asks for. If it asks for none of them, such as a move or a question, the state is "none".';

const NONE = "none";

const asked = (states: readonly Fact[], instruction: string) => `States: ${states.join(", ")}\nRequest: ${instruction}`;

const check = (instruction: string, object: string, fact: Fact) =>
  `They say: "${instruction}" Do they ask for ${object} to be made ${fact} at some point? Yes or no.`;

const shown = (instruction: string, ...parts: [string, string, string][]): Exchange => [
  asked(["smooth", "creased", "lit", "dark"], instruction),
  JSON.stringify(parts.map(([words, object, state]) => ({ words, object, state }))),
];

/** They are far from any lab's work, and both kinds of question follow them, so that they stay cached. */
const PREFIX = fewShotPrefix(TASK, [
  shown("iron the blue shirt", ["iron the blue shirt", "the blue shirt", "smooth"]),
  shown(
    "light all candles, put the key on the mat and blow them out",
    ["light all candles", "all candles", "lit"],
    ["put the key on the mat", "the key", NONE],
    ["blow them out", "all candles", "dark"],
  ),
  shown("paint the lamp", ["paint the lamp", "the lamp", NONE]),
  shown("is the shirt creased?", ["is the shirt creased?", "the shirt", NONE]),
  [check("iron the shirt and the scarf", "the scarf", "smooth"), "yes"],
  [check("is the lamp lit?", "the lamp", "lit"), "no"],
  [check("light the lamp, then put it out", "the lamp", "lit"), "yes"],
  [check("don't iron the scarf", "the scarf", "smooth"), "no"],
  [check("can you light the candle?", "the candle", "lit"), "yes"],
  [check("fold the shirt", "the shirt", "smooth"), "no"],
]);

/** So many words may stand between two parts, as "and then" does. */
const JOINING_WORDS = 2;

/** A fact that the model hesitates over is not acted on: to ask whether a box is open is not to ask for that. */
const SURE = 0.7;

const MOST_REPLY_TOKENS = 250;

/** The parts of an instruction: the facts that it asks for, and the words of all else. Undefined if it asks for none. */
export async function partsOf(
  instruction: string,
  lab: LabSkills,
  llm: ModelClient,
  signal: AbortSignal,
): Promise<(FactStep | { readonly words: string })[] | undefined> {
  const lists = listsOf(lab),
    states = lists.flat(),
    after = (content: string) => [...PREFIX, { role: "user", content } as const];
  const schema = z.array(z.object({ words: z.string(), object: z.string().min(1), state: z.enum([...states, NONE]) }))
    .min(1);
  const parts = await llm.ask({
    request: {
      kind: "instruction",
      messages: after(asked(states, instruction)),
      maxTokens: MOST_REPLY_TOKENS,
      schema: z.toJSONSchema(schema),
    },
    read: ({ text, complete }) => complete ? schema.parse(JSON.parse(text)) : undefined,
    describe: (parts) => JSON.stringify(parts) ?? "it ran on past its limit",
  }, signal);
  if (!parts) throw new Declined("That is too much at once. Give a few steps at a time.");

  const steps = [];
  for (const { words, object, state } of parts) {
    const isMeant = state !== NONE &&
      await llm.ask(yesOrNo("instruction check", after(check(instruction, object, state))), signal) >= SURE;
    steps.push(isMeant ? { words, make: object, fact: state, excludes: excludedBy(lists, state) } : { words });
  }
  if (!steps.some((step) => "make" in step)) return undefined;
  requireWhole(instruction, parts.map(({ words }) => words));
  return steps;
}

/** A part that the model left out would otherwise be called done. */
function requireWhole(instruction: string, parts: readonly string[]): void {
  const kept = new Set(parts.flatMap(wordsOf)), lost = wordsOf(instruction).filter((word) => !kept.has(word));
  const gaps = wordsOf(instruction).map((word) => kept.has(word) ? " " : "x").join("").trimStart();
  if (!gaps.endsWith("x") && !gaps.includes("x".repeat(JOINING_WORDS + 1))) return;
  throw new Declined(`The model left out "${lost.join(" ")}". Try other words, one step at a time.`);
}

/** A scene in which facts describe objects too, as in "the dirty plate". */
export const describedByFacts = (scene: Scene): Scene => ({
  ...scene,
  objects: scene.objects.map((it) =>
    it.facts?.length ? { ...it, measured: [it.measured ?? [], it.facts].flat().join(" ") } : it
  ),
});
