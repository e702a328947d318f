import { type Fact, type LabSkill, type LabSkills, listsOf } from "../../../intents/lab_skills.ts";
import type { Outcome } from "../../../intents/option.ts";
import type { SkillJudge } from "../../../intents/ports.ts";
import { ZETA } from "../../experience/beliefs.ts";
import type { Experience } from "../../experience/experience.ts";
import { blame, type Evidence, LEAK } from "./blame.ts";
import { type Claim, conditionsOf, isForModel, isLack, statedOf, wordsOfClaim } from "./claims.ts";
import { Memo } from "./memo.ts";
import { isPlacing } from "./placing.ts";
import { type Arguments, type Trial, trialsIn, wordsOfTrial } from "./trials.ts";

/** What is believed of a claim, and on whose word. Each source outranks those after it. */
export interface Opinion {
  readonly probability: number;
  readonly source: "person" | "experience" | "model" | "guess";
}

export interface SkillBeliefOptions {
  readonly lab: LabSkills;
  readonly experience: Experience;
  readonly judge?: SkillJudge | undefined;
  /** False asks only for next states, each of one whole context. That is the paper's `full`. */
  readonly affordances?: boolean | undefined;
  /** Answers that are known already, by the words of their claims. */
  readonly answers?: ReadonlyMap<string, number>;
}

/** What is hoped of a claim that has yet to be asked about. Search relies on it, unless a better yes is known. */
const HOPED = { kind: 0.7, state: 0.98, "next state": 0.7 };

/** What is guessed of a claim that the model will not be asked about. */
const GUESSED = { kind: 0.6, state: 0.8, "next state": 0.1 };

/** The chance that a fact matters which a person has left out, or which seldom does. */
const SLIGHT = 0.02;

/** The chance that it matters that an object has no word of a list, as a key is neither full nor empty. */
const REMOTE = 0.002;

/** About one answer in seven is wrong, so none is taken as surer than this. */
const SUREST = 0.99;

/** Added to an answer's log-odds. Most skills suit few kinds and make few facts, and most facts hinder nothing. */
const BASE_RATES = { kind: -1, state: 1.7, "next state": -1.3 };

/** A factor on those log-odds: wrong answers are mostly hesitant ones. */
const SHARPNESS = 1.1;

function calibrated(answer: number, claim: Claim): number {
  const p = Math.min(SUREST, Math.max(1 - SUREST, answer)), baseRate = isWhole(claim) ? 0 : BASE_RATES[claim.about];
  return 1 / (1 + Math.exp(-SHARPNESS * Math.log(p / (1 - p)) - baseRate));
}

const isWhole = (claim: Claim): boolean => claim.about === "next state" && claim.given !== undefined;

/** How many attempts a belief is worth against what they showed. */
const WEIGHT = 0.15;

const FAILURES_TO_BAN = 2;

type Tried = Trial & { readonly attempts: number };

/** A partial world model of a lab's skills, for one task. It changes only in `ask` and `remember`. */
export class SkillBeliefs {
  readonly lists: LabSkills["facts"];
  /** How many questions the model has been put. */
  questions = 0;
  readonly #answers: Map<string, number>;
  readonly #kindsAsked = new Map<string, string[]>();
  readonly #trials: Map<string, Tried[]>;
  /** In this task, by context. */
  readonly #failures = new Map<string, number>();
  readonly #memos = new Map<LabSkill, Memo>();

  constructor(readonly options: SkillBeliefOptions) {
    this.lists = listsOf(options.lab);
    this.#answers = new Map(options.answers);
    this.#trials = Map.groupBy(trialsIn(options.experience.tallies?.() ?? []), ({ skill }) => skill);
  }

  /** For all that follows from the beliefs about one skill. It is dropped when they change. */
  memoOf(skill: LabSkill): Memo {
    return this.#memos.getOrInsertComputed(skill, () => new Memo());
  }

  of(claim: Claim): Opinion {
    const stated = statedOf(this.lists, claim);
    if (stated !== undefined) return { probability: Number(stated), source: "person" };
    const prior = this.#priorOf(claim);
    if (claim.about === "next state") return claim.given ? prior : this.#effectOf(claim, prior);
    const guilt = this.#learntOf(claim.skill).guilt.get(wordsOfClaim(claim));
    return guilt === undefined ? prior : { probability: 1 - guilt, source: "experience" };
  }

