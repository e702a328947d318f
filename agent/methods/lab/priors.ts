/** What is believed of a lab's skills before they are tried: the model's answers, and guesses where it gave none. */
import { excludedBy, type LabSkill, type LabSkills, listsOf } from "../../../intents/lab_skills.ts";
import type { SkillChoice, SkillJudge } from "../../../intents/ports.ts";
import { type Claim, isForModel, isLack, isRemote, keyOfClaim, stateClaim, wordsOfClaim } from "./claims.ts";
import { isPlacing } from "./placing.ts";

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
const HOPED = { kind: 0.9, state: 0.95, "next state": 0.9, lasting: 0 };

/** A factor on that hope. A skill mostly changes its first argument, so that is asked about first. */
const LATER_ARGUMENT = 0.85;

/** What is guessed of a claim that the model will not be asked about. */
const GUESSED = { kind: 0.7, state: 0.94, "next state": 0.1, lasting: 0 };

/** The chance that a fact matters which a person has left out, or which seldom does. */
const SLIGHT = 0.02;

/** The chance that it matters that an object has no word of a list. */
const REMOTE = 0.002;

/** No answer is taken as surer than this. */
const SUREST = 0.995;

/** A factor on an answer's log-odds, since a small model is often sure and wrong. */
const TRUST = 0.8;

/** Added to those log-odds. Most skills make few facts, and most facts hinder nothing. */
const BASE_RATES = { kind: 0, state: 2, remote: 3, "next state": -1, whole: 0, lasting: 0 };

/** A choice adds `weight` times the log of an alternative's share over `even` to its log-odds. */
const CHOICES = { skill: { weight: 0.7, even: 0.05 }, argument: { weight: 0.7, even: 0.2 } };

/** A model often gives all to one of several alternatives that would do, so no share counts as less than this. */
const LEAST_SHARE = 0.001;

const logit = (p: number): number => Math.log(p / (1 - p));

const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

export const isWhole = (claim: Claim): boolean => claim.about === "next state" && claim.given !== undefined;

/** The claims that each alternative of a choice speaks for. */
export function claimsChosen(choice: SkillChoice): Claim[][] {
  if (choice.about === "argument") {
    return choice.among.map((kind) => [{ about: "kind", skill: choice.skill, parameter: choice.parameter, kind }]);
  }
  const { among, kind, fact } = choice;
  return among.map((skill) =>
    skill.parameters.map((parameter) => ({ about: "next state", skill, parameter, kind, fact }))
  );
}

export class Priors {
  readonly lists: LabSkills["facts"];
  /** How many questions the model has been put. */
  questions = 0;
  /** By claim and kind. */
  readonly #answers = new Map<string, number>();
  /** By claim alone. They serve the kinds that have not been asked about. */
  readonly #pooled: Map<string, number>;
  /** The log-odds that choices add, by claim and kind. */
  readonly #leanings = new Map<string, number>();
  readonly #suited = new Map<string, number>();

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
      !this.#answers.has(keyOfClaim(claim));
  }

  /** Whether a choice would say something on a claim that is open. */
  isUnranked(claim: Claim): boolean {
    return this.isOpen(claim) && !this.#leanings.has(keyOfClaim(claim));
  }

  /** Gives the answer that now stands for all kinds. */
  async ask(claim: Claim, signal: AbortSignal): Promise<number> {
    const words = wordsOfClaim(claim), answer = await this.options.judge!(claim, signal);
    if (!(answer >= 0 && answer <= 1)) throw new RangeError(`A model gave ${answer} as the probability of "${words}"`);
    this.questions++;
    this.#answers.set(keyOfClaim(claim), answer);
    // That a skill does nothing to one kind does not say that it does nothing to the others.
    const pooled = claim.about === "next state" ? Math.max(answer, this.#pooled.get(words) ?? 0) : answer;
    this.#pooled.set(words, pooled);
    return pooled;
  }

  async choose(choice: SkillChoice, signal: AbortSignal): Promise<void> {
    const shares = await this.options.judge!.choose(choice, signal), namesAny = shares.some((it) => it > LEAST_SHARE);
    this.questions++;
    claimsChosen(choice).forEach((claims, i) => {
      const { weight, even } = CHOICES[choice.about];
      const leaning = namesAny ? weight * Math.log((shares[i]! + LEAST_SHARE) / even) : 0;
      for (const claim of claims) {
        this.#leanings.set(keyOfClaim(claim), leaning);
        // To choose a skill for an object is also to say that it suits the object, though not as which argument.
        if (claim.about === "next state" && leaning > 0) {
          this.#suited.set(keyOfClaim({ ...claim, about: "kind" }), 2 * leaning / claims.length ** 2);
        }
      }
    });
  }

  /** Unless `hopeful`, a claim that has yet to be asked about is taken at its base rate. */
  of(claim: Claim, hopeful = true): Opinion {
    const { lists } = this, remote = isRemote(lists, claim), key = keyOfClaim(claim);
    const leaning = this.#suited.get(key) ?? this.#leanings.get(key) ?? 0;
    const guess = (probability: number): Opinion => ({ probability, source: "guess" });
    if (!isForModel(lists, claim)) {
      return guess(claim.about !== "state" ? 0 : isLack(lists, claim.fact) ? 1 - REMOTE : 1 - SLIGHT);
    }
    const answered = this.#logOddsOf(claim);
    if (answered !== undefined) {
      const opposite = this.#oppositeOf(claim), rival = opposite && this.#logOddsOf(opposite);
      // A skill cannot need both of two words, so the answers for each compete.
      const logOdds = answered + leaning + (rival === undefined ? 0 : Math.log1p(Math.exp(-rival)));
      return { probability: sigmoid(logOdds), source: "model" };
    }
    if (remote) return guess(1 - REMOTE);
    const willAsk = this.options.judge && !this.isSpent;
    if (claim.about === "lasting" && !willAsk) return guess(Number(this.#cannotUndo(claim.skill)));
    if (isPlacing(claim.skill)) return guess(1 - SLIGHT);
    if (this.#leanings.has(key)) return guess(sigmoid(BASE_RATES[claim.about] + leaning));
    if (!(willAsk && hopeful)) return guess(GUESSED[claim.about]);
    const isLater = claim.about === "kind" && claim.parameter !== claim.skill.parameters[0];
    return guess(HOPED[claim.about] * (isLater ? LATER_ARGUMENT : 1));
  }

  #logOddsOf(claim: Claim): number | undefined {
    const remote = isRemote(this.lists, claim), weight = TRUST * (this.options.judge?.weight ?? 1);
    const answer = this.#answers.get(keyOfClaim(claim)) ?? (remote ? undefined : this.#pooled.get(wordsOfClaim(claim)));
    const baseRate = BASE_RATES[remote ? "remote" : isWhole(claim) ? "whole" : claim.about];
    return answer === undefined ? answer : weight * logit(Math.min(SUREST, Math.max(1 - SUREST, answer))) + baseRate;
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
