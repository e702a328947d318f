import { groupsOf } from "../../../intents/goals/conditions/together.ts";

/** A block in the paper's world, in whole centimetres. Level 0 is on the table. */
export interface Block {
  readonly colour: string;
  readonly x: number;
  readonly y: number;
  readonly level: number;
}

/** A state. One that a model wrote may be one that no table could hold. */
export type Blocks = readonly Block[];

/** The paper's option: pick the block of a colour, and put it at x, y. */
export type BlockPlacement = Omit<Block, "level">;

/** Places run from 0 to these, in centimetres. */
export interface Extent {
  readonly width: number;
  readonly height: number;
}

export const PALETTE: readonly string[] = [
  "red",
  "blue",
  "green",
  "yellow",
  "orange",
  "purple",
  "pink",
  "cyan",
  "brown",
  "gray",
];

/** In centimetres. */
export const BLOCK_SIZE = 4;
const STACKING_RANGE = 1;
const CLEARANCE = 8;

type Place = Pick<Block, "x" | "y">;

const squaredDistance = (a: Place, b: Place): number => (a.x - b.x) ** 2 + (a.y - b.y) ** 2;
const isOn = (a: Place, b: Place): boolean => squaredDistance(a, b) <= STACKING_RANGE ** 2;
const isClearOf = (a: Place, b: Place): boolean => squaredDistance(a, b) >= CLEARANCE ** 2;
const overlaps = (a: Place, b: Place): boolean => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) < BLOCK_SIZE;

const othersThan = (blocks: Blocks, colour: string): Blocks => blocks.filter((block) => block.colour !== colour);

const takes = (others: Blocks, place: Place): boolean =>
  others.every((other) => isClearOf(other, place)) || others.some((other) => isOn(other, place));

export const isWithin = ({ width, height }: Extent, { x, y }: Place): boolean =>
  x >= 0 && x <= width && y >= 0 && y <= height;

/** The blocks that carry nothing. */
export function uncovered(blocks: Blocks): Blocks {
  return blocks.filter((block) => !blocks.some((other) => other.level > block.level && overlaps(other, block)));
}

/** The true affordances: the block is there and uncovered, and the place is on another block or clear of all. */
export function isAfforded(blocks: Blocks, move: BlockPlacement): boolean {
  return uncovered(blocks).some(({ colour }) => colour === move.colour) && takes(othersThan(blocks, move.colour), move);
}

/** Every move of some colours, afforded or not. */
export function allMoves(colours: readonly string[], extent: Extent): BlockPlacement[] {
  return colours.flatMap((colour) => movesOf(colour, extent, []));
}

export function affordedMoves(blocks: Blocks, extent: Extent): BlockPlacement[] {
  const moves = uncovered(blocks).map(({ colour }) => movesOf(colour, extent, othersThan(blocks, colour)));
  return ([] as BlockPlacement[]).concat(...moves);
}

function movesOf(colour: string, { width, height }: Extent, others: Blocks): BlockPlacement[] {
  const moves: BlockPlacement[] = [];
  for (let x = 0; x <= width; x++) {
    for (let y = 0; y <= height; y++) {
      const move = { colour, x, y };
      if (takes(others, move)) moves.push(move);
    }
  }
  return moves;
}

/** The top of the tower that a move stacks on, if it does. */
export function supportOf(blocks: Blocks, move: BlockPlacement): Block | undefined {
  return othersThan(blocks, move.colour).filter((other) => isOn(other, move)).sort((a, b) => b.level - a.level)[0];
}

/** The move's intent, whether or not it is afforded. A block that stacks is centred on the one beneath. */
export function intended(blocks: Blocks, move: BlockPlacement): Blocks {
  const support = supportOf(blocks, move);
  const moved = support ? { ...support, colour: move.colour, level: support.level + 1 } : { ...move, level: 0 };
  return blocks.map((block) => block.colour === move.colour ? moved : block);
}

/** The true dynamics. */
export function after(blocks: Blocks, move: BlockPlacement): Blocks {
  return isAfforded(blocks, move) ? intended(blocks, move) : blocks;
}

export function isSameState(a: Blocks, b: Blocks): boolean {
  const isIn = ({ colour, x, y, level }: Block) =>
    b.some((other) => other.colour === colour && other.x === x && other.y === y && other.level === level);
  return a.length === b.length && a.every(isIn);
}

/** How many connected groups the blocks of some colours form. One that a model has lost is a group of its own. */
export function countGroups(blocks: Blocks, colours: readonly string[]): number {
  const named = blocks.filter(({ colour }) => colours.includes(colour));
  return groupsOf(named, ({ x, y }) => [x / 100, y / 100]).length + colours.length - named.length;
}
