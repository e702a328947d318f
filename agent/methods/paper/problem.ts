import { choose, type Rng, shuffled } from "../../../intents/random.ts";
import { type Node, type Problem, type SearchResult, type Transition, valueOf } from "../../search/mcts.ts";
import { affordedMoves, allMoves, countGroups, isWithin } from "./blocks.ts";
import type { BlockPlacement, Blocks, Extent } from "./blocks.ts";
import type { PaperModels } from "./prompts.ts";

export const PAPER_METHODS = ["full", "partial", "oracle"] as const;
export type PaperMethod = typeof PAPER_METHODS[number];

/** The paper's search. The exploration constant is ours, and matters only once a node has no untried option left. */
export const PAPER_SEARCH = { simulations: 4, depth: 10, m: 4, exploration: 10 } as const;

export const GOAL_REWARD = 10;

/** Moving the blocks close to each other. */
export interface Gathering {
  readonly extent: Extent;
  /** The blocks that are to be together. */
  readonly colours: readonly string[];
  /** The colours that an option can name. */
  readonly nameable: readonly string[];
  /** What a step that does not reach the goal earns: nothing, or the fall in the number of groups. */
  readonly reward: "goal" | "groups";
}

/** The usual reward is that of the goal alone for 3 blocks, and the fall in groups for more. */
export function rewardFor(blocks: number, choice: Gathering["reward"] | "usual" = "usual"): Gathering["reward"] {
  if (choice !== "usual") return choice;
  return blocks <= 3 ? "goal" : "groups";
}

/** The true reward, on real and imagined states alike. */
export function transition({ colours, reward }: Gathering, from: Blocks, next: Blocks): Transition<Blocks> {
  const groups = countGroups(next, colours);
  if (groups === 1) return { next, reward: GOAL_REWARD, done: true };
  return { next, reward: reward === "groups" ? countGroups(from, colours) - groups : 0, done: false };
}

/** The options that a method considers at a state. This is all that tells the three apart. */
export type Affordances = (blocks: Blocks) => readonly BlockPlacement[] | Promise<readonly BlockPlacement[]>;

type Asking = { readonly models: PaperModels; readonly signal: AbortSignal };

/** `m` is how many options `partial` asks for. */
export function affordancesOf(method: PaperMethod, task: Gathering, options: Asking & { m: number }): Affordances {
  const { extent, nameable } = task, { models, m, signal } = options;
  switch (method) {
    case "full": {
      const moves = allMoves(nameable, extent);
      return () => moves;
    }
    case "partial":
      return async (blocks) => {
        const listed = await models.list(blocks, m, signal) ?? [];
        const moves = listed.filter((move) => nameable.includes(move.colour) && isWithin(extent, move));
        return [...new Map(moves.map((move) => [`${move.colour} ${move.x} ${move.y}`, move])).values()];
      };
    case "oracle":
      return (blocks) => affordedMoves(blocks, extent);
  }
}

/** One of the paper's methods as a problem for search: the model's next states are believed, and rollouts are uniform. */
export function paperProblem(
  task: Gathering,
  affordances: Affordances,
  { models, signal }: Asking,
): Problem<Blocks, BlockPlacement> {
  return {
    options: affordances,
    rollout: async (blocks, rng) => choose(rng, await affordances(blocks)),
    step: async (blocks, move) => transition(task, blocks, await models.nextState(blocks, move, signal) ?? blocks),
  };
}

/** The options that were tried at the root, best first: by mean return, then the earliest goal, then chance. */
export function ranked<S, O>({ root, simulations }: SearchResult<S, O>, rng: Rng): O[] {
  const stepsToGoal = ({ option }: Node<S, O>) =>
    simulations.filter(({ reached, moves }) => reached && moves[0]?.option === option)
      .reduce((fewest, { moves }) => Math.min(fewest, moves.length), Number.MAX_SAFE_INTEGER);
  return shuffled(rng, root.children)
    .sort((a, b) => valueOf(b) - valueOf(a) || stepsToGoal(a) - stepsToGoal(b))
    .map(({ option }) => option!);
}
