import { type Block, type Blocks, countGroups, type Extent, PALETTE } from "../../../agent/methods/paper/blocks.ts";
import { type Rng, seeded, shuffled } from "../../../intents/random.ts";

/** The square that a number of blocks is set out in. */
export function squareFor(blocks: number): Extent {
  const side = blocks <= 3 ? 30 : 35;
  return { width: side, height: side };
}

/** A place in whole centimetres, drawn uniformly. */
export function drawPlace({ width, height }: Extent, rng: Rng): { x: number; y: number } {
  return { x: Math.floor(rng() * (width + 1)), y: Math.floor(rng() * (height + 1)) };
}

/** An episode's first state, in which no two blocks are linked. Every method starts from the same one. */
export function startOf(count: number, seed: number): Blocks {
  const rng = seeded(seed, "start");
  const colours = shuffled(rng, PALETTE).slice(0, count);
  for (;;) {
    const blocks = scatter(colours, squareFor(count), rng);
    if (blocks) return blocks;
  }
}

/** Undefined if the first blocks left no room for the rest. */
function scatter(colours: readonly string[], extent: Extent, rng: Rng): Blocks | undefined {
  const blocks: Block[] = [];
  for (let tries = 0; tries < 200; tries++) {
    const block = { colour: colours[blocks.length]!, ...drawPlace(extent, rng), level: 0 };
    if (countGroups([...blocks, block], colours) === colours.length) blocks.push(block);
    if (blocks.length === colours.length) return blocks;
  }
}
