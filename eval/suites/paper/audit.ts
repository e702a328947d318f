import type { Emit } from "../../../agent/events.ts";
import {
  affordedMoves,
  after,
  type BlockPlacement,
  type Blocks,
  countGroups,
  type Extent,
  isAfforded,
  isSameState,
  isWithin,
} from "../../../agent/methods/paper/blocks.ts";
import type { Affordances, Gathering, PaperMethod } from "../../../agent/methods/paper/problem.ts";
import type { PaperModels } from "../../../agent/methods/paper/prompts.ts";
import type { SearchResult } from "../../../agent/search/mcts.ts";
import { kindOfMove } from "./simulated.ts";

const NO_COUNTS = {
  nextStateCalls: 0,
  affordanceCalls: 0,
  unparsable: 0,
  exactStates: 0,
  /** The calls for a next state, by the kind of move that they were about. */
  affordedCalls: 0,
  blockedCalls: 0,
  absentCalls: 0,
  /** Of those, the ones with a block missing, extra or in the wrong place. A wrong level alone changes no reward. */
  affordedMisplaced: 0,
  blockedMisplaced: 0,
  absentMisplaced: 0,
  listed: 0,
  listedUnafforded: 0,
  /** Of the listed moves, those of a block that is there, with how far they take it in centimetres. */
  listedPresent: 0,
  listedDistance: 0,
  /** Sums over the states at which options were wanted. */
  states: 0,
  options: 0,
  affordedOptions: 0,
  trulyAfforded: 0,
  /** Simulations that reached the goal, and those of them whose moves would reach it by the true rules too. */
  imaginedGoals: 0,
  realGoals: 0,
};

export type Count = keyof typeof NO_COUNTS;

const flattened = (blocks: Blocks): Blocks => blocks.map((block) => ({ ...block, level: 0 }));

/** Counts what the models say, and holds it against the true rules at the state that they were asked about. */
export class Audit {
  readonly counts: Record<Count, number> = { ...NO_COUNTS };
  /** Only a real model has these. */
  readonly costs: { promptTokens?: number; replyTokens?: number; modelSeconds?: number } = {};

  get calls(): number {
    return this.counts.nextStateCalls + this.counts.affordanceCalls;
  }

  readonly emit: Emit = (event) => {
    if (event.type !== "answered") return;
    const { costs } = this, { promptTokens, replyTokens, seconds } = event.reply;
    costs.promptTokens = (costs.promptTokens ?? 0) + promptTokens;
    costs.replyTokens = (costs.replyTokens ?? 0) + replyTokens;
    costs.modelSeconds = (costs.modelSeconds ?? 0) + seconds;
  };

  models(models: PaperModels, extent: Extent): PaperModels {
    const { counts } = this;
    return {
      async nextState(blocks, move, signal) {
        const reply = await models.nextState(blocks, move, signal);
        const believed = reply ?? blocks, truth = after(blocks, move), kind = kindOfMove(blocks, move);
        counts.nextStateCalls++;
        if (!reply) counts.unparsable++;
        counts[`${kind}Calls`]++;
        if (isSameState(believed, truth)) counts.exactStates++;
        if (!isSameState(flattened(believed), flattened(truth))) counts[`${kind}Misplaced`]++;
        return reply;
      },
      async list(blocks, count, signal) {
        const reply = await models.list(blocks, count, signal);
        counts.affordanceCalls++;
        if (!reply) counts.unparsable++;
        for (const move of reply ?? []) {
          const block = blocks.find(({ colour }) => colour === move.colour);
          counts.listed++;
          if (!(isWithin(extent, move) && isAfforded(blocks, move))) counts.listedUnafforded++;
          if (!block) continue;
          counts.listedPresent++;
          counts.listedDistance += Math.hypot(move.x - block.x, move.y - block.y);
        }
        return reply;
      },
    };
  }

  goals({ root, simulations }: SearchResult<Blocks, BlockPlacement>, { colours }: Gathering): void {
    for (const { moves } of simulations.filter(({ reached }) => reached)) {
      let blocks = root.state;
      this.counts.imaginedGoals++;
      if (moves.some(({ option }) => countGroups(blocks = after(blocks, option), colours) === 1)) {
        this.counts.realGoals++;
      }
    }
  }

  affordances(affordances: Affordances, method: PaperMethod, { extent, nameable }: Gathering): Affordances {
    const { counts } = this;
    return async (blocks) => {
      const options = await affordances(blocks), afforded = affordedMoves(blocks, extent);
      // The other methods have thousands of options, and among them every afforded move that can be named.
      const hits = method === "partial"
        ? options.filter((move) => isAfforded(blocks, move))
        : afforded.filter(({ colour }) => nameable.includes(colour));
      counts.states++;
      counts.options += options.length;
      counts.affordedOptions += hits.length;
      counts.trulyAfforded += afforded.length;
      return options;
    };
  }
}
