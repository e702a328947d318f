import type { Condition } from "../../../intents/goals/goal.ts";
import type { Fact, FactsByParameter } from "../../../intents/lab_skills.ts";
import type { Rng } from "../../../intents/random.ts";
import type { Id } from "../../../intents/scene.ts";
import type { Problem } from "../../search/mcts.ts";
import type { Claim } from "./beliefs/claims.ts";
import type { Call } from "./beliefs/placing.ts";
import type { Argument, Arguments } from "./beliefs/trials.ts";
import { type Estimates, failuresAt, HOPELESS, isDoubted, type Priced, STEP_COST } from "./estimates.ts";
import { Heuristic, type Need } from "./heuristic.ts";

/** One stage of a goal. */
export interface LabTask {
  readonly objects: ReadonlyMap<Id, Argument>;
  /** The objects that the guard lets a lab's skill be given. */
  readonly usable: ReadonlySet<Id>;
  readonly wanted: readonly (Pick<Condition, "objects"> & NonNullable<Condition["wants"]>)[];
  /** The moves of pick and place that the stage needs, in their order. */
  readonly placings: readonly Call[];
  /** The hand holds something, which the first of those puts down. */
  readonly isHolding: boolean;
}

/** Why a call is made. For a preparation, `against` is the claim that the next step would work without it. */
type Reason = Need & { readonly against?: Claim };

/** A call that search means to make, once it has its arguments and they are ready. A placing has no purpose. */
interface Intended extends Call {
  readonly purpose?: Reason;
  /** The probability that it serves its purpose, given its skill and the kinds of its arguments so far. */
  readonly chance: number;
  /** The facts that have been brought about to prepare it, as `factKey` writes them. */
  readonly prepared: readonly string[];
}

export interface LabState {
  /** The objects whose facts are predicted to have changed. */
  readonly changed: ReadonlyMap<Id, Argument>;
  readonly placed: number;
  /** A stack of calls, each of which prepares the one before it. */
  readonly agenda: readonly Intended[];
  readonly isDeadEnd?: true;
}

export interface Performed extends Call {
  readonly purpose: Reason | undefined;
  /** The probability that it works and serves its purpose. */
  readonly chance: number;
  readonly given: Arguments;
  readonly makes: FactsByParameter;
}

/** Choosing a skill and choosing each argument are moves of the tree too, so no node has more than a few branches. */
export interface LabMove extends Priced {
  /** The estimated cost that will follow, relative to the other moves at its state. It guides rollouts. */
  readonly heuristic: number;
  readonly agenda: readonly Intended[] | "dead end";
  readonly performs?: Omit<Performed, "makes">;
}

type Candidate = Omit<LabMove, "heuristic"> & { heuristic(): number };

export const START: LabState = { changed: new Map(), placed: 0, agenda: [] };

/** The most skills that are weighed for one fact. For one parameter, twice as many objects are. */
const BRANCHES = 4;

/** The longest chain of skills that each make the one before possible. */
const LONGEST_AGENDA = 8;

/** A dead end costs more for each part that it leaves undone, so that the tree grows toward those that got further. */
const DEAD_END_COST = 60;
export const UNDONE_COST = 20;

/** A call is doubted if its arguments' facts together leave it less than this chance, though none of them is doubted. */
const UNLIKELY = 0.15;

/** Rollouts take a move that looks dearer by this share 1/e times as often. */
const TEMPERATURE = 0.08;

const factKey = (id: Id, fact: Fact): string => `${id}\n${fact}`;

const byTotalCost = (a: LabMove, b: LabMove): number => a.cost + a.heuristic - b.cost - b.heuristic;

/**
 * Means-ends analysis as a problem for tree search: it takes up a fact that is wanted, chooses a skill and arguments for
 * it, and either makes the call or first takes up a fact that the call may need. `epsilon` gives the chance that a
 * rollout looks beyond what is afforded. Without it, doubted moves are left out altogether.
 */
export class LabProblem implements Problem<LabState, LabMove> {
  readonly #named: ReadonlySet<Id>;
  readonly #options = new WeakMap<LabState, LabMove[]>();
  readonly #objects: ReadonlyMap<Id, Argument>;
  readonly #heuristic: Heuristic;

