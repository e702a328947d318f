import { type Fact, type LabSkill, type LabSkills, listsOf } from "../../../../intents/lab_skills.ts";
import type { Outcome } from "../../../../intents/option.ts";
import type { SkillChoice } from "../../../../intents/ports.ts";
import { ZETA } from "../../../experience/beliefs.ts";
import type { Experience } from "../../../experience/experience.ts";
import { type AnswerOptions, Answers } from "./answers.ts";
import { Bans } from "./bans.ts";
import { blame, type Evidence } from "./blame.ts";
import { conditionsOf, isInapplicable, isOfAttempt, keyOfClaim, listOf, statedOf, wordsOfClaim } from "./claims.ts";
import type { Claim } from "./claims.ts";
import type { Knowledge, Opinion } from "./knowledge.ts";
import { Memo } from "./memo.ts";
import { type Call, isPlacing } from "./placing.ts";
import { priorOf } from "./priors.ts";
import { type Argument, type Arguments, keyOfAttempt, type Trial, trialsIn, wordsOfTrial } from "./trials.ts";

export interface SkillBeliefOptions extends AnswerOptions {
  readonly lab: LabSkills;
  readonly experience: Experience;
}

/** Some conditions of one skill, ready to be combined with others. */
export interface Conjunction {
  /** The probability that all the conditions hold that no attempt has tested. */
  readonly chance: number;
  /** The tested conditions, in words. They are not independent, since each failure needs a cause among them. */
  readonly suspects: readonly string[];
}

export const conjoin = (parts: readonly Conjunction[]): Conjunction => ({
  chance: parts.reduce((product, { chance }) => product * chance, 1),
  suspects: ([] as string[]).concat(...parts.map(({ suspects }) => suspects)),
});

/** The weight of a prior, as a number of attempts. */
const WEIGHT = 0.15;

type Tried = Trial & { readonly attempts: number };

/** A partial world model of a lab's skills, for one task. It changes only in `meet`, `ask`, `choose` and `remember`. */
export class SkillBeliefs {
  readonly lists: LabSkills["facts"];
  readonly answers: Answers;
  readonly bans = new Bans();
  /** Caches what is derived from the beliefs, and is replaced when they change. */
  memo = new Memo();
  #known: Knowledge | undefined;
  /** Caches what is derived from the attempts alone. */
  #ofTrials = new Memo();
  readonly #trials: Map<string, Tried[]>;
  /** The facts that a call was made for in this task, and that did not come although it succeeded. */
  readonly #inVain = new Set<string>();
  #counts = new Map<string, number>();
  readonly #listsByKind = new Map<string, readonly (readonly Fact[])[]>();

  constructor(readonly options: SkillBeliefOptions) {
    this.lists = listsOf(options.lab);
    this.answers = new Answers(this.lists, options);
    this.#trials = Map.groupBy(trialsIn(options.experience.tallies?.() ?? []), ({ skill }) => skill);
  }

  get hasExperience(): boolean {
    return this.#trials.size > 0;
  }

