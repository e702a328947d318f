import type { Condition } from "../../../intents/goals/goal.ts";
import { type Fact, type FactsByParameter, type LabSkill, withFacts } from "../../../intents/lab_skills.ts";
import type { Rng } from "../../../intents/random.ts";
import type { Id } from "../../../intents/scene.ts";
import type { Problem } from "../../search/mcts.ts";
import { type Claim, isRemote } from "./claims.ts";
import { type Estimates, type Priced, type Purpose, STEP_COST, type Way } from "./estimates.ts";
import { Memo } from "./memo.ts";
import type { Call } from "./placing.ts";
import type { Argument, Arguments } from "./trials.ts";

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

interface Reason {
  /** The probability that a fact is needed, which is 1 for one of the goal. */
  readonly need: number;
  /** That the step which it prepares would work without it. */
  readonly against?: Claim;
}

type Need = Purpose & Reason & Pick<Way, "makes">;

/** A call that search means to make, once it has its arguments and they are ready. A placing has no purpose. */
interface Intended extends Call {
  readonly purpose?: Need;
  /** The facts that have been brought about for its sake, each after its object. */
  readonly prepared: readonly string[];
}

export interface LabState {
  /** The objects whose facts are predicted to have changed. */
  readonly changed: ReadonlyMap<Id, Argument>;
  readonly placed: number;
  /** Each is for the sake of the one before it. */
  readonly agenda: readonly Intended[];
  readonly isDeadEnd?: true;
}

export interface Performed extends Call {
  readonly purpose: Need | undefined;
  readonly given: Arguments;
  readonly makes: FactsByParameter;
}

/** Choosing a skill and choosing each argument are moves of the tree too, so no node has more than a few branches. */
export interface LabMove extends Priced {
  /** What it may come to beyond its cost, against the moves beside it. It guides rollouts. */
  readonly outlook: number;
  readonly agenda: readonly Intended[] | "dead end";
  readonly performs?: Omit<Performed, "makes">;
}

export const START: LabState = { changed: new Map(), placed: 0, agenda: [] };

/** The most skills that are weighed for one fact. Twice as many objects are for one parameter. */
const BRANCHES = 5;

/** The longest chain of skills that each make the one before possible. */
const LONGEST_AGENDA = 8;

/**
 * A fact that is less in the way than this is left alone. Where the attempt is doubted, a tenth of it is enough, but not
 * for the lack of a fact: a key is not filled just so that a failed call can be made again.
 */
const NEGLIGIBLE = 0.05;

/** A fact is needed only as far as the step that it prepares is of use, and that counts as no less than this. */
const LEAST_WORTH = 0.4;

/** A dead end costs more for each part that it leaves undone, so that the tree grows toward those that got further. */
const DEAD_END_COST = 6, UNDONE_COST = 2;

/** Rollouts take a move that looks this much dearer 1/e times as often. */
const TEMPERATURE = 0.12;

const factKey = (id: Id, fact: Fact): string => `${id}\n${fact}`;

const byOutlook = (a: LabMove, b: LabMove): number => a.cost + a.outlook - b.cost - b.outlook;

/**
 * Means-ends analysis as a problem for tree search: it takes up a fact that is wanted, chooses a skill and arguments for
 * it, and either makes the call or first takes up a fact that the call may need. `epsilon` gives the chance that a
 * rollout looks beyond what is afforded. Without it, doubted moves are left out altogether.
 */
export class LabProblem implements Problem<LabState, LabMove> {
  readonly #named: ReadonlySet<Id>;
  readonly #options = new WeakMap<LabState, LabMove[]>();
  readonly #memo = new Memo();
  readonly #alike = new WeakMap<Argument, string>();

