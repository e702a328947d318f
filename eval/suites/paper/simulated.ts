import { after, intended, isAfforded } from "../../../agent/methods/paper/blocks.ts";
import type { BlockPlacement, Blocks, Extent } from "../../../agent/methods/paper/blocks.ts";
import type { PaperModels } from "../../../agent/methods/paper/prompts.ts";
import { choose, type Rng } from "../../../intents/random.ts";
import { drawPlace } from "./start.ts";

/**
 * The ways in which the simulated model errs. It says that an `afforded` move changes nothing; it carries out a `blocked`
 * one, of a covered block or to a place too near another; it moves another block for one that is `absent`; a move in its
 * `listing` is not afforded. A real model also gets levels wrong, and its lists are far from uniform.
 */
export const ERROR_KINDS = ["afforded", "blocked", "absent", "listing"] as const;

export function kindOfMove(blocks: Blocks, move: BlockPlacement): "afforded" | "blocked" | "absent" {
  if (isAfforded(blocks, move)) return "afforded";
  return blocks.some(({ colour }) => colour === move.colour) ? "blocked" : "absent";
}

export type ErrorRates = Readonly<Record<typeof ERROR_KINDS[number], number>>;

/** A state may have no move of the kind that is wanted. */
const DRAWS = 2000;

/** A move drawn uniformly from those of the colours present that are afforded, or from those that are not. */
export function drawMove(blocks: Blocks, extent: Extent, afforded: boolean, rng: Rng): BlockPlacement | undefined {
  for (let i = 0; i < DRAWS; i++) {
    const move = { colour: choose(rng, blocks)!.colour, ...drawPlace(extent, rng) };
    if (isAfforded(blocks, move) === afforded) return move;
  }
}

/** The true rules with errors thrown in, each by its own chance. No LLM is involved. */
export function simulatedModels(rates: ErrorRates, extent: Extent, rng: Rng): PaperModels {
  function nextState(blocks: Blocks, move: BlockPlacement): Blocks {
    const kind = kindOfMove(blocks, move);
    if (rng() >= rates[kind]) return after(blocks, move);
    if (kind === "afforded") return blocks;
    return intended(blocks, kind === "blocked" ? move : { ...move, colour: choose(rng, blocks)!.colour });
  }
  const list = (blocks: Blocks, length: number) =>
    Array.from({ length }, () => drawMove(blocks, extent, rng() >= rates.listing, rng) ?? []).flat();
  return {
    nextState: (blocks, move) => Promise.resolve(nextState(blocks, move)),
    list: (blocks, count) => Promise.resolve(list(blocks, count)),
  };
}