  /** Whether asking would tell something that neither a person nor an attempt has settled. */
  isOpen(claim: Claim): boolean {
    const words = wordsOfClaim(claim), { source } = this.of(claim);
    if (!this.#isAsked(claim) || source === "person") return false;
    const isSettled = claim.about === "next state"
      ? source === "experience"
      : this.#learntOf(claim.skill).evidence.some(({ suspects, successes }) =>
        successes > 0 && suspects.includes(words)
      );
    return !isSettled && (!this.#answers.has(words) || this.#wasAskedAmiss(claim));
  }

  /** An answer about a kind that the skill does not suit says little, so a kind that it does suit is asked about too. */
  #wasAskedAmiss(claim: Claim): boolean {
    const { skill, parameter } = claim, asked = this.#kindsAsked.get(wordsOfClaim(claim)) ?? [];
    const suits = (kind: string) => this.of({ about: "kind", skill, parameter, kind }).probability >= 1 - ZETA;
    return asked.length > 0 && !asked.some(suits) && suits(claim.kind);
  }

  async ask(claim: Claim, signal: AbortSignal): Promise<void> {
    const words = wordsOfClaim(claim), answer = await this.options.judge!(claim, signal);
    if (!(answer >= 0 && answer <= 1)) throw new RangeError(`A model gave ${answer} as the probability of "${words}"`);
    this.questions++;
    this.#answers.set(words, answer);
    this.#kindsAsked.getOrInsert(words, []).push(claim.kind);
    if (!isWhole(claim)) this.options.experience.notePrior?.(words, answer);
    this.#memos.delete(claim.skill);
  }