  /** The kinds of the objects that `meet` has been given. */
  get kinds(): string[] {
    return [...this.#listsByKind.keys()];
  }

  /** Notes how many there are of each kind, and what sorts of facts it has. */
  meet(objects: readonly Argument[]): void {
    this.#counts = new Map([...Map.groupBy(objects, ({ kind }) => kind)].map(([kind, all]) => [kind, all.length]));
    for (const { kind, facts } of objects) {
      const lists = facts.map((fact) => listOf(this.lists, fact)).filter((list) => this.lists.includes(list));
      this.#listsByKind.set(kind, [...new Set([...this.#listsByKind.get(kind) ?? [], ...lists])]);
    }
    this.#onChange();
  }

  of(claim: Claim): Opinion {
    const stated = statedOf(this.lists, claim);
    if (stated !== undefined) return { probability: Number(stated), source: "person" };
    if (claim.about === "lasting" || isOfAttempt(claim)) return this.#priorOf(claim);
    if (claim.about === "next state") return this.#effectOf(claim);
    if (!this.#isTested(claim)) return this.#priorOf(claim);
    return { probability: this.#blameOf(claim.skill)([wordsOfClaim(claim)]), source: "experience" };
  }

  conjunctionOf(condition: Claim): Conjunction {
    return this.#isTested(condition)
      ? { chance: 1, suspects: [wordsOfClaim(condition)] }
      : { chance: this.of(condition).probability, suspects: [] };
  }

  /** The probability that all of some conditions hold. */
  chanceOf(skill: LabSkill, parts: readonly Conjunction[]): number {
    const { chance, suspects } = conjoin(parts);
    return chance > 0 && suspects.length > 0 ? chance * this.#blameOf(skill)(suspects) : chance;
  }

  /** Whether asking would tell something that neither a person nor an attempt has settled. */
  isOpen(claim: Claim): boolean {
    if (!this.answers.isOpen(claim) || statedOf(this.lists, claim) !== undefined) return false;
    if (claim.about === "lasting") return this.of(claim).source !== "person";
    return claim.about === "next state" ? this.of(claim).source !== "experience" : !this.#isCleared(claim);
  }

  async ask(claim: Claim, signal: AbortSignal): Promise<void> {
    const answer = await this.answers.ask(claim, signal);
    if (!isOfAttempt(claim)) this.options.experience.notePrior?.(wordsOfClaim(claim), answer);
    this.#onChange();
  }

  async choose(choice: SkillChoice, signal: AbortSignal): Promise<void> {
    await this.answers.choose(choice, signal);
    this.#onChange();
  }

  /** The success rate of this very attempt, if it has ever worked. It is 0 once the attempt is banned. */
  recordOf(skill: LabSkill, given: Arguments): number | undefined {
    if (!this.#trials.has(skill.name)) return undefined;
    const { byAttempt } = this.#evidenceOf(skill);
    const { successes = 0, failures = 0 } = byAttempt.get(keyOfAttempt(skill.name, given)) ?? {};
    const sets = Object.values(given).reduce((product, { kind }) => product * (this.#counts.get(kind) ?? 1), 1);
    if (this.bans.hasAll(skill.name, given, sets)) return 0;
    return successes > 0 ? successes / (successes + failures) : undefined;
  }

  remember(call: Call, { given, after }: Omit<Trial, "skill">, outcome: Outcome): void {
    const { skill } = call, trial = { skill: skill.name, given, after };
    if (outcome !== "as intended" && gainsOf(trial).length === 0) {
      this.bans.noteFailure(call, given, this.#isVouchedFor(skill, given));
    }
    this.#trials.getOrInsert(trial.skill, []).push({ ...trial, attempts: 1 });
    this.#onChange();
    this.#ofTrials = new Memo();
    this.options.experience.add({ ...wordsOfTrial(trial), outcome });
  }

  noteInVain(claim: Claim): void {
    this.#inVain.add(keyOfClaim(claim));
    this.#onChange();
  }

  hasWorked(skill: LabSkill, given: Arguments): boolean {
    const key = keyOfAttempt(skill.name, given);
    return this.#trialsOf(skill).some((trial) => trial.after && keyOf(trial) === key);
  }

  /** The kinds that a parameter has been tried with. */
  kindsTried(skill: LabSkill, parameter: string): string[] {
    return this.#trialsOf(skill).map(({ given }) => given[parameter]!.kind);
  }

  #priorOf(claim: Claim): Opinion {
    this.#known ??= {
      skills: this.options.lab.skills,
      lists: this.lists,
      answers: this.answers,
      memo: new Memo(),
      listsOf: (kind) => this.#listsByKind.get(kind),
      effectOf: (claim) => this.of(claim),
      isKnownToFit: (claim) => statedOf(this.lists, claim) ?? (this.#isCleared(claim) || undefined),
    };
    return priorOf(this.#known, claim);
  }

  #onChange(): void {
    this.memo = new Memo();
    this.#known = undefined;
  }

  #isTested(claim: Claim): boolean {
    return this.#trials.has(claim.skill.name) && this.#evidenceOf(claim.skill).claims.has(wordsOfClaim(claim));
  }

  #isCleared(claim: Claim): boolean {
    return this.#isTested(claim) && this.#evidenceOf(claim.skill).cleared.has(wordsOfClaim(claim));
  }

  /** A failure may be bad luck, and worth a second try, only if more than a guess said that the call would work. */
  #isVouchedFor(skill: LabSkill, given: Arguments): boolean {
    return isPlacing(skill) || !!skill.needs ||
      conditionsOf(this.lists, skill, given).filter((claim) => !isInapplicable(this.lists, claim)).every((claim) => {
        const { probability, source } = this.of(claim);
        return probability >= 1 - ZETA && (source !== "guess" || this.answers.isOpen(claim));
      });
  }

  /** Updates the prior with the trials on all kinds, and then again with those on this kind, which so count more. */
  #effectOf(claim: Claim & { fact: Fact }): Opinion {
    if (this.#inVain.size > 0 && this.#inVain.has(keyOfClaim(claim))) return { probability: 0, source: "experience" };
    const { skill, parameter, kind, fact } = claim, prior = this.#priorOf(claim);
    if (!this.#trials.has(skill.name)) return prior;
    const telling = this.#trialsOf(skill).filter((trial) => {
      const after = trial.after?.[parameter];
      const wasKept = trial.given[parameter]!.facts.includes(fact) && after?.includes(fact);
      return after && !wasKept && !this.#hadNoEffect(skill, trial);
    });
    if (telling.length === 0) return prior;
    const updated = (probability: number, trials: readonly Tried[]) => {
      const made = attemptsIn(trials.filter(({ after }) => after![parameter]!.includes(fact)));
      return (WEIGHT * probability + made) / (WEIGHT + attemptsIn(trials));
    };
    const ofKind = telling.filter(({ given }) => given[parameter]!.kind === kind);
    return { probability: updated(updated(prior.probability, telling), ofKind), source: "experience" };
  }

  /** Whether a call was reported to succeed but changed nothing, though it has changed the same kinds before. */
  #hadNoEffect(skill: LabSkill, trial: Trial): boolean {
    const isMissedGainOf = (other: Trial) =>
      gainsOf(other).some(([parameter, fact]) =>
        other.given[parameter]!.kind === trial.given[parameter]!.kind &&
        trial.after![parameter]?.includes(fact) === false && !trial.given[parameter]!.facts.includes(fact)
      );
    const compute = () => !!trial.after && gainsOf(trial).length === 0 && this.#trialsOf(skill).some(isMissedGainOf);
    return this.#ofTrials.once(["no effect", trial], compute);
  }

  /** A skill's trials, without those that were stored when it had other parameters. */
  #trialsOf(skill: LabSkill): Tried[] {
    const fits = ({ given }: Trial) => Object.keys(given).join() === skill.parameters.join();
    return this.#ofTrials.once(["trials", skill], () => this.#trials.get(skill.name)?.filter(fits) ?? []);
  }

