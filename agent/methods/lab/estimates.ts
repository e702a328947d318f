import { type Fact, type FactsByParameter, type LabSkill, withFacts } from "../../../intents/lab_skills.ts";
import { ZETA } from "../../experience/beliefs.ts";
import type { SkillBeliefs } from "./beliefs.ts";
import { type Claim, isRemote, lastingClaim, listOf, stateClaim, statesOf } from "./claims.ts";
import { Memo } from "./memo.ts";
import type { Argument, Arguments } from "./trials.ts";

/** A plan costs this for each step, and −ln p for each belief that it relies on. So the cheapest is the likeliest. */
export const STEP_COST = 0.15;

export const costOf = (probability: number): number => -Math.log(probability);

export const isDoubted = (probability: number): boolean => probability < 1 - ZETA;

/** What is less likely than this is not worth an attempt, even when all else has failed. */
const HOPELESS = 0.0005;

/** What each failure adds to a way. A model's errors go together, so each failure would be put down to something new. */
const STUBBORNNESS = 0.4;

/** A power of the chance that a fact is harmless, where a way is known that does not take that chance. */
const CAUTION = 3;

/** A fact that a skill is called for. */
export interface Purpose {
  readonly parameter: string;
  readonly fact: Fact;
}

export interface Priced {
  readonly cost: number;
  readonly doubted: boolean;
}

/** A skill that may give an object a fact. */
export interface Way extends Purpose, Priced {
  readonly skill: LabSkill;
  /** The probability that it makes the fact. */
  readonly makes: number;
}

/** A fact of an argument, or the lack of one, that may be in a skill's way. */
export interface Hindrance extends Priced {
  readonly state: string;
  /** That the skill works all the same. */
  readonly claim: Claim;
  /** The facts that would do better. */
  readonly cures: readonly Fact[];
}

/** What a step costs that cannot be undone, and turns out not to have been needed: far more than a failed attempt. */
const NEEDLESS_HARM = 4;

/** No step that cannot be undone is taken for a fact that is less likely than this to be needed. */
const LEAST_NEED = 0.1;

/** With less need than this, such a step is weighed against the doubted ones, such as trying without it. */
const PLAIN_NEED = 0.9;

/** That a call brings its purpose about, on arguments of just these kinds with just these facts. */
export const wholeClaim = (skill: LabSkill, given: Arguments, { parameter, fact }: Purpose): Claim => ({
  about: "next state",
  skill,
  parameter,
  kind: given[parameter]!.kind,
  fact,
  given,
});

const priced = (probability: number): Priced => ({ cost: costOf(probability), doubted: isDoubted(probability) });

/** A fact in the way can be put right after a failure, and a wrong skill or object cannot. So doubt of those costs up to double. */
function pricedAsFatal(probability: number): Priced {
  const { cost, doubted } = priced(probability);
  return { cost: cost * (2 - 1 / (1 + cost)), doubted };
}

/** Beliefs as the costs that one search needs. Each is worked out once, so beliefs must not change meanwhile. */
export class Estimates {
  readonly #memo = new Memo();

  /** With `isSettled`, whatever has still to be asked about is taken for false. */
  constructor(readonly beliefs: SkillBeliefs, private readonly isSettled = false) {}

  ofKind(skill: LabSkill, parameter: string, kind: string): Priced {
    return this.#memoOf(skill).once(
      ["kind", parameter, kind],
      () => pricedAsFatal(this.#of({ about: "kind", skill, parameter, kind })),
    );
  }

  /** The cheapest first. */
  waysTo(kind: string, fact: Fact): readonly Way[] {
    const waysBy = (skill: LabSkill) =>
      skill.parameters.map((parameter): Way => {
        const makes = this.#of({ about: "next state", skill, parameter, kind, fact });
        const { cost, doubted } = this.ofKind(skill, parameter, kind);
        const total = pricedAsFatal(makes).cost + cost + STUBBORNNESS * this.beliefs.failuresOn(skill, parameter, kind);
        return { skill, parameter, fact, makes, cost: total, doubted: doubted || isDoubted(makes) };
      });
    return this.#memo.once(["ways", kind, fact], () =>
      this.beliefs.options.lab.skills
        .flatMap((skill) => this.#memoOf(skill).once(["ways", kind, fact], () => waysBy(skill)))
        .filter(({ cost }) => cost < pricedAsFatal(HOPELESS).cost).sort((a, b) => a.cost - b.cost));
  }

