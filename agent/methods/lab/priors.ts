/** What is believed of a lab's skills before they are tried: the model's answers, and guesses where it gave none. */
import { excludedBy, type Fact, type LabSkill, type LabSkills, listsOf } from "../../../intents/lab_skills.ts";
import type { SkillChoice, SkillJudge } from "../../../intents/ports.ts";
import {
  type Claim,
  isFirst,
  isForModel,
  isLack,
  isRemote,
  keyOfClaim,
  oppositeEffects,
  stateClaim,
  statedOf,
  wordsOfClaim,
} from "./claims.ts";
import { Memo } from "./memo.ts";
import { isPlacing } from "./placing.ts";
import { Rankings } from "./rankings.ts";

/** What is believed of a claim, and on whose word. Each source outranks those after it. */
export interface Opinion {
  readonly probability: number;
  readonly source: "person" | "experience" | "model" | "guess";
}

export interface PriorOptions {
  readonly lab: LabSkills;
  readonly judge?: SkillJudge | undefined;
  /** False asks only for next states, each of one whole context. That is the paper's `full`. */
  readonly affordances?: boolean | undefined;
  /** The most questions in a task, whether or not their answers were stored. The rest is then guessed. */
  readonly questions?: number | undefined;
  /** Answers that are known already, by the words of their claims. */
  readonly answers?: ReadonlyMap<string, number>;
}

/** What is hoped of a claim that has yet to be asked about. It is high, as a question costs less than a failed attempt. */
const HOPED = { kind: 0.95, state: 0.95, "next state": 0.9, lasting: 0 };

/** A factor on that hope. A skill mostly changes its first argument, so that is asked about first. */
const LATER_ARGUMENT = 0.9;

/** What is guessed of a claim that the model will not be asked about. */
const GUESSED = { kind: 0.7, state: 0.94, "next state": 0.1, lasting: 0 };

/** The chance that a fact matters which a person has left out, or which seldom does. */
const SLIGHT = 0.02;

/** The chance that it matters that an object has no word of a list. */
const REMOTE = 0.002;

/** The same, for a list that the skill changes: what is neither full nor empty is unlikely to pour. */
const UNFIT = 0.6;

/** No answer is taken as surer than this. */
const SUREST = 0.995;

/**
 * An answer's log-odds count as `base` + `trust` × themselves, since a small model is often sure and wrong. The numbers
 * are near a logistic regression of the truth on SmolLM3-3B's answers, in the tuning domains of the suite `skills`.
 */
const CALIBRATIONS = {
  "kind": { base: -0.4, trust: 0.5 },
  "later kind": { base: -2.5, trust: 0.55 },
  "state": { base: 3.1, trust: 0.75 },
  "later state": { base: 2, trust: 0.9 },
  "remote": { base: 1.5, trust: 0.8 },
  "next state": { base: -0.7, trust: 0.9 },
  "whole": { base: 0, trust: 0.8 },
  "lasting": { base: -0.6, trust: 1.4 },
};

/** What stands in for the answer on a claim that only a choice has spoken of. */
const UNASKED = { kind: 0.5, "later kind": 0.99, "next state": 0.55 };

/** The odds that a skill gives a fact to a later argument rather than to its first, before either is asked about. */
const LATER_EFFECT = 0.4;

/** Added to the log-odds that a fact is harmless, if no skill can change it: a lab has skills for what matters. */
const UNCHANGEABLE = 3;

/** An effect bears on other beliefs only if it is this likely. */
const LIKELY = 0.8;

/** An effect that the model is so sure of for one kind is not asked about for the next. */
const SURE_EFFECT = 0.9;

const logit = (p: number): number => Math.log(p / (1 - p));

const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

export const isWhole = (claim: Claim): boolean => claim.about === "next state" && claim.given !== undefined;

function calibrationOf(lists: LabSkills["facts"], claim: Claim): keyof typeof CALIBRATIONS {
  if (isRemote(lists, claim)) return "remote";
  if (claim.about === "kind" || claim.about === "state") return isFirst(claim) ? claim.about : `later ${claim.about}`;
  return isWhole(claim) ? "whole" : claim.about;
}