  /**
   * A factor on the chance of an attempt that is just like some that failed, or differs only in what is known to be
   * harmless. Beliefs alone would miss that, since they share the blame out. It is 0 once the attempt is banned.
   */
  recordOf(skill: LabSkill, given: Arguments): number {
    if (!this.#trials.has(skill.name)) return 1;
    if ((this.#failures.get(keyOf({ skill: skill.name, given })) ?? 0) >= FAILURES_TO_BAN) return 0;
    const { evidence, guilt } = this.#learntOf(skill), own = new Set(this.#suspectsOf(skill, given));
    const isAlike = ({ suspects, successes }: Evidence) => {
      const differing = suspects.filter((it) => !own.has(it));
      const total = (some: readonly string[]) => some.reduce((sum, it) => sum + guilt.get(it)!, 0);
      return differing.length === 0 || (successes === 0 && total(differing) < total(suspects) / 10);
    };
    // Where just this attempt has worked, the failures of others are no evidence against it.
    const proven = evidence.filter(({ suspects, successes }) => successes > 0 && suspects.every((it) => own.has(it)));
    const alike = proven.length > 0 ? proven : evidence.filter(isAlike),
      sum = (key: "successes" | "failures") => alike.reduce((n, it) => n + it[key], 0);
    return (sum("successes") + LEAK) / (sum("successes") + sum("failures") + LEAK);
  }

  remember(trial: Trial, outcome: Outcome): void {
    const key = keyOf(trial);
    if (outcome !== "as intended") this.#failures.set(key, (this.#failures.get(key) ?? 0) + 1);
    this.#trials.getOrInsert(trial.skill, []).push({ ...trial, attempts: 1 });
    this.#memos.clear();
    this.options.experience.add({ ...wordsOfTrial(trial), outcome });
  }

  /** The kinds that a parameter has been tried with. */
  kindsTried(skill: LabSkill, parameter: string): string[] {
    return this.#trialsOf(skill).map(({ given }) => given[parameter]!.kind);
  }

  #isAsked(claim: Claim): boolean {
    const { judge, affordances = true } = this.options;
    return !!judge && (affordances || isWhole(claim)) && isForModel(this.lists, claim);
  }

  #priorOf(claim: Claim): Opinion {
    const answer = this.#answers.get(wordsOfClaim(claim)),
      guess = (probability: number): Opinion => ({ probability, source: "guess" });
    if (!isForModel(this.lists, claim)) {
      return guess(claim.about !== "state" ? 0 : isLack(this.lists, claim.fact) ? 1 - REMOTE : 1 - SLIGHT);
    }
    if (answer !== undefined) return { probability: calibrated(answer, claim), source: "model" };
    if (this.options.judge) return guess(HOPED[claim.about]);
    return guess(isPlacing(claim.skill) ? HOPED.state : GUESSED[claim.about]);
  }

  /** What followed for every kind, and then for this kind, which outweighs the others. */
  #effectOf({ skill, parameter, kind, fact }: Claim & { fact: Fact }, prior: Opinion): Opinion {
    const telling = this.#trialsOf(skill).filter((trial) =>
      trial.after?.[parameter] && !trial.given[parameter]!.facts.includes(fact) && !this.#wasIdle(skill, trial)
    );
    if (telling.length === 0) return prior;
    const updated = (probability: number, trials: readonly Tried[]) => {
      const count = (some: readonly Tried[]) => some.reduce((sum, { attempts }) => sum + attempts, 0);
      const made = count(trials.filter(({ after }) => after![parameter]!.includes(fact)));
      return (WEIGHT * probability + made) / (WEIGHT + count(trials));
    };
    const ofKind = telling.filter(({ given }) => given[parameter]!.kind === kind);
    return { probability: updated(updated(prior.probability, telling), ofKind), source: "experience" };
  }

  /** Whether a server said that it succeeded, and yet nothing came of it, though something has on those kinds before. */
  #wasIdle(skill: LabSkill, trial: Trial): boolean {
    return this.memoOf(skill).once(
      ["idle", trial],
      () =>
        !!trial.after && gainsOf(trial).length === 0 &&
        this.#trialsOf(skill).some((other) =>
          gainsOf(other).some(([parameter, fact]) =>
            other.given[parameter]!.kind === trial.given[parameter]!.kind &&
            trial.after![parameter]?.includes(fact) === false &&
            !trial.given[parameter]!.facts.includes(fact)
          )
        ),
    );
  }

  /** Those from before a skill's parameters were changed say nothing of it. */
  #trialsOf(skill: LabSkill): Tried[] {
    const fits = ({ given }: Trial) => Object.keys(given).join() === skill.parameters.join();
    return this.memoOf(skill).once(["trials"], () => this.#trials.get(skill.name)?.filter(fits) ?? []);
  }

  #suspectsOf(skill: LabSkill, given: Arguments, claims = new Map<string, Claim>()): string[] {
    return conditionsOf(this.lists, skill, given).filter((claim) => statedOf(this.lists, claim) === undefined)
      .map((claim) => (claims.set(wordsOfClaim(claim), claim), wordsOfClaim(claim)));
  }

  #learntOf(skill: LabSkill): { evidence: Evidence[]; guilt: Map<string, number> } {
    return this.memoOf(skill).once(["learnt"], () => {
      const claims = new Map<string, Claim>();
      // A failure that a person's word explains casts no suspicion on anything else.
      const trials = this.#trialsOf(skill).filter(({ given, after }) =>
        after || conditionsOf(this.lists, skill, given).every((claim) => statedOf(this.lists, claim) !== false)
      );
      const evidence = [...Map.groupBy(trials, keyOf).values()].map((same) => {
        const count = (worked: boolean) =>
          same.reduce((sum, it) => sum + (worked === (!!it.after && !this.#wasIdle(skill, it)) ? it.attempts : 0), 0);
        return {
          suspects: this.#suspectsOf(skill, same[0]!.given, claims),
          successes: count(true),
          failures: count(false),
        };
      });
      // What is only hoped for is no reason to let a suspect off.
      const priorOf = (claim: Claim) =>
        this.#isAsked(claim) && !this.#answers.has(wordsOfClaim(claim))
          ? GUESSED[claim.about]
          : this.#priorOf(claim).probability;
      return { evidence, guilt: blame(evidence, (suspect) => 1 - priorOf(claims.get(suspect)!)) };
    });
  }
}

const keyOf = ({ skill, given }: Trial): string => Object.values(wordsOfTrial({ skill, given })).join("\n");

/** The facts that came of a trial, each after its parameter. */
const gainsOf = ({ given, after = {} }: Trial): (readonly [string, Fact])[] =>
  Object.entries(after).flatMap(([parameter, facts]) =>
    facts.filter((fact) => !given[parameter]?.facts.includes(fact)).map((fact) => [parameter, fact] as const)
  );
