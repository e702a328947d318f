import { sentenceOf } from "../../../intents/lab_skills.ts";
import type { Rng } from "../../../intents/random.ts";
import { failed, type NoPlan, sketchOf, type TreeSketch } from "../../planner.ts";
import { adaptiveEpsilon } from "../../search/correction.ts";
import { search, type SearchOptions, type Simulation } from "../../search/mcts.ts";
import type { SkillBeliefs } from "./beliefs/beliefs.ts";
import { conditionsOf, describeClaim, lastingClaim } from "./beliefs/claims.ts";
import { claimsOf, confirm } from "./confirm.ts";
import { Estimates, isDoubted, PLAIN_NEED } from "./estimates.ts";
import {
  type LabMove,
  LabProblem,
  type LabState,
  type LabTask,
  type Performed,
  START,
  UNDONE_COST,
} from "./problem.ts";

export interface LabSearchOptions {
  readonly beliefs: SkillBeliefs;
  readonly rng: Rng;
  /** Whether to try doubted options when no likely afforded plan appears. */
  readonly correction: boolean;
  readonly selection: SearchOptions<unknown, unknown>["selection"];
  /** A search ends after this many simulations that bring no better plan. */
  readonly simulations: number;
}

/** A call or a placing, with the belief that it is least sure of. */
export interface LabStep extends Performed {
  readonly belief: { readonly words: string; readonly affordance: number };
  readonly doubted: boolean;
}

export interface LabPlan {
  readonly steps: readonly LabStep[];
  readonly cost: number;
  readonly simulations: number;
  readonly tree: TreeSketch;
}

/** An afforded plan with a step that is less likely than this to work is weighed against others. */
const UNLIKELY = 0.4;

/** A plan whose average step is likelier than this is not worth more questions. */
const SURE = 0.85;

/** While answers may still overturn a plan, a search has this share of its simulations. */
const QUICK_SHARE = 0.1;

/** A factor on the simulations of the last search before a goal is given up. */
const PERSISTENCE = 5;

/** UCB1's constant: about the cost of one doubted step. */
const EXPLORATION = 1.5;

/** The L of Theorem 2: the steps that a doubt is spread over. */
const USUAL_LENGTH = 4;

/** The depth of the tree that is allowed for each fact or placing of the goal, its preparations included. */
const MOVES_A_PART = 48;

/** Searches over frozen beliefs, asks about what the best plan relies on, and searches again if an answer is against it. */
export async function planStage(
  task: LabTask,
  options: LabSearchOptions,
  signal: AbortSignal,
): Promise<LabPlan | NoPlan> {
  const { beliefs } = options, kinds = [...new Set([...task.usable].map((id) => task.objects.get(id)!.kind))].sort();
  beliefs.meet([...task.objects.values()]);
  for (let isThorough = false, from = 0;;) {
    const settled = await settledPlan(task, options, signal);
    const { plan, scope }: Scoped = settled
      ? { plan: settled, scope: 0 }
      : await bestPlan(task, options, { isThorough, from: isThorough ? 0 : from }, signal);
    const asked = beliefs.answers.questions;
    if (plan) await confirm(plan.steps, beliefs, kinds, signal);
    const isConfirmed = beliefs.answers.questions === asked;
    if (isConfirmed && (isThorough || settled)) {
      return plan ?? await orderingPlan(task, options, signal) ?? failed("no plan was found");
    }
    [isThorough, from] = [isConfirmed, scope];
  }
}

const partsOf = ({ wanted, placings }: LabTask): number =>
  wanted.reduce((sum, { count }) => sum + count, placings.length);

/** The chance that all of a plan works. */
const chanceOf = ({ steps }: LabPlan): number => steps.reduce((product, { chance }) => product * chance, 1);

/** A plan that is all but sure by what has been tried or asked already, so that a known task raises no new question. */
async function settledPlan(task: LabTask, options: LabSearchOptions, signal: AbortSignal) {
  if (!options.beliefs.hasExperience || options.beliefs.options.affordances === false) return undefined;
  const plan = await searchOnce(task, new Estimates(options.beliefs, true), { ...options, correction: false }, signal);
  return plan && chanceOf(plan) > SURE ** plan.steps.length ? plan : undefined;
}

/** A longer search among settled steps, for when every rollout met a dead end and their order may be at fault. */
async function orderingPlan(task: LabTask, options: LabSearchOptions, signal: AbortSignal) {
  if (partsOf(task) < 2) return undefined;
  const longer = { ...options, correction: false, simulations: PERSISTENCE * options.simulations };
  return await searchOnce(task, new Estimates(options.beliefs, true), longer, signal, UNDONE_COST);
}

