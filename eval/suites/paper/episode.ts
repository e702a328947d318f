import {
  after,
  type BlockPlacement,
  type Blocks,
  isAfforded,
  isSameState,
  PALETTE,
} from "../../../agent/methods/paper/blocks.ts";
import {
  affordancesOf,
  type Gathering,
  PAPER_SEARCH,
  type PaperMethod,
  paperProblem,
  ranked,
  rewardFor,
  transition,
} from "../../../agent/methods/paper/problem.ts";
import { languageModels, type PaperModels } from "../../../agent/methods/paper/prompts.ts";
import { ModelClient } from "../../../agent/models/client.ts";
import { type Node, search, type SearchResult, valueOf } from "../../../agent/search/mcts.ts";
import { seeded } from "../../../intents/random.ts";
import { mean } from "../../../telemetry/statistics.ts";
import type { EpisodeContext, EpisodeOutcome } from "../../suite.ts";
import { Audit } from "./audit.ts";
import type { Settings, Variant } from "./settings.ts";
import { type ErrorRates, simulatedModels } from "./simulated.ts";
import { squareFor, startOf } from "./start.ts";
import { tableOfRules, tableWithArm } from "./tables.ts";

export interface PaperCase {
  readonly method: PaperMethod;
  readonly factors: { readonly blocks: number; readonly variant: Variant };
}

function taskOf(start: Blocks, variant: Variant, { reward }: Pick<Settings, "reward">): Gathering {
  const colours = start.map(({ colour }) => colour);
  return {
    extent: squareFor(start.length),
    colours,
    nameable: variant === "palette" ? PALETTE : colours,
    reward: rewardFor(start.length, reward),
  };
}

/** One episode of one of the paper's methods: search, take the best option for real, and search again. */
export async function runPaperEpisode(
  { method, factors }: PaperCase,
  context: EpisodeContext<Settings>,
): Promise<EpisodeOutcome> {
  const { settings, seed, signal } = context;
  const start = startOf(factors.blocks, seed), task = taskOf(start, factors.variant, settings);
  const audit = new Audit(), models = audit.models(modelsFor(task, audit, context), task.extent);
  const affordances = affordancesOf(method, task, { models, m: settings.m, signal });
  const budget = { ...PAPER_SEARCH, ...settings, rng: seeded(seed, "search"), signal };
  await using table = settings.online === "arm" ? await tableWithArm(start, context) : tableOfRules(start);

  const moves: (BlockPlacement | null)[] = [], online = { onlineReward: 0, spentSteps: 0, armMisses: 0 };
  let firstSearch: EpisodeOutcome["metrics"], planningMs = 0, done = false;
  while (!done && moves.length < settings.real_steps) {
    const blocks = table.look(), started = performance.now();
    const watched = firstSearch ? affordances : audit.affordances(affordances, method, task);
    const result = await search(paperProblem(task, watched, { models, signal }), blocks, budget);
    planningMs += performance.now() - started;
    audit.goals(result, task);
    firstSearch ??= { ...scoresOf(result), searchCalls: audit.calls, ...audit.counts, ...audit.costs };

    const [move] = ranked(result, budget.rng);
    moves.push(move ?? null);
    if (move && isAfforded(blocks, move)) await table.carryOut(move);
    else online.spentSteps++;
    const step = transition(task, blocks, table.look());
    if (move && !isSameState(step.next, after(blocks, move))) online.armMisses++;
    online.onlineReward += step.reward;
    done = step.done;
  }
  return {
    ...done ? { status: "done" } : { status: "failed", reason: `the blocks were apart after step ${moves.length}` },
    steps: moves.length,
    llmCalls: audit.calls,
    planningMs,
    metrics: { ...firstSearch, ...online },
    details: { start, moves },
  };
}

function modelsFor({ extent }: Gathering, audit: Audit, context: EpisodeContext<Settings>): PaperModels {
  const { source, model, settings: { prompts, temperature } } = context, rng = seeded(context.seed, "model");
  if (source.kind === "simulated") return simulatedModels(source.errorRates as ErrorRates, extent, rng);
  return languageModels(new ModelClient(model!, { emit: audit.emit }), { prompts, extent, temperature, rng });
}

/** The columns of the paper's tables that describe a search. */
export function scoresOf<S, O>({ root, simulations }: SearchResult<S, O>) {
  const below = (node: Node<S, O>): Node<S, O>[] => node.children.flatMap((child) => [child, ...below(child)]);
  const nodes = below(root), totals = simulations.map(({ total }) => total);
  const firstToGoal = simulations.findIndex(({ reached }) => reached) + 1;
  return {
    searchScore: mean(totals)?.value,
    goalFound: Number(firstToGoal > 0),
    simulations: firstToGoal || undefined,
    leafScore: mean(nodes.filter(({ children }) => children.length === 0).map(valueOf))?.value,
    treeScore: mean(nodes.map(valueOf))?.value,
    accumulatedReward: Math.max(...totals),
  };
}