  constructor(readonly task: LabTask, readonly estimates: Estimates, private readonly epsilon?: () => number) {
    this.#named = new Set([
      ...task.wanted.flatMap(({ objects }) => objects),
      ...task.placings.flatMap(({ ids }) => Object.values(ids)),
    ]);
    this.#objects = new Map([...task.objects].map(([id, object]) => [id, estimates.canonical(object)]));
    this.#heuristic = new Heuristic(estimates, [...task.usable].map((id) => this.#objects.get(id)!));
  }

  options(state: LabState): LabMove[] {
    return this.#options.getOrInsertComputed(state, () => this.#movesAt(state));
  }

  #movesAt(state: LabState): LabMove[] {
    if (state.isDeadEnd) return [];
    const next = state.agenda.at(-1), open = next?.skill.parameters.find((name) => !Object.hasOwn(next.ids, name));
    let moves: LabMove[];
    if (!next) moves = this.#aims(state);
    else if (open !== undefined) moves = this.#arguments(state, next, open);
    else moves = this.#callOrPrepare(state, next);
    if (moves.length > 0) return moves;
    const undone = this.#unmet(state).length + this.task.placings.length - state.placed;
    return [{ agenda: "dead end", cost: DEAD_END_COST + UNDONE_COST * undone, heuristic: 0, doubted: false }];
  }

  rollout(state: LabState, rng: Rng): LabMove | undefined {
    const all = this.options(state), strays = !!this.epsilon && rng() < this.epsilon();
    const afforded = strays ? all : all.filter(({ doubted, performs }) => !doubted || performs);
    // The least of the costs with Gumbel noise is a draw from their softmin.
    const drawn = (afforded.length > 0 ? afforded : all)
      .map((move) => ({
        move,
        cost: Math.log1p(Math.max(0, move.cost + move.heuristic)) + TEMPERATURE * Math.log(-Math.log(rng())),
      }));
    return drawn.sort((a, b) => a.cost - b.cost)[0]?.move;
  }

  step(state: LabState, move: LabMove) {
    const { agenda, cost } = move, performed = this.performedBy(move);
    if (agenda === "dead end") return { next: { ...state, isDeadEnd: true } as const, reward: -cost, done: false };
    if (!performed) return { next: { ...state, agenda }, reward: -cost, done: false };
    const changed = new Map(state.changed), { ids, given, makes, purpose } = performed;
    for (const [parameter, made] of Object.entries(makes)) {
      changed.set(ids[parameter]!, this.estimates.withFacts(given[parameter]!, made));
    }
    const next = { changed, agenda, placed: state.placed + (purpose ? 0 : 1) };
    const done = next.placed === this.task.placings.length && this.#unmet(next).length === 0;
    return { next, reward: -cost, done };
  }

  heuristic({ cost, heuristic }: LabMove): number {
    return -cost - heuristic;
  }

  bound({ placed }: LabState): number {
    return -STEP_COST * (this.task.placings.length - placed);
  }

  performedBy({ performs }: LabMove): Performed | undefined {
    const makes = performs?.purpose ? this.estimates.madeBy(performs.skill, performs.given, performs.purpose) : {};
    return performs && { ...performs, makes };
  }

  #objectIn({ changed }: LabState, id: Id): Argument {
    return changed.get(id) ?? this.#objects.get(id)!;
  }

  #unmet(state: LabState): { id: Id; fact: Fact }[] {
    return this.task.wanted.flatMap(({ objects, fact, count }) => {
      const lacking = objects.filter((id) => !this.#objectIn(state, id).facts.includes(fact));
      return objects.length - lacking.length < count ? lacking.map((id) => ({ id, fact })) : [];
    });
  }

  #best(moves: readonly LabMove[]): LabMove[] {
    const open = moves.filter(({ cost, heuristic, doubted }) =>
      cost + heuristic < Infinity && (!doubted || this.epsilon)
    );
    return this.#few(open.sort(byTotalCost), BRANCHES);
  }

  /** Works out the heuristic of each move that could still be the best. The others are given that of the best. */
  #withHeuristics(moves: readonly Candidate[]): LabMove[] {
    let best = { cost: Infinity, heuristic: 0 };
    return this.#best(
      moves.filter(({ doubted }) => !doubted || this.epsilon).map((it) => {
        const move = { ...it, heuristic: it.cost < best.cost + best.heuristic ? it.heuristic() : best.heuristic };
        if (move.cost + move.heuristic < best.cost + best.heuristic) best = move;
        return move;
      }),
    );
  }

  /** Without affordances nothing tells the branches apart, so none can be left out. */
  #few<T>(all: readonly T[], most: number): T[] {
    return all.slice(0, this.estimates.beliefs.options.affordances === false ? Infinity : most);
  }

  /** Starts on an unmet fact or the next placing. All must be done, so each fact's cheapest way counts as free. */
  #aims(state: LabState): LabMove[] {
    const aims = this.#unmet(state).flatMap(({ id, fact }) => {
      const ways = this.#waysTo(state, [], id, fact, { need: 1, isSpeculative: false });
      const least = ways[0] ? ways[0].cost + ways[0].heuristic : 0;
      return ways.map((way) => ({ ...way, heuristic: way.heuristic - least }));
    });
    const placing = this.task.placings[state.placed];
    if (!placing) return aims;
    return [...aims, { agenda: [{ ...placing, chance: 1, prepared: [] }], cost: 0, heuristic: 0, doubted: false }];
  }

  #waysTo(
    state: LabState,
    agenda: readonly Intended[],
    id: Id,
    fact: Fact,
    reason: Pick<Reason, "need" | "isSpeculative" | "against">,
  ): LabMove[] {
    const { estimates, task } = this, object = this.#objectIn(state, id);
    const isCircular = agenda.some(({ ids, purpose }) => purpose?.fact === fact && ids[purpose.parameter] === id);
    const isHandFull = task.isHolding && state.placed === 0;
    if (isCircular || agenda.length >= LONGEST_AGENDA || !task.usable.has(id) || isHandFull) return [];
    const factor = estimates.factorOfWays(object.kind, fact, reason.need);
    return this.#withHeuristics(
      this.#few(estimates.waysTo(object.kind, fact), BRANCHES + 1).map((way) => {
        const { skill, parameter, makes, fits } = way, harm = estimates.ofHarm(way, reason);
        const doubted = isDoubted(makes) || isDoubted(fits) || harm.doubted;
        const purpose = { parameter, fact, makes, factor, ...reason }, chance = Math.min(1, makes * fits * factor);
        return {
          agenda: [...agenda, { skill, ids: { [parameter]: id }, purpose, chance, prepared: [] }],
          cost: STEP_COST + failuresAt(chance) + harm.cost,
          doubted,
          heuristic: () => this.#heuristic.ofCall(skill, { [parameter]: object }, purpose) - failuresAt(chance),
        };
      }),
    );
  }

  /** One object stands for all that are like it, unless the goal or the agenda speaks of it. */
  #arguments(state: LabState, next: Intended, parameter: string): LabMove[] {
    const { skill, ids, purpose } = next, given = this.#givenTo(state, next), rest = state.agenda.slice(0, -1);
    const taken = Object.values(ids), inUse = rest.flatMap(({ ids }) => Object.values(ids));
    const soFar = this.estimates.ofKinds(skill, given);
    const candidates = new Map<Id | Argument, { id: Id; object: Argument; chance: number; doubted: boolean }>();
    for (const id of this.task.usable) {
      const object = this.#objectIn(state, id);
      const all = { ...given, [parameter]: object }, fits = this.estimates.ofKinds(skill, all);
      const chance = this.#heuristic.chanceOf(skill, all, purpose, fits), doubted = isDoubted(fits / soFar);
      if (taken.includes(id) || chance < HOPELESS ** 2) continue;
      candidates.getOrInsert(this.#named.has(id) || inUse.includes(id) ? id : object, { id, object, chance, doubted });
    }
    const likeliest = this.#few([...candidates.values()].sort((a, b) => b.chance - a.chance), 2 * BRANCHES);
    return this.#withHeuristics(likeliest.map(({ id, object, chance, doubted }) => ({
      agenda: [...rest, { ...next, ids: { ...ids, [parameter]: id }, chance: Math.min(chance, next.chance) }],
      cost: Math.max(0, failuresAt(chance) - failuresAt(next.chance)),
      doubted,
      heuristic: () => this.#heuristic.ofCall(skill, { ...given, [parameter]: object }, purpose) - failuresAt(chance),
    })));
  }

  /** To make a call now, or first to change a fact that may be in its way. */
  #callOrPrepare(state: LabState, next: Intended): LabMove[] {
    const { estimates } = this, { skill, ids, purpose, prepared } = next;
    const given = this.#givenTo(state, next), rest = state.agenda.slice(0, -1), paid = failuresAt(next.chance);
    const chance = this.#heuristic.chanceOf(skill, given, purpose, estimates.ofAttempt(skill, given, purpose));
    const now = {
      agenda: rest,
      cost: Math.max(0, failuresAt(chance) - paid) + (purpose ? 0 : STEP_COST),
      doubted: chance < UNLIKELY * next.chance ||
        estimates.hindrances(skill, given).some((it) => isDoubted(1 - it.chance)),
      heuristic: 0,
      performs: { skill, ids, purpose, given, chance },
    };
    const cures = this.#heuristic.curesFor(skill, given, purpose).flatMap(
      ({ hindrance, fact, need, isSpeculative, after }) => {
        const id = ids[hindrance.parameter]!;
        if (prepared.includes(factKey(id, hindrance.state)) || prepared.includes(factKey(id, fact))) return [];
        const waiting = { ...next, prepared: [...prepared, factKey(id, fact)] };
        return this.#waysTo(state, [...rest, waiting], id, fact, { need, isSpeculative, against: hindrance.claim })
          .map((way) => ({ ...way, heuristic: way.heuristic + after - paid }));
      },
    );
    return [...this.#best(estimates.beliefs.bans.has(next, given) ? [] : [now]), ...this.#best(cures)];
  }

  /** In the order of the parameters, as far as they have objects. */
  #givenTo(state: LabState, { skill, ids }: Call): Arguments {
    const given: Record<string, Argument> = {};
    for (const name of skill.parameters) if (Object.hasOwn(ids, name)) given[name] = this.#objectIn(state, ids[name]!);
    return given;
  }
}