export class Priors {
  readonly lists: LabSkills["facts"];
  /** How many questions the model has been put. */
  questions = 0;
  /** By claim and kind. */
  readonly #answers = new Map<string, number>();
  /** By claim alone. They serve the kinds that have not been asked about. */
  readonly #pooled: Map<string, number>;
  #memo = new Memo();
  readonly rankings = new Rankings();

  constructor(private readonly options: PriorOptions) {
    this.lists = listsOf(options.lab);
    this.#pooled = new Map(options.answers);
  }

  get isSpent(): boolean {
    return this.questions >= (this.options.questions ?? Infinity);
  }

  isOpen(claim: Claim): boolean {
    const { judge, affordances = true } = this.options;
    return !!judge && !this.isSpent && affordances !== isWhole(claim) && isForModel(this.lists, claim) &&
      !this.#answers.has(keyOfClaim(claim)) && !this.#followsFromOthers(claim);
  }

  /** Gives the answer that now stands for all kinds. */
  async ask(claim: Claim, signal: AbortSignal): Promise<number> {
    const words = wordsOfClaim(claim), answer = await this.options.judge!(claim, signal);
    if (!(answer >= 0 && answer <= 1)) throw new RangeError(`A model gave ${answer} as the probability of "${words}"`);
    this.questions++;
    this.#memo = new Memo();
    this.#answers.set(keyOfClaim(claim), answer);
    // That a skill does nothing to one kind does not say that it does nothing to the others.
    const pooled = claim.about === "next state" ? Math.max(answer, this.#pooled.get(words) ?? 0) : answer;
    this.#pooled.set(words, pooled);
    return pooled;
  }

  async choose(choice: SkillChoice, signal: AbortSignal): Promise<void> {
    this.rankings.add(choice, await this.options.judge!.choose(choice, signal));
    this.questions++;
    this.#memo = new Memo();
  }

  /** Unless `hopeful`, a claim that has yet to be asked about is taken at its base rate. */
  of(claim: Claim, hopeful = true): Opinion {
    const { lists } = this, leaning = this.rankings.leaningOf(claim);
    const guess = (probability: number): Opinion => ({ probability, source: "guess" });
    if (!isForModel(lists, claim)) {
      return guess(claim.about !== "state" ? 0 : isLack(lists, claim.fact) ? 1 - REMOTE : 1 - SLIGHT);
    }
    const answer = this.#answerTo(claim);
    if (answer !== undefined || this.#followsFromOthers(claim)) {
      return { probability: this.#weighed(claim, answer, leaning), source: "model" };
    }
    if (isRemote(lists, claim)) return guess(1 - (this.#changesList(claim) ? UNFIT : REMOTE));
    const willAsk = this.options.judge && !this.isSpent;
    if (claim.about === "lasting" && !willAsk) return guess(Number(this.#cannotUndo(claim.skill)));
    if (isPlacing(claim.skill)) return guess(1 - SLIGHT);
    if (leaning !== undefined) return guess(this.#weighed(claim, undefined, leaning));
    if (claim.about === "state" && this.options.judge) {
      return guess(sigmoid(logit((hopeful ? HOPED : GUESSED).state) + this.#fromOthers(claim)));
    }
    if (!(willAsk && hopeful)) return guess(GUESSED[claim.about]);
    return guess(HOPED[claim.about] * (claim.about === "kind" && !isFirst(claim) ? LATER_ARGUMENT : 1));
  }

  /** Whether the answers to other questions have made it needless to ask. */
  #followsFromOthers(claim: Claim): boolean {
    if (claim.about === "state") return this.#answerTo(claim) !== undefined;
    return this.rankings.isDecided(claim) && (claim.about === "kind" || (this.#answerTo(claim) ?? 0) >= SURE_EFFECT);
  }

  #answerTo(claim: Claim): number | undefined {
    return this.#answers.get(keyOfClaim(claim)) ??
      (isRemote(this.lists, claim) ? undefined : this.#pooled.get(wordsOfClaim(claim)));
  }

  #weighed(claim: Claim, answer: number | undefined, leaning = 0): number {
    const sort = calibrationOf(this.lists, claim);
    return sigmoid(
      this.#logOddsOf(claim, answer ?? UNASKED[sort as keyof typeof UNASKED]) + leaning + this.#fromOthers(claim),
    ) * this.#shareOf(claim);
  }

  /**
   * A skill seldom gives one fact to two of its arguments, so the answers for each compete. A small model tells them
   * apart best by the opposite fact: it is surer that pouring empties the source than that it fills the target.
   */
  #shareOf(claim: Claim): number {
    if (claim.about !== "next state" || claim.given) return 1;
    const oddsOf = (parameter: string) => {
      const rival = { ...claim, parameter }, [opposite] = oppositeEffects(this.lists, rival, claim.fact);
      // Until it is asked, the claim itself is given the benefit of the doubt.
      const unasked = parameter === claim.parameter ? SURE_EFFECT : isFirst(rival) ? 1 - SURE_EFFECT : 0;
      const answer = this.#answerTo(rival) ?? unasked;
      const against = Math.exp(this.#logOddsOf(rival, (opposite && this.#answerTo(opposite)) ?? 0));
      return Math.exp(this.#logOddsOf(rival, answer)) / (1 + 2 * against) * (isFirst(rival) ? 1 : LATER_EFFECT);
    };
    return oddsOf(claim.parameter) / claim.skill.parameters.reduce((sum, it) => sum + oddsOf(it), 0);
  }

  #logOddsOf(claim: Claim, answer: number): number {
    const { base, trust } = CALIBRATIONS[calibrationOf(this.lists, claim)];
    return base + trust * (this.options.judge?.weight ?? 1) * logit(Math.min(SUREST, Math.max(1 - SUREST, answer)));
  }

  /** The log-odds that the beliefs in other claims add. */
  #fromOthers(claim: Claim): number {
    if (claim.about !== "state" || isRemote(this.lists, claim)) return 0;
    const ofChange = ({ others }: typeof claim) =>
      UNCHANGEABLE * (1 - Math.max(...others.map((fact) => this.#canMake(claim, fact))));
    const opposite = this.#oppositeOf(claim), rival = opposite && this.#answerTo(opposite);
    if (opposite?.about !== "state" || rival === undefined) return ofChange(claim);
    // A skill cannot need both of two words, so the answers for each compete.
    return ofChange(claim) + Math.log1p(Math.exp(-this.#logOddsOf(opposite, rival) - ofChange(opposite)));
  }

  /** Whether a skill is said to give an argument a word of the list that a state is about. */
  #changesList(claim: Claim): boolean {
    return claim.about === "state" &&
      claim.others.some((fact) => (this.#answerTo({ ...claim, about: "next state", fact }) ?? 0) > LIKELY);
  }

  /** The chance that some other skill gives an argument a fact. */
  #canMake({ skill: own, kind }: Claim, fact: Fact): number {
    const chanceBy = (skill: LabSkill) =>
      Math.max(
        0,
        ...skill.parameters.map((parameter) => {
          const claim = { about: "next state", skill, parameter, kind, fact } as const;
          const { probability, source } = this.of(claim);
          return Number(statedOf(this.lists, claim) ?? (source === "guess" && probability < LIKELY ? 0 : probability));
        }),
      );
    const { skills } = this.options.lab, chances = this.#memo.once([kind, fact], () => skills.map(chanceBy));
    return Math.max(0, ...chances.filter((_, i) => skills[i] !== own));
  }

  /** For one of two states, the claim about the other. */
  #oppositeOf(claim: Claim): Claim | undefined {
    const { skill, parameter, kind } = claim, [other, ...more] = claim.about === "state" ? claim.others : [];
    return other === undefined || more.length > 0
      ? undefined
      : stateClaim(this.lists, { skill, parameter, kind }, other);
  }

  /** By a person's `makes`, whether a skill replaces a word that no skill brings back. */
  #cannotUndo({ makes = {} }: LabSkill): boolean {
    const made = this.options.lab.skills.flatMap(({ makes = {} }) => Object.values(makes).flat());
    return Object.values(makes).flat().some((fact) => !excludedBy(this.lists, fact).some((it) => made.includes(it)));
  }
}
