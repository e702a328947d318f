/** Estimates what a call will still cost. It guides the rollouts, and looks only one precondition deep. */
import type { Fact, LabSkill } from "../../../intents/lab_skills.ts";
import { isInapplicable } from "./beliefs/claims.ts";
import { Memo } from "./beliefs/memo.ts";
import type { Argument, Arguments } from "./beliefs/trials.ts";
import {
  type Estimates,
  failuresAt,
  type Hindrance,
  type Purpose,
  STEP_COST,
  type Urgency,
  type Way,
} from "./estimates.ts";

/** Why a call is made. */
export interface Need extends Purpose, Urgency, Pick<Way, "makes"> {
  /** The factor on the chance of its way, from `Estimates.factorOfWays`. */
  readonly factor: number;
}

/** A fact to bring about before a call. */
export interface Cure extends Urgency {
  readonly hindrance: Hindrance;
  readonly fact: Fact;
  /** The cost of the call once this is done, with any other cures that are worth their cost. */
  readonly after: number;
}

/** Every combination of so many cures is weighed. */
const MOST_CURES = 5;

/** A cure is offered to search if it would pay at this share of its rough cost. */
const CLOSE = 0.5;

/** An object with no fact of a list is given one only if the lack is at least this likely to be in the way. */
const LEAST_LACK = 0.25;

/** The need for a fact is scaled by the chance that the step it prepares is useful, but by no less than this. */
const LEAST_WORTH = 0.2;

/** A fact with less need than this is not pursued. */
const NEEDLESS = 0.005;

/** The chance of a call whose arguments are right, before their facts are looked at. */
const USUAL_CHANCE = 0.85;

export class Heuristic {
  readonly #memo = new Memo();

  /** `objects` are those that a skill may be given. */
  constructor(private readonly estimates: Estimates, private readonly objects: readonly Argument[]) {}

  /** The failures and preparations to expect of a call, with the best objects for the parameters that are left. */
  ofCall(skill: LabSkill, given: Arguments, purpose: Need | undefined): number {
    const all = this.#completed(skill, given);
    return all ? this.#weigh(skill, all, purpose).least : Infinity;
  }

  /** The chance that a call serves its purpose, if that of its conditions is `chance`. It may lack some arguments. */
  chanceOf(skill: LabSkill, given: Arguments, purpose: Need | undefined, chance: number): number {
    if (!purpose) return chance;
    const others = Object.keys(given).filter((name) => name !== purpose.parameter), { estimates } = this;
    const factor = purpose.makes * purpose.factor * estimates.factorOfKinds(skill, others);
    return chance && chance * Math.min(factor, 1 / estimates.ofKinds(skill, given));
  }

  curesFor(skill: LabSkill, given: Arguments, purpose: Need | undefined): readonly Cure[] {
    return this.#weigh(skill, given, purpose).cures;
  }