  #evidenceOf(skill: LabSkill) {
    return this.#ofTrials.once(["evidence", skill], () => {
      const claims = new Map<string, Claim>(), byAttempt = new Map<string, Evidence>();
      for (const [key, same] of Map.groupBy(this.#trialsOf(skill), keyOf)) {
        const conditions = conditionsOf(this.lists, skill, same[0]!.given);
        const hasWorked = (it: Trial) => !!it.after && !this.#hadNoEffect(skill, it);
        const count = (worked: boolean) => attemptsIn(same.filter((it) => hasWorked(it) === worked));
        // A failure that a person's word explains casts no suspicion on anything else.
        if (count(true) === 0 && conditions.some((it) => statedOf(this.lists, it) === false)) continue;
        const suspects = conditions.filter((it) => statedOf(this.lists, it) === undefined);
        for (const claim of suspects) claims.set(wordsOfClaim(claim), claim);
        byAttempt.set(key, { suspects: suspects.map(wordsOfClaim), successes: count(true), failures: count(false) });
      }
      const cleared = new Set(byAttempt.values().flatMap(({ suspects, successes }) => successes > 0 ? suspects : []));
      return { claims, byAttempt, cleared };
    });
  }

  #blameOf(skill: LabSkill): ReturnType<typeof blame> {
    return this.memo.once(["blame", skill], () => {
      const { claims, byAttempt } = this.#evidenceOf(skill);
      return blame([...byAttempt.values()], (words) => 1 - this.#priorOf(claims.get(words)!).probability);
    });
  }
}

const attemptsIn = (trials: readonly Tried[]): number => trials.reduce((sum, { attempts }) => sum + attempts, 0);

const keyOf = ({ skill, given }: Trial): string => keyOfAttempt(skill, given);

/** The facts that came of a trial, each after its parameter. */
const gainsOf = ({ given, after = {} }: Trial): (readonly [string, Fact])[] =>
  Object.entries(after).flatMap(([parameter, facts]) =>
    facts.filter((fact) => !given[parameter]?.facts.includes(fact)).map((fact) => [parameter, fact] as const)
  );