  constructor(readonly task: LabTask, readonly estimates: Estimates, private readonly epsilon?: () => number) {
    this.#named = new Set([
      ...task.wanted.flatMap(({ objects }) => objects),
      ...task.placings.flatMap(({ ids }) => Object.values(ids)),
    ]);
  }

  options(state: LabState): LabMove[] {
    return this.#options.getOrInsertComputed(state, () => this.#movesAt(state));
  }

  #movesAt(state: LabState): LabMove[] {
    if (state.isDeadEnd) return [];
    const next = state.agenda.at(-1), open = next?.skill.parameters.find((name) => !Object.hasOwn(next.ids, name));
    const moves = !next
      ? this.#aims(state)
      : open === undefined
      ? this.#readyings(state, next)
      : this.#arguments(state, next, open);
    if (moves.length > 0) return moves;
    const undone = this.#unmet(state).length + this.task.placings.length - state.placed;
    return [{ agenda: "dead end", cost: DEAD_END_COST + UNDONE_COST * undone, outlook: 0, doubted: false }];
  }

  rollout(state: LabState, rng: Rng): LabMove | undefined {
    const all = this.options(state), strays = !!this.epsilon && rng() < this.epsilon();
    const afforded = strays ? all : all.filter(({ doubted, performs }) => !doubted || performs);
    // The least of the costs with Gumbel noise is a draw from their softmin.
    const drawn = (afforded.length > 0 ? afforded : all)
      .map((move) => ({ move, cost: move.cost + move.outlook + TEMPERATURE * Math.log(-Math.log(rng())) }));
    return drawn.sort((a, b) => a.cost - b.cost)[0]?.move;
  }

  step(state: LabState, move: LabMove) {
    const { agenda, cost } = move, performed = this.performedBy(move);
    if (agenda === "dead end") return { next: { ...state, isDeadEnd: true } as const, reward: -cost, done: false };
    if (!performed) return { next: { ...state, agenda }, reward: -cost, done: false };
    const changed = new Map(state.changed), { ids, given, makes, purpose } = performed;
    for (const [parameter, made] of Object.entries(makes)) {
      const { kind, facts } = given[parameter]!;
      changed.set(ids[parameter]!, { kind, facts: withFacts(this.estimates.beliefs.lists, facts, made).sort() });
    }
    const next = { changed, agenda, placed: state.placed + (purpose ? 0 : 1) };
    const done = next.placed === this.task.placings.length && this.#unmet(next).length === 0;
    return { next, reward: -cost, done };
  }

  promise({ cost, outlook }: LabMove): number {
    return -cost - outlook;
  }

  /** One call may make several of the facts that are wanted, so only those that are certain to come are counted. */
  bound({ agenda, placed }: LabState): number {
    return -STEP_COST * (agenda.filter(({ purpose }) => purpose).length + this.task.placings.length - placed);
  }

  performedBy({ performs }: LabMove): Performed | undefined {
    const makes = performs?.purpose ? this.estimates.madeBy(performs.skill, performs.given, performs.purpose) : {};
    return performs && { ...performs, makes };
  }

  #objectIn({ changed }: LabState, id: Id): Argument {
    return changed.get(id) ?? this.task.objects.get(id)!;
  }

  #unmet(state: LabState): { id: Id; fact: Fact }[] {
    return this.task.wanted.flatMap(({ objects, fact, count }) => {
      const lacking = objects.filter((id) => !this.#objectIn(state, id).facts.includes(fact));
      return objects.length - lacking.length < count ? lacking.map((id) => ({ id, fact })) : [];
    });
  }

  #best(moves: readonly LabMove[], most = BRANCHES): LabMove[] {
    // Without affordances nothing tells the branches apart, so none can be left out.
    if (this.estimates.beliefs.options.affordances === false) most = Infinity;
    return moves.filter(({ cost, outlook, doubted }) => cost + outlook < Infinity && (!doubted || this.epsilon))
      .sort(byOutlook).slice(0, most);
  }

  /** What to do next. All of it has to be done, so a part is no worse a start for being dear. */
  #aims(state: LabState): LabMove[] {
    const aims = this.#unmet(state).flatMap(({ id, fact }) => {
      const ways = this.#waysTo(state, [], id, fact, { need: 1 }), least = ways[0] ? ways[0].cost + ways[0].outlook : 0;
      return ways.map((way) => ({ ...way, outlook: way.outlook - least }));
    });
    const placing = this.task.placings[state.placed];
    return placing ? [...aims, { agenda: [{ ...placing, prepared: [] }], cost: 0, outlook: 0, doubted: false }] : aims;
  }

  #waysTo(state: LabState, agenda: readonly Intended[], id: Id, fact: Fact, reason: Reason): LabMove[] {
    const { estimates, task } = this, object = this.#objectIn(state, id);
    const isCircular = agenda.some(({ ids, purpose }) => purpose?.fact === fact && ids[purpose.parameter] === id);
    if (
      isCircular || agenda.length >= LONGEST_AGENDA || !task.usable.has(id) || (task.isHolding && state.placed === 0)
    ) return [];
    return this.#best(
      estimates.waysTo(object.kind, fact).map((way) => {
        const { skill, parameter } = way, harm = estimates.ofHarm(way, reason.need);
        return {
          agenda: [...agenda, {
            skill,
            ids: { [parameter]: id },
            purpose: { parameter, fact, makes: way.makes, ...reason },
            prepared: [],
          }],
          cost: way.cost + harm.cost,
          doubted: way.doubted || harm.doubted,
          outlook: skill.parameters.reduce(
            (sum, name) =>
              sum + (name === parameter ? estimates.ofFacts(skill, name, object) : this.#leastFor(skill, name)),
            0,
          ),
        };
      }),
    );
  }

  /** Roughly what the best object for a parameter will cost. */
  #leastFor(skill: LabSkill, parameter: string): number {
    const { estimates, task } = this;
    return this.#memo.once([skill, parameter], () =>
      Math.min(
        DEAD_END_COST,
        ...[...task.usable].map((id) => {
          const object = task.objects.get(id)!, { cost } = estimates.ofKind(skill, parameter, object.kind);
          return cost < DEAD_END_COST ? cost + estimates.ofFacts(skill, parameter, object) : cost;
        }),
      ));
  }

  /** One object stands for all that are like it, unless the goal or the agenda speaks of it. */
  #arguments(state: LabState, next: Intended, parameter: string): LabMove[] {
    const { skill, ids } = next, taken = Object.values(ids), rest = state.agenda.slice(0, -1);
    const inUse = rest.flatMap(({ ids }) => Object.values(ids)), moves = new Map<string, LabMove>();
    const isLast = taken.length === skill.parameters.length - 1;
    for (const id of this.task.usable) {
      const object = this.#objectIn(state, id),
        { cost, doubted } = this.estimates.ofKind(skill, parameter, object.kind);
      if (taken.includes(id) || (doubted && !this.epsilon)) continue;
      const key = this.#named.has(id) || inUse.includes(id)
        ? id
        : this.#alike.getOrInsertComputed(object, () => `\n${object.kind}\n${object.facts}`);
      if (moves.has(key)) continue;
      const bound = { ...next, ids: { ...ids, [parameter]: id } };
      const record = isLast ? this.estimates.ofAttempt(skill, this.#givenTo(state, bound), next.purpose).cost : 0;
      // What speaks against the attempt may well be a fact that is in its way, and go with that.
      const facts = this.estimates.ofFacts(skill, parameter, object),
        outlook = facts + Math.min(record, 3) * Math.exp(-2 * facts);
      moves.set(key, { agenda: [...rest, bound], cost, doubted, outlook });
    }
    return this.#best([...moves.values()], 2 * BRANCHES);
  }

  /** To make a call now, or first to change a fact that may be in its way. */
  #readyings(state: LabState, next: Intended): LabMove[] {
    const { skill, ids, purpose, prepared } = next,
      given = this.#givenTo(state, next),
      rest = state.agenda.slice(0, -1);
    const attempt = this.estimates.ofAttempt(skill, given, purpose);
    const hindrances = Object.entries(given).flatMap(([parameter, argument]) =>
      this.estimates.hindrances(skill, parameter, argument).map((it) => ({ ...it, id: ids[parameter]! }))
    );
    const ofFacts = hindrances.reduce((sum, { cost }) => sum + cost, 0), risk = ofFacts + attempt.cost;
    const doubted = attempt.doubted || hindrances.some(({ doubted }) => doubted);
    const worth = purpose ? Math.max(LEAST_WORTH, purpose.need * purpose.makes) : 1;
    const now = {
      agenda: rest,
      cost: STEP_COST + risk,
      doubted,
      outlook: -risk,
      performs: { skill, ids, purpose, given },
    };
    const leastOf = (claim: Claim) =>
      attempt.doubted && !isRemote(this.estimates.beliefs.lists, claim) ? NEGLIGIBLE / 10 : NEGLIGIBLE;
    const cures = hindrances.filter(({ id, state, cost, claim }) =>
      cost > leastOf(claim) && !prepared.includes(factKey(id, state))
    ).flatMap(({ id, cures, cost, claim }) =>
      cures.filter((fact) => !prepared.includes(factKey(id, fact))).flatMap((fact) => {
        const waiting = { ...next, prepared: [...prepared, factKey(id, fact)] };
        const share = cost === Infinity ? 1 : cost / (ofFacts + NEGLIGIBLE);
        const saved = Math.min(cost + share * Math.min(attempt.cost, DEAD_END_COST), DEAD_END_COST);
        return this.#waysTo(state, [...rest, waiting], id, fact, {
          need: (1 - Math.exp(-cost)) * worth,
          against: claim,
        })
          .map((way) => ({ ...way, outlook: way.outlook + 2 * STEP_COST - saved }));
      })
    );
    return [...this.#best([now]), ...this.#best(cures)];
  }

  #givenTo(state: LabState, { skill, ids }: Call): Arguments {
    return Object.fromEntries(skill.parameters.map((parameter) => [parameter, this.#objectIn(state, ids[parameter]!)]));
  }
}
