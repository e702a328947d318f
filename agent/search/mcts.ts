import { choose, type Rng } from "../../intents/random.ts";
import { cooperativeYield } from "./cooperative_yield.ts";

type Awaitable<T> = T | Promise<T>;

export interface Transition<S> {
  readonly next: S;
  readonly reward: number;
  /** The goal holds. */
  readonly done: boolean;
}

/** All that search knows. A method is one of these. */
export interface Problem<S, O> {
  /** The branches of the tree at a state. Asked at most once a node. */
  options(state: S): Awaitable<readonly O[]>;
  step(state: S, option: O): Awaitable<Transition<S>>;
  /** The rollout policy. Undefined ends the rollout. */
  rollout(state: S, rng: Rng): Awaitable<O | undefined>;
  /**
   * The most reward that could still follow a state. With it, search drops whatever cannot beat the best way to the
   * goal so far, and ends early when nothing can.
   */
  bound?(state: S): number;
  /**
   * How good an option looks beside the others at its state, in units of reward. It is for a problem without chance.
   * With it, the tree keeps whole rollouts and values a node by its best return, and an untried option has to compete
   * with the tried ones. So search refines the best plan at any depth.
   */
  heuristic?(option: O): number;
}

export interface Node<S, O> {
  readonly state: S;
  /** How it was reached from its parent. The root has none. */
  readonly option?: O;
  readonly reward: number;
  readonly done: boolean;
  readonly children: Node<S, O>[];
  untried?: O[];
  visits: number;
  /** The sum of the returns of the simulations through it, each counted from the root. */
  total: number;
  /** The highest of those returns. */
  best: number;
  /** Nothing is left to learn below it. Set only for a problem with a bound. */
  exhausted: boolean;
}

/** One descent from the root, with the rollout that followed it. */
export interface Simulation<S, O> {
  readonly moves: readonly { readonly state: S; readonly option: O }[];
  readonly end: S;
  /** The sum of its rewards. */
  readonly total: number;
  readonly reached: boolean;
}

export interface SearchResult<S, O> {
  readonly root: Node<S, O>;
  /** In the order that they ran. */
  readonly simulations: readonly Simulation<S, O>[];
  /** The simulation with the highest return among those that reached the goal. */
  readonly best: Simulation<S, O> | undefined;
}

export interface SearchOptions<S, O> {
  readonly simulations: number;
  /** The most options in a simulation, those in the tree included. */
  readonly depth: number;
  /** Ends search early, also within a rollout. It is told the best way to the goal so far. */
  readonly isSpent?: (best: Simulation<S, O> | undefined) => boolean;
  /** Is told of each simulation as it ends. */
  readonly onSimulation?: (simulation: Simulation<S, O>) => void;
  /** UCB1's constant, in units of reward. */
  readonly exploration: number;
  /** "random" ignores the statistics, to measure what they add. Default "ucb1". */
  readonly selection?: "ucb1" | "random" | undefined;
  readonly rng: Rng;
  readonly signal: AbortSignal;
}

export const valueOf = ({ total, visits }: Node<unknown, unknown>): number => total / visits;

const unvisited = () => ({ children: [], visits: 0, total: 0, best: -Infinity, exhausted: false });

