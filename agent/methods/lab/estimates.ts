import { type Fact, type FactsByParameter, type LabSkill, withFacts } from "../../../intents/lab_skills.ts";
import { ZETA } from "../../experience/beliefs.ts";
import { conjoin, type Conjunction, type SkillBeliefs } from "./beliefs/beliefs.ts";
import { type Claim, isInapplicable, lastingClaim, listOf, stateClaim, statesOf } from "./beliefs/claims.ts";
import { Memo } from "./beliefs/memo.ts";
import type { Argument, Arguments } from "./beliefs/trials.ts";

/** Costs are in failed attempts. A step that works costs this. */
export const STEP_COST = 0.4;

/** With 1, `failuresAt` would be that of repeating a call until it works. It is less, as each failure teaches. */
const RETRY_EXPONENT = 0.6;

/** The failed attempts to expect of a call. A chain of likely calls thus costs less than one long shot. */
export const failuresAt = (chance: number): number => (chance ** -RETRY_EXPONENT - 1) / RETRY_EXPONENT;

export const isDoubted = (probability: number): boolean => probability < 1 - ZETA;

/** What is less likely than this is not worth an attempt, even when all else has failed. */
export const HOPELESS = 0.0002;

/** The odds that no skill makes a fact of the goal, that none makes a precondition, and that no object fits. */
const NO_WAY = { goal: 0.01, cure: 0.3, argument: 0.1 };

/** Discounts the optimistic prior of a claim that has not been asked about, to what comes true on average. */
const UNASKED = 0.08;

/** A fact that is less likely than this to be in the way is left alone. */
const NEGLIGIBLE = 0.03;

/** The model is sure that a fact is in the way if it leaves a call less than this chance. */
const SURE = 0.01;

/** What a step costs that cannot be undone, and turns out not to have been needed. */
const NEEDLESS_HARM = 4;

/** No step that cannot be undone is taken for a fact that is less likely than this to be needed. */
const LEAST_NEED = 0.06;

/** A step that cannot be undone is doubted unless it is at least this likely to be needed. */
export const PLAIN_NEED = 0.9;

/** A fact that a skill is called for. */
export interface Purpose {
  readonly parameter: string;
  readonly fact: Fact;
}

export interface Urgency extends Pick<Hindrance, "isSpeculative"> {
  /** The probability that a fact is needed, which is 1 for one of the goal. */
  readonly need: number;
}

export interface Priced {
  readonly cost: number;
  readonly doubted: boolean;
}

/** A skill that may give an object a fact. */
export interface Way extends Purpose {
  readonly skill: LabSkill;
  /** The probability that it makes the fact. */
  readonly makes: number;
  /** The probability that it takes an object of that kind. */
  readonly fits: number;
}

/** A fact of an argument, or the lack of one, that may be in a skill's way. */
export interface Hindrance {
  readonly parameter: string;
  readonly state: string;
  /** The claim that the skill works in this state. */
  readonly claim: Claim;
  /** The probability that it is in the way, if the arguments are of the right kinds. */
  readonly chance: number;
  /** The only evidence is a prior or an unsure model, and neither a person's `needs` nor a failure. */
  readonly isSpeculative: boolean;
  /** The facts that could replace it. */
  readonly cures: readonly Fact[];
}

/** The claim that a call brings its purpose about, on arguments of just these kinds with just these facts. */
export const attemptClaim = (skill: LabSkill, given: Arguments, { parameter, fact }: Purpose): Claim => ({
  about: "next state",
  skill,
  parameter,
  kind: given[parameter]!.kind,
  fact,
  given,
});

const interned = new WeakMap<SkillBeliefs, Memo>();

/** Beliefs as the chances that search needs. Each is worked out once, so beliefs must not change meanwhile. */
export class Estimates {
  readonly #memo: Memo;

  /** With `isSettled`, whatever has still to be asked about is taken for false. */
  constructor(readonly beliefs: SkillBeliefs, private readonly isSettled = false) {
    this.#memo = beliefs.memo.once(["estimates", isSettled], () => new Memo());
  }