interface Scoped {
  readonly plan: LabPlan | undefined;
  readonly scope: number;
}

/** Search keeps to what may be afforded, and only then looks beyond (Theorem 2). */
const SCOPES = ["afforded", "corrected"] as const;

/** The best plan of the scopes from the index `from` on, and the last scope that it took. */
async function bestPlan(
  task: LabTask,
  options: LabSearchOptions,
  { isThorough, from }: { isThorough: boolean; from: number },
  signal: AbortSignal,
): Promise<Scoped> {
  const widest = SCOPES.indexOf(options.correction ? "corrected" : "afforded");
  for (let scope = from, plan: LabPlan | undefined;; scope++) {
    const estimates = new Estimates(options.beliefs);
    const correction = SCOPES[scope] === "corrected";
    const searchFor = (share: number) =>
      searchOnce(task, estimates, { ...options, correction, simulations: share * options.simulations }, signal);
    const quick = await searchFor(QUICK_SHARE);
    // The widest search can find whatever the others have missed.
    plan = cheaper(plan, isThorough && (quick || scope === widest) ? cheaper(quick, await searchFor(1)) : quick);
    if (scope === widest || plan?.steps.every(({ chance }) => chance > UNLIKELY)) return { plan, scope };
  }
}

const cheaper = (a?: LabPlan, b?: LabPlan): LabPlan | undefined => a && (!b || a.cost <= b.cost) ? a : b;

async function searchOnce(
  task: LabTask,
  estimates: Estimates,
  options: LabSearchOptions,
  signal: AbortSignal,
  exploration = EXPLORATION,
): Promise<LabPlan | undefined> {
  const { rng, correction, selection, simulations: patience } = options;
  let epsilon = 0, idle = 0, highest = -Infinity;
  const problem = new LabProblem(task, estimates, correction ? () => epsilon : undefined);
  function onSimulation({ reached, end, total }: Simulation<LabState, LabMove>): void {
    const isBetter = (reached || end.isDeadEnd) && total > highest + 0.01;
    idle = isBetter ? 0 : idle + 1;
    if (isBetter) highest = total;
    epsilon = adaptiveEpsilon(USUAL_LENGTH, rng);
  }
  const parts = partsOf(task);
  // A rollout takes time with the square of the parts, and among many of them the order seldom matters.
  const isSpent = () => idle >= Math.max(2, patience * Math.min(1, (8 / parts) ** 2));
  const limits = { simulations: 5 * patience, depth: MOVES_A_PART * (parts + 1), isSpent };
  const settings = { ...limits, onSimulation, exploration, selection, rng, signal };
  const { best, root, simulations } = await search(problem, START, settings);
  return best && {
    steps: best.moves.flatMap(({ option }) => problem.performedBy(option) ?? []).map((it) => withBelief(it, estimates)),
    cost: -best.total,
    simulations: simulations.length,
    tree: sketchOf(root, (_, move) => describeMove(move)),
  };
}

function withBelief(step: Performed, estimates: Estimates): LabStep {
  const { beliefs } = estimates, { skill, given, purpose } = step;
  const isLasting = purpose && !isDoubted(beliefs.of(lastingClaim(skill)).probability);
  // Dividing by this leaves what speaks against the attempt as a whole, beyond its single conditions.
  const apart = conditionsOf(beliefs.lists, skill, given)
    .reduce((product, it) => product * beliefs.of(it).probability, 1);
  const belief = [
    {
      words: `one can ${sentenceOf(skill, (name) => `the ${given[name]!.kind}`)} now`,
      affordance: Math.min(1, estimates.ofAttempt(skill, given, purpose) / apart),
    },
    ...claimsOf(step, beliefs).map((it) => ({ words: describeClaim(it), affordance: beliefs.of(it).probability })),
    ...isLasting
      ? [{ words: `the ${given[purpose.parameter]!.kind} has to be ${purpose.fact}`, affordance: purpose.need }]
      : [],
  ].reduce((a, b) => b.affordance < a.affordance ? b : a);
  const words = isLasting ? `${belief.words}; it may not be possible to undo this` : belief.words;
  return {
    ...step,
    belief: { ...belief, words },
    doubted: isDoubted(belief.affordance) || (!!isLasting && purpose.need < PLAIN_NEED),
  };
}

function describeMove({ agenda, performs }: LabMove): string {
  if (agenda === "dead end") return agenda;
  const { skill, ids } = performs ?? agenda.at(-1)!;
  return `${performs ? "" : "aim to "}${sentenceOf(skill, (name) => ids[name] ?? "something")}`;
}