/** Monte-Carlo tree search: each simulation selects by UCB1, expands one untried option at random, and rolls out. */
export async function search<S, O>(
  problem: Problem<S, O>,
  start: S,
  settings: SearchOptions<S, O>,
): Promise<SearchResult<S, O>> {
  const { depth, exploration, rng, signal } = settings;
  const root: Node<S, O> = { state: start, reward: 0, done: false, ...unvisited() };
  const simulations: Simulation<S, O>[] = [];
  let best: Simulation<S, O> | undefined;
  const yieldIfDue = cooperativeYield(signal);

  const isSpent = () => settings.isSpent?.(best) ?? false;
  const isHopeless = (state: S, gained: number): boolean =>
    best !== undefined && gained + (problem.bound?.(state) ?? Infinity) <= best.total;

  async function step(state: S, option: O): Promise<Transition<S>> {
    await yieldIfDue();
    return await problem.step(state, option);
  }

  /** The path from the root to a new node, or to one that cannot be expanded. */
  async function descend(): Promise<Node<S, O>[]> {
    const path = [root];
    for (let node = root, gained = 0; !node.done && path.length <= depth && !isHopeless(node.state, gained);) {
      node.untried ??= [...await problem.options(node.state)];
      const open = node.children.filter(({ exhausted }) => !exhausted), next = nextUntried(node, node.untried, open);
      if (next !== undefined) return [...path, await expand(node, node.untried.splice(next, 1)[0]!)];
      const child = settings.selection === "random" ? choose(rng, open) : maxBy(open, (it) => scoreOf(node, it));
      if (!child) break;
      path.push(node = child);
      gained += child.reward;
    }
    path.at(-1)!.exhausted = problem.bound !== undefined;
    return path;
  }

  const bonus = ({ visits }: Node<S, O>, own: number) => exploration * Math.sqrt(Math.log(visits) / own);
  const scoreOf = (parent: Node<S, O>, child: Node<S, O>) =>
    (problem.heuristic ? child.best : valueOf(child)) + bonus(parent, child.visits);

  /** The index of the untried option to expand, unless a child is to be followed. */
  function nextUntried(node: Node<S, O>, untried: readonly O[], open: readonly Node<S, O>[]): number | undefined {
    if (untried.length === 0) return undefined;
    if (!problem.heuristic) return Math.floor(rng() * untried.length);
    if (settings.selection === "random") {
      const drawn = Math.floor(rng() * (untried.length + open.length));
      return drawn < untried.length ? drawn : undefined;
    }
    const heuristicOf = (option: O) => problem.heuristic!(option), first = maxBy(untried, heuristicOf)!;
    const regret = Math.max(...node.children.map(({ option }) => heuristicOf(option!))) - heuristicOf(first);
    const score = node.best - Math.max(0, regret) + bonus(node, 1);
    return open.some((child) => scoreOf(node, child) >= score) ? undefined : untried.indexOf(first);
  }

  async function expand(parent: Node<S, O>, option: O): Promise<Node<S, O>> {
    const { next, reward, done } = await step(parent.state, option);
    const child = { state: next, option, reward, done, ...unvisited() };
    parent.children.push(child);
    return child;
  }

  /** Adds a rollout's move to the tree, at the end of the path. */
  async function keep(path: Node<S, O>[], option: O): Promise<Transition<S>> {
    const parent = path.at(-1)!, child = await expand(parent, option);
    parent.untried = (await problem.options(parent.state)).filter((it) => it !== option);
    path.push(child);
    return { next: child.state, reward: child.reward, done: child.done };
  }

  async function rollOut(path: Node<S, O>[]): Promise<Simulation<S, O>> {
    const moves = path.slice(1).map((node, i) => ({ state: path[i]!.state, option: node.option as O }));
    let total = path.reduce((sum, { reward }) => sum + reward, 0);
    let { state, done, exhausted } = path.at(-1)!;
    while (!done && !exhausted && moves.length < depth && !isHopeless(state, total) && !isSpent()) {
      const option = await problem.rollout(state, rng);
      if (option === undefined) break;
      const transition = problem.heuristic ? await keep(path, option) : await step(state, option);
      moves.push({ state, option });
      total += transition.reward;
      ({ next: state, done } = transition);
    }
    // One that was cut short is valued as if the rest had gone as well as it could, less one try.
    if (!done && problem.bound) total += problem.bound(state) - exploration;
    return { moves, end: state, total, reached: done };
  }

  while (simulations.length < settings.simulations && !root.exhausted && !isSpent()) {
    await yieldIfDue();
    const path = await descend();
    const simulation = await rollOut(path);
    simulations.push(simulation);
    settings.onSimulation?.(simulation);
    if (simulation.reached && simulation.total > (best?.total ?? -Infinity)) best = simulation;
    for (const node of path.toReversed()) {
      node.visits++;
      node.total += simulation.total;
      node.best = Math.max(node.best, simulation.total);
      node.exhausted ||= node.untried?.length === 0 && node.children.length > 0 &&
        node.children.every((c) => c.exhausted);
    }
  }
  return { root, simulations, best };
}

function maxBy<T>(all: readonly T[], score: (it: T) => number): T | undefined {
  return all.length === 0 ? undefined : all.reduce((a, b) => score(b) > score(a) ? b : a);
}