  /** Interns an argument, since the other methods cache their results by its identity. */
  canonical(argument: Argument): Argument {
    const memo = interned.getOrInsertComputed(this.beliefs, () => new Memo());
    return memo.once([argument.kind, ...argument.facts], () => argument);
  }

  withFacts(argument: Argument, added: readonly Fact[]): Argument {
    const { kind, facts } = argument;
    return this.#memo.once(
      ["with", argument, ...added],
      () => this.canonical({ kind, facts: withFacts(this.beliefs.lists, facts, added).sort() }),
    );
  }

  /** The skills that may give an object of a kind a fact, the likeliest first. */
  waysTo(kind: string, fact: Fact): readonly Way[] {
    const wayBy = (skill: LabSkill, parameter: string): Way => {
      const makes = this.#of({ about: "next state", skill, parameter, kind, fact });
      return { skill, parameter, fact, makes, fits: makes && this.ofKinds(skill, { [parameter]: { kind } }) };
    };
    return this.#memo.once(
      ["ways", kind, fact],
      () =>
        this.beliefs.options.lab.skills.flatMap((skill) => skill.parameters.map((parameter) => wayBy(skill, parameter)))
          .filter(({ makes, fits }) => makes * fits > HOPELESS).sort((a, b) => b.makes * b.fits - a.makes * a.fits),
    );
  }

  /**
   * The factor that normalises the chances of the ways to a fact. People ask for what their lab can do, so an unlikely
   * way becomes likely if there is no other. `need` is the probability that the fact is needed.
   */
  factorOfWays(kind: string, fact: Fact, need: number): number {
    const total = this.#memo.once(
      ["total of ways", kind, fact],
      () =>
        this.waysTo(kind, fact).reduce((sum, { skill, parameter, makes, fits }) => {
          const isOpen = this.beliefs.isOpen({ about: "next state", skill, parameter, kind, fact });
          return sum + makes * fits * (isOpen ? UNASKED : 1);
        }, 0),
    );
    return 1 / Math.min(1, total + (need === 1 ? NO_WAY.goal : NO_WAY.cure));
  }

  /** Normalises the chances of the kinds for some parameters likewise, since a lab has an object for each. */
  factorOfKinds(skill: LabSkill, parameters: readonly string[]): number {
    const totalFor = (parameter: string) =>
      this.beliefs.kinds.reduce((sum, kind) => {
        const isOpen = this.beliefs.isOpen({ about: "kind", skill, parameter, kind });
        return sum + this.ofKinds(skill, { [parameter]: { kind } }) * (isOpen ? UNASKED : 1);
      }, NO_WAY.argument);
    return parameters.reduce(
      (factor, it) => factor / Math.min(1, this.#memo.once(["total", skill, it], () => totalFor(it))),
      1,
    );
  }

  /** The chance that a skill takes these kinds, for some of its parameters or all. */
  ofKinds(skill: LabSkill, given: Readonly<Record<string, Pick<Argument, "kind">>>): number {
    const keys = skill.parameters.map((parameter) => given[parameter]?.kind);
    return this.#memo.once(["kinds", skill, ...keys], () => this.beliefs.chanceOf(skill, this.#kindsOf(skill, given)));
  }

  /** The chance that a call works on just these arguments. */
  ofAttempt(skill: LabSkill, given: Arguments, purpose: Purpose | undefined): number {
    const chance = this.#memo.once(["attempt", skill, ...skill.parameters.map((name) => given[name])], () => {
      const states = Object.entries(given).map(([parameter, it]) => this.#statesOf(skill, parameter, it));
      const believed = this.beliefs.chanceOf(skill, [...this.#kindsOf(skill, given), ...states]);
      return believed && (this.beliefs.recordOf(skill, given) ?? believed);
    });
    // Only without affordances is the model asked about a whole attempt.
    const isForeseen = purpose && this.beliefs.options.affordances === false;
    return isForeseen ? chance * this.beliefs.of(attemptClaim(skill, given, purpose)).probability : chance;
  }

  /** The states that may keep a skill from working on some of its arguments, or all. */
  hindrances(skill: LabSkill, given: Arguments): readonly Hindrance[] {
    return this.#memo.once(["hindrances", skill, ...skill.parameters.map((name) => given[name])], () => {
      const { beliefs } = this;
      const { lists } = beliefs;
      const kinds = this.#kindsOf(skill, given);
      const fits = this.ofKinds(skill, given);
      return Object.entries(given).flatMap(([parameter, { kind, facts }]) =>
        statesOf(lists, facts).map((state) => {
          const worksWhile = (fact: string) => this.#stateOf(skill, parameter, kind, fact), own = worksWhile(state);
          const works = own.suspects.length > 0 && fits > 0
            ? beliefs.chanceOf(skill, [...kinds, own]) / fits
            : own.chance;
          const cures = listOf(lists, state).filter((fact) =>
            fact !== state && 1 - works > NEGLIGIBLE && worksWhile(fact).chance > HOPELESS
          );
          return {
            parameter,
            state,
            claim: own.claim,
            chance: 1 - works,
            isSpeculative: skill.needs ? works > 0 : own.suspects.length === 0 && works > SURE,
            cures,
          };
        })
      );
    });
  }

  /** The expected harm of a way that may be irreversible. It is infinite if the need for it is speculative. */
  ofHarm({ skill, makes }: Way, { need, isSpeculative }: Urgency): Priced {
    const lasting = this.#memo.once(["lasting", skill], () => this.beliefs.of(lastingClaim(skill)).probability);
    const isLasting = !isDoubted(lasting);
    if (this.isSettled && !isLasting) return { cost: 0, doubted: false };
    return {
      cost: isLasting && (isSpeculative || need < LEAST_NEED) ? Infinity : NEEDLESS_HARM * lasting * (1 - makes * need),
      doubted: isLasting && need < PLAIN_NEED,
    };
  }

  /** The predicted next state: the fact that a skill is called for, and all else that it is believed to make. */
  madeBy(skill: LabSkill, given: Arguments, purpose: Purpose): FactsByParameter {
    const { lists } = this.beliefs;
    return Object.fromEntries(skill.parameters.map((parameter) => {
      const { kind } = given[parameter]!;
      const believed = this.#memo.once(
        ["made", skill, parameter, kind],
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

  #kindsOf(skill: LabSkill, given: Readonly<Record<string, Pick<Argument, "kind">>>): Conjunction[] {
    return Object.entries(given).map(([parameter, { kind }]) =>
      this.#memo.once(
        ["kind", skill, parameter, kind],
        () => this.#conjunctionOf({ about: "kind", skill, parameter, kind }),
      )
    );
  }

  #stateOf(skill: LabSkill, parameter: string, kind: string, state: string): Conjunction & { claim: Claim } {
    return this.#memo.once(["state", skill, parameter, kind, state], () => {
      const claim = stateClaim(this.beliefs.lists, { skill, parameter, kind }, state);
      return { claim, ...this.#conjunctionOf(claim) };
    });
  }

  #statesOf(skill: LabSkill, parameter: string, argument: Argument): Conjunction {
    return this.#memo.once(["states", skill, parameter, argument], () => {
      const states = statesOf(this.beliefs.lists, argument.facts);
      return conjoin(states.map((state) => this.#stateOf(skill, parameter, argument.kind, state)));
    });
  }

  #conjunctionOf(condition: Claim): Conjunction {
    return this.#isUnsettled(condition) ? { chance: 0, suspects: [] } : this.beliefs.conjunctionOf(condition);
  }

  #of(claim: Claim): number {
    return this.#isUnsettled(claim) ? 0 : this.beliefs.of(claim).probability;
  }

  #isUnsettled(claim: Claim): boolean {
    return this.isSettled && !isInapplicable(this.beliefs.lists, claim) && this.beliefs.isOpen(claim);
  }
}
