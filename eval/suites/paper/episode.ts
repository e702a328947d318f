import { lifted } from "../../../agent/methods/mod.ts";
import { after, BLOCK_SIZE, isAfforded, isSameState, PALETTE } from "../../../agent/methods/paper/blocks.ts";
import type { BlockPlacement, Blocks } from "../../../agent/methods/paper/blocks.ts";
import { blocksOf, type Frame, optionOf, pointOf } from "../../../agent/methods/paper/frame.ts";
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
import { BUILTIN_ARM } from "../../../arm/builtin.ts";
import { together } from "../../../intents/goals/conditions/together.ts";
import { goalOf } from "../../../intents/goals/goal.ts";
import { seeded } from "../../../intents/random.ts";
import { restingPose, type Scene, type SceneObject } from "../../../intents/scene.ts";
import { mean } from "../../../telemetry/statistics.ts";
import { actOn, connectTo } from "../../acting.ts";
import type { Case, EpisodeContext, EpisodeOutcome } from "../../suite.ts";
import { Audit } from "./audit.ts";
import { REAL_STEPS, type Settings, type Variant } from "./settings.ts";
import { type ErrorRates, simulatedModels } from "./simulated.ts";
import { squareFor, startOf } from "./start.ts";

type PaperContext = EpisodeContext<Settings>;
export type PaperCase = Case & { method: PaperMethod; factors: { blocks: number; variant: Variant } };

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
export async function runPaperEpisode({ method, factors }: PaperCase, context: PaperContext): Promise<EpisodeOutcome> {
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

function modelsFor({ extent }: Gathering, audit: Audit, context: PaperContext): PaperModels {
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

export const BUDGETS = ["default", "paper's"] as const;
type Budget = typeof BUDGETS[number];

export type LiftedCase = Case & { method: "lifted"; factors: { blocks: number; budget: Budget; model: string } };

/** One whole episode of `lifted`, with its guard, from the same first state as the paper's methods. */
export async function runLiftedEpisode({ factors }: LiftedCase, context: PaperContext): Promise<EpisodeOutcome> {
  const { settings: { simulations, depth }, seed, model, signal, planWith } = context;
  const scene = sceneOf(startOf(factors.blocks, seed)), condition = together(scene.objects.map(({ id }) => id));
  const audit = new Audit();
  const budget = factors.budget === "default" ? {} : { simulations, depth };

  const simulator = await context.simulator(scene);
  const { reason, steps, llmCalls, planningMs } = await actOn(simulator, { ground: () => goalOf(condition) }, {
    method: planWith ?? lifted({ budget }),
    model,
    seed,
    onEvent: audit.emit,
    maxAttempts: REAL_STEPS,
    signal,
  });
  return {
    ...condition.holds(simulator.truth())
      ? { status: "done" }
      : { status: "failed", reason: reason ?? "the true poses are not together" },
    steps: steps.length,
    llmCalls,
    planningMs,
    metrics: audit.costs,
  };
}

/** Where an episode's real steps happen. */
export interface RealTable extends AsyncDisposable {
  look(): Blocks;
  /** Carries out an afforded move. */
  carryOut(move: BlockPlacement): Promise<void>;
}

/** The square lies straight ahead of the built-in arm, well within its reach. */
const ORIGIN = [0.3, -0.17] as const;

/** A first state on the built-in arm's table. Each block's id is its colour. */
export function sceneOf(start: Blocks): Scene {
  const { table } = BUILTIN_ARM, side = BLOCK_SIZE / 100, size = [side, side, side] as const;
  const objects = start.map((block): SceneObject => ({
    id: block.colour,
    label: `${block.colour} block`,
    form: "solid",
    size,
    pose: restingPose(table, { size }, { point: pointOf({ origin: ORIGIN }, block), yaw: 0 }, []),
    supports: [],
    sighting: "seen",
    seenAt: 0,
  }));
  return { table, objects, time: 0 };
}

function tableOfRules(start: Blocks): RealTable {
  let blocks = start;
  return {
    look: () => blocks,
    carryOut: (move) => Promise.resolve(void (blocks = after(blocks, move))),
    [Symbol.asyncDispose]: () => Promise.resolve(),
  };
}

/** The arm in the simulator, with no guard before it. States are read from the true poses. */
async function tableWithArm(start: Blocks, context: EpisodeContext<unknown>): Promise<RealTable> {
  const simulator = await context.simulator(sceneOf(start)), { signal } = context;
  const frame: Frame = { origin: ORIGIN, ids: new Map(start.map(({ colour }) => [colour, colour])) };
  const robot = await connectTo(simulator, signal);
  return {
    look: () => blocksOf(simulator.truth(), frame),
    async carryOut(move) {
      const scene = await robot.observe(signal);
      await robot.execute(optionOf(scene, frame, move)!, scene, signal);
    },
    [Symbol.asyncDispose]: () => robot.close(),
  };
}
