import { z } from "zod";
import { LIMITS } from "../../../intents/input/limits.ts";
import type { ModelReply, ModelRequest } from "../../../intents/ports.ts";
import type { Rng } from "../../../intents/random.ts";
import { ignoreUnusable, type ModelClient, type ModelQuery } from "../../models/client.ts";
import { fewShotPrefix } from "../../models/yes_no.ts";
import { after, type BlockPlacement, type Blocks, type Extent } from "./blocks.ts";

/** The paper's two models. Undefined stands for a reply that did not parse. */
export interface PaperModels {
  nextState(blocks: Blocks, move: BlockPlacement, signal: AbortSignal): Promise<Blocks | undefined>;
  list(blocks: Blocks, count: number, signal: AbortSignal): Promise<readonly BlockPlacement[] | undefined>;
}

const template = (...needed: string[]) =>
  z.string().max(LIMITS.intentsCharacters)
    .refine((text) => needed.every((name) => text.includes(name)), `must contain ${needed.join(" and ")}`);

/** The wording. The paper prints only its four intents, which are restated here. */
export const promptsSchema = z.strictObject({
  task: template().default(
    "Blocks stand on a table. A state gives each block's [x,y] in cm (x 0 to {width}, y 0 to {height}), " +
      "with its level as a third number if it is on other blocks. " +
      "A move [colour,x,y] puts that block at x,y. An invalid move changes nothing.",
  ),
  intents: z.array(template()).max(20).default([
    "A block can move only if its colour is in the state and no block is on it.",
    "It can go exactly at another block's x,y, and stacks on it.",
    "It can go within 1 cm of another block's x,y, and stacks on it too.",
    "It can go to any place at least 8 cm from every other block.",
  ]),
  next_state: template("{state}", "{move}").default("{state} after {move}"),
  affordance: template("{state}").default("{state} {m} valid moves"),
});

const stateReply = z.record(z.string(), z.array(z.int()).min(2).max(3));
// Ollama ends a move after its three items. Other servers let the model go on, and it may add the block's level.
const movesReply = z.array(z.tuple([z.string(), z.int(), z.int()], z.unknown()));

// The shapes only. One that listed the colours present would do the affordance model's work for it.
const INTEGER = { type: "integer" };
const STATE_SHAPE = {
  type: "object",
  additionalProperties: { type: "array", items: INTEGER, minItems: 2, maxItems: 3 },
};
const movesShape = (count: number) => ({
  type: "array",
  items: { type: "array", prefixItems: [{ type: "string" }, INTEGER, INTEGER] },
  minItems: count,
  maxItems: count,
});

/** Twice what a block or a move takes when it is written without spaces. */
const TOKENS_PER_ITEM = 16;

const readState = (value: z.infer<typeof stateReply>): Blocks =>
  Object.entries(value).map(([colour, [x, y, level = 0]]) => ({ colour, x: x!, y: y!, level }));
const readMove = ([colour, x, y]: readonly [string, number, number, ...unknown[]]): BlockPlacement => ({
  colour,
  x,
  y,
});

const writeState = (blocks: Blocks): string =>
  JSON.stringify(Object.fromEntries(blocks.map(({ colour, x, y, level }) => [colour, level ? [x, y, level] : [x, y]])));
const writeMove = ({ colour, x, y }: BlockPlacement): string => JSON.stringify([colour, x, y]);
const writeMoves = (moves: readonly BlockPlacement[]): string => `[${moves.map(writeMove).join()}]`;

/** To a free place; a colour that is not there; onto a block; too near a block. */
const NEXT_STATE_SHOTS: readonly (readonly [Blocks, BlockPlacement])[] = [
  [readState({ red: [3, 22], blue: [20, 4], green: [27, 25] }), readMove(["blue", 14, 16])],
  [readState({ pink: [8, 6], yellow: [25, 13], gray: [10, 28] }), readMove(["green", 19, 2])],
  [readState({ cyan: [29, 9], brown: [5, 11], orange: [17, 26] }), readMove(["cyan", 5, 12])],
  [readState({ purple: [2, 1], red: [21, 18], yellow: [7, 30] }), readMove(["yellow", 24, 15])],
];

/** One example of a list, to show its form. */
const LIST_SHOT = {
  blocks: readState({ green: [6, 9], orange: [6, 9, 1], blue: [23, 20] }),
  moves: ([["blue", 15, 3], ["orange", 23, 20], ["orange", 11, 27], ["blue", 28, 12]] as const).map(readMove),
};

const fill = (text: string, values: Readonly<Record<string, string | number>>): string =>
  text.replaceAll(/\{(\w+)\}/g, (whole, name) => Object.hasOwn(values, name) ? String(values[name]) : whole);

export interface AskingOptions {
  readonly prompts: z.infer<typeof promptsSchema>;
  readonly extent: Extent;
  readonly temperature: number;
  /** Draws the seed of each request, when the temperature is above 0. */
  readonly rng: Rng;
}

/** A language model as both of the paper's models. Both questions follow one prefix, since Ollama caches only one. */
export function languageModels(llm: ModelClient, { prompts, extent, temperature, rng }: AskingOptions): PaperModels {
  const aboutMove = (blocks: Blocks, move: BlockPlacement) =>
    fill(prompts.next_state, { state: writeState(blocks), move: writeMove(move) });
  const aboutState = (blocks: Blocks, m: number) => fill(prompts.affordance, { state: writeState(blocks), m });
  const intents = prompts.intents.map((intent, i) => `${i + 1}. ${intent}`);
  const prefix = fewShotPrefix([fill(prompts.task, { ...extent }), ...intents].join("\n"), [
    [aboutState(LIST_SHOT.blocks, LIST_SHOT.moves.length), writeMoves(LIST_SHOT.moves)],
    ...NEXT_STATE_SHOTS.map(([blocks, move]) => [aboutMove(blocks, move), writeState(after(blocks, move))] as const),
  ]);

  /** `items` is how many blocks or moves the reply should hold. */
  const requestOf = (kind: string, content: string, schema: object, items: number): ModelRequest => ({
    kind,
    messages: [...prefix, { role: "user", content }],
    schema,
    maxTokens: TOKENS_PER_ITEM * (items + 1),
    ...temperature > 0 && { temperature, seed: Math.floor(rng() * 2 ** 31) },
  });

  const ask = <T>(query: ModelQuery<T>, signal: AbortSignal) => llm.askOnce(query, signal).catch(ignoreUnusable);

  return {
    nextState(blocks, move, signal) {
      const request = requestOf("next state", aboutMove(blocks, move), STATE_SHAPE, blocks.length);
      const read = ({ text }: ModelReply) => readState(stateReply.parse(JSON.parse(text)));
      return ask({ request, read, describe: writeState }, signal);
    },
    list(blocks, count, signal) {
      const request = requestOf("affordance", aboutState(blocks, count), movesShape(count), count);
      const read = ({ text }: ModelReply) => movesReply.parse(JSON.parse(text)).slice(0, count).map(readMove);
      return ask({ request, read, describe: writeMoves }, signal);
    },
  };
}