  /** How an object ranks for a parameter: by its kind, and a little by its facts, which may be put right. */
  #fitOf(skill: LabSkill, given: Arguments, parameter: string, object: Argument): number {
    const { estimates } = this, fits = estimates.ofKinds(skill, { ...given, [parameter]: object });
    const ofFacts = () =>
      estimates.hindrances(skill, { [parameter]: object }).reduce((product, { chance, isSpeculative, cures }) => {
        const cured = Math.max(
          0,
          ...cures.map((fact) => Math.exp(-this.#toMake(object.kind, fact, { need: chance, isSpeculative }))),
        );
        return product * Math.max(1 - chance, cured);
      }, 1);
    return fits && fits * this.#memo.once(["facts", skill, parameter, object], ofFacts);
  }

  #completed(skill: LabSkill, given: Arguments): Arguments | false {
    const parameter = skill.parameters.find((name) => !Object.hasOwn(given, name));
    // Attempts are recorded with their arguments in order.
    if (parameter === undefined) return Object.fromEntries(skill.parameters.map((name) => [name, given[name]!]));
    return this.#memo.once(["completed", skill, ...skill.parameters.map((name) => given[name])], () => {
      const kindOf = (object: Argument) => this.estimates.ofKinds(skill, { ...given, [parameter]: object });
      const free = Object.values(given).reduce(
        (left, taken) => left.filter((_, i) => i !== left.indexOf(taken)),
        this.objects,
      );
      let best: Argument | undefined, most = 0;
      // The facts can only lower an object's rank, so few need a look at them.
      for (const object of free.toSorted((a, b) => kindOf(b) - kindOf(a))) {
        const fit = kindOf(object) > most ? this.#fitOf(skill, given, parameter, object) : 0;
        if (fit > most) [best, most] = [object, fit];
      }
      return !!best && this.#completed(skill, { ...given, [parameter]: best });
    });
  }

  #weigh(skill: LabSkill, given: Arguments, purpose: Need | undefined): { least: number; cures: Cure[] } {
    const { estimates } = this, factor = this.chanceOf(skill, given, purpose, 1);
    const worth = purpose ? purpose.need * Math.max(LEAST_WORTH, factor * estimates.ofKinds(skill, given)) : 1;
    const objects = skill.parameters.map((name) => given[name]);
    return this.#memo.once(["weighed", skill, purpose?.parameter, purpose?.fact, factor, worth, ...objects], () => {
      const cures = this.#likeliestCures(skill, given, purpose, worth).map((cure) => ({ ...cure, after: Infinity }));
      let least = Infinity;
      for (let set = 0; set < 1 << cures.length; set++) {
        const taken = cures.filter((_, i) => set >> i & 1), cured = { ...given };
        for (const { hindrance: { parameter }, fact } of taken) {
          cured[parameter] = estimates.withFacts(cured[parameter]!, [fact]);
        }
        const failures = failuresAt(factor * estimates.ofAttempt(skill, cured, purpose));
        const total = taken.reduce((sum, { cost }) => sum + cost, failures);
        least = Math.min(least, total);
        for (const cure of taken) cure.after = Math.min(cure.after, total - cure.cost);
      }
      return { least, cures: cures.filter(({ cost, after }) => after + CLOSE * cost <= least) };
    });
  }

  #likeliestCures(skill: LabSkill, given: Arguments, purpose: Need | undefined, worth: number) {
    // Only the object that the call changes may be given a fact of a list that does not yet apply to it.
    const isPlausible = ({ parameter, claim, chance }: Hindrance) =>
      !isInapplicable(this.estimates.beliefs.lists, claim) || (parameter === purpose?.parameter && chance > LEAST_LACK);
    return this.estimates.hindrances(skill, given)
      .filter((it) => it.chance === 1 || (it.chance * worth > NEEDLESS && isPlausible(it)))
      .flatMap((hindrance) => {
        const { parameter, chance, isSpeculative, cures } = hindrance;
        const urgency = { need: chance === 1 ? purpose?.need ?? 1 : chance * worth, isSpeculative };
        const costOf = (fact: Fact) => this.#toMake(given[parameter]!.kind, fact, urgency);
        return cures.map((fact) => ({ hindrance, fact, ...urgency, cost: costOf(fact) }));
      })
      .filter(({ cost }) => cost < Infinity)
      .sort((a, b) => b.hindrance.chance / b.cost - a.hindrance.chance / a.cost).slice(0, MOST_CURES);
  }

  #toMake(kind: string, fact: Fact, urgency: Urgency): number {
    const { estimates } = this;
    const ways = this.#memo.once(["ways", kind, fact], () =>
      estimates.waysTo(kind, fact).slice(0, 3).map((way) => {
        const others = way.skill.parameters.filter((name) => name !== way.parameter)
          .reduce((product, name) => product * this.#bestFor(way.skill, name), 1);
        const chance = Math.min(1, way.makes * way.fits * estimates.factorOfWays(kind, fact, 0));
        return { way, cost: STEP_COST + failuresAt(USUAL_CHANCE * chance * others) };
      }));
    return Math.min(...ways.map(({ way, cost }) => cost + estimates.ofHarm(way, urgency).cost));
  }

  #bestFor(skill: LabSkill, parameter: string): number {
    return this.#memo.once(["best", skill, parameter], () => {
      const best = Math.max(0, ...this.objects.map((it) => this.estimates.ofKinds(skill, { [parameter]: it })));
      return Math.min(1, this.estimates.factorOfKinds(skill, [parameter]) * best);
    });
  }
}