  hindrances(skill: LabSkill, parameter: string, { kind, facts }: Argument): readonly Hindrance[] {
    return this.#memoOf(skill).once(["hindrances", parameter, kind, ...facts], () => {
      const { lists } = this.beliefs,
        worksWhile = (fact: string) => stateClaim(lists, { skill, parameter, kind }, fact);
      return statesOf(lists, facts).map((state) => {
        const cures = listOf(lists, state).filter((fact) => fact !== state && this.#of(worksWhile(fact)) > HOPELESS);
        return { state, claim: worksWhile(state), cures, ...priced(this.#of(worksWhile(state))) };
      });
    });
  }

  /** Roughly what an argument's facts will cost, if each is either put right or risked. */
  ofFacts(skill: LabSkill, parameter: string, argument: Argument): number {
    return this.#memo.once(
      ["facts", skill, parameter, argument.kind, ...argument.facts],
      () =>
        this.hindrances(skill, parameter, argument).reduce((sum, { cost, cures }) => {
          const toCure = (fact: Fact) => STEP_COST + (this.waysTo(argument.kind, fact)[0]?.cost ?? Infinity);
          return sum + (cost < STEP_COST ? cost : Math.min(cost, ...cures.map(toCure)));
        }, 0),
    );
  }

  /** What speaks against a whole attempt, beyond its single facts: its record, and what the model foresees of just it. */
  ofAttempt(skill: LabSkill, given: Arguments, purpose: Purpose | undefined): Priced {
    const keys = Object.values(given).flatMap(({ kind, facts }) => [kind, facts.length, ...facts]);
    return this.#memoOf(skill).once(
      ["attempt", purpose?.parameter, purpose?.fact, ...keys],
      () =>
        priced(this.beliefs.recordOf(skill, given) * (purpose ? this.#foreseen(wholeClaim(skill, given, purpose)) : 1)),
    );
  }

  /** Only without affordances is the model asked about a whole attempt. */
  #foreseen(claim: Claim): number {
    if (this.beliefs.options.affordances !== false) return 1;
    const { probability, source } = this.beliefs.of(claim);
    return source === "model" ? probability : 1;
  }

  /** The expected harm of a way that may not be undone. `need` is the probability that its fact is needed. */
  ofHarm({ skill, makes }: Way, need: number): Priced {
    const lasting = this.#memoOf(skill).once(["lasting"], () => this.#of(lastingClaim(skill)));
    const isLasting = !isDoubted(lasting);
    if (this.isSettled && !isLasting) return priced(1);
    return {
      cost: isLasting && need < LEAST_NEED ? Infinity : NEEDLESS_HARM * lasting * (1 - makes * need),
      doubted: isLasting && need < PLAIN_NEED,
    };
  }

  /** The predicted next state: the fact that a skill is called for, and all else that it is believed to make. */
  madeBy(skill: LabSkill, given: Arguments, purpose: Purpose): FactsByParameter {
    const { lists } = this.beliefs;
    return Object.fromEntries(skill.parameters.map((parameter) => {
      const { kind } = given[parameter]!;
      const believed = this.#memoOf(skill).once(
        ["made", parameter, kind],
        () =>
          lists.flatMap((list) =>
            list.map((fact) => ({ fact, ...this.beliefs.of({ about: "next state", skill, parameter, kind, fact }) }))
              .filter(({ probability, source }) => source !== "guess" && probability > 0.5)
              .sort((a, b) => b.probability - a.probability).slice(0, 1).map(({ fact }) => fact)
          ),
      );
      return [parameter, parameter === purpose.parameter ? withFacts(lists, believed, [purpose.fact]) : believed];
    }));
  }

  #of(claim: Claim): number {
    const { beliefs } = this, { probability } = beliefs.of(claim);
    if (!this.isSettled || claim.about === "lasting" || isRemote(beliefs.lists, claim)) return probability;
    return beliefs.isOpen(claim) ? 0 : probability ** (claim.about === "state" ? CAUTION : 1);
  }

  #memoOf(skill: LabSkill): Memo {
    return this.beliefs.memoOf(skill).once(["estimates", this.isSettled], () => new Memo());
  }
}
