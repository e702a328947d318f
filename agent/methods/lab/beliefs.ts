import type { Fact, LabSkill, LabSkills } from "../../../intents/lab_skills.ts";
import type { Outcome } from "../../../intents/option.ts";
import type { SkillChoice } from "../../../intents/ports.ts";
import { ZETA } from "../../experience/beliefs.ts";
import type { Experience } from "../../experience/experience.ts";
import { type Blame, blame, type Evidence } from "./blame.ts";
import { type Claim, conditionsOf, isRemote, keyOfClaim, statedOf, wordsOfClaim } from "./claims.ts";
import { Memo } from "./memo.ts";
import { isPlacing } from "./placing.ts";
import { isWhole, type Opinion, type PriorOptions, Priors } from "./priors.ts";
import { type Arguments, type Trial, trialsIn, wordsOfTrial } from "./trials.ts";

export interface SkillBeliefOptions extends PriorOptions {
  readonly experience: Experience;
}

/** How many attempts a belief is worth against what they showed. */
const WEIGHT = 0.15;

/** A factor on the chance of a call that has just failed and has never worked. Trying something else teaches more. */
const SECOND_TRY = 0.2;

type Tried = Trial & { readonly attempts: number };

/** A partial world model of a lab's skills, for one task. It changes only in `ask`, `choose` and `remember`. */
export class SkillBeliefs {
  readonly lists: LabSkills["facts"];
  readonly priors: Priors;
  readonly #trials: Map<string, Tried[]>;
  /** In this task, by the context of a call that has gone wrong. */
  readonly #triesLeft = new Map<string, number>();
  /** The facts that a call was made for in this task, and that did not come although it succeeded. */
  readonly #inVain = new Set<string>();
  readonly #memos = new Map<LabSkill, Memo>();

  constructor(readonly options: SkillBeliefOptions) {
    this.priors = new Priors(options);
    this.lists = this.priors.lists;
    this.#trials = Map.groupBy(trialsIn(options.experience.tallies?.() ?? []), ({ skill }) => skill);
  }

  get hasExperience(): boolean {
    return this.#trials.size > 0;
  }

  /** For all that follows from the beliefs about one skill. It is dropped when they change. */
  memoOf(skill: LabSkill): Memo {
    return this.#memos.getOrInsertComputed(skill, () => new Memo());
  }

  of(claim: Claim): Opinion {
    const stated = statedOf(this.lists, claim);
    if (stated !== undefined) return { probability: Number(stated), source: "person" };
    if (this.#inVain.has(keyOfClaim(claim))) return { probability: 0, source: "experience" };
    const prior = this.priors.of(claim);
    if (claim.about === "lasting") return prior;
    if (claim.about === "next state") return claim.given ? prior : this.#effectOf(claim, prior);
    const guilt = this.#learntOf(claim.skill).guilt.get(wordsOfClaim(claim));
    return guilt === undefined ? prior : { probability: 1 - guilt, source: "experience" };
  }

  /** Whether asking would tell something that neither a person nor an attempt has settled. */
  isOpen(claim: Claim): boolean {
    const words = wordsOfClaim(claim), { source } = this.of(claim);
    if (!this.priors.isOpen(claim) || source === "person") return false;
    if (claim.about === "next state") return source !== "experience";
    return !this.#learntOf(claim.skill).evidence.some(({ suspects, successes }) =>
      successes > 0 && suspects.includes(words)
    );
  }

  async ask(claim: Claim, signal: AbortSignal): Promise<void> {
    const answer = await this.priors.ask(claim, signal);
    if (!isWhole(claim)) this.options.experience.notePrior?.(wordsOfClaim(claim), answer);
    if (this.priors.isSpent || claim.about === "next state") this.#memos.clear();
    else this.#memos.delete(claim.skill);
  }

  async choose(choice: SkillChoice, signal: AbortSignal): Promise<void> {
    await this.priors.choose(choice, signal);
    this.#memos.clear();
  }

  /** A factor on the chance of an attempt, for how those like it have gone. It is 0 once the attempt is banned. */
  recordOf(skill: LabSkill, given: Arguments): number {
    if (!this.#trials.has(skill.name)) return 1;
    const triesLeft = this.#triesLeft.get(keyOf({ skill: skill.name, given }));
    if (triesLeft === 0) return 0;
    const { evidence, discountFor } = this.#learntOf(skill), own = new Set(this.#suspectsOf(skill, given));
    // Where just this attempt has worked, the failures of others are no evidence against it.
    const proven = evidence.find(({ suspects, successes }) => successes > 0 && suspects.every((it) => own.has(it)));
    if (proven) return proven.successes / (proven.successes + proven.failures);
    return discountFor(own) * (triesLeft === undefined ? 1 : SECOND_TRY);
  }

  remember(skill: LabSkill, { given, after }: Omit<Trial, "skill">, outcome: Outcome): void {
    const trial = { skill: skill.name, given, after }, key = keyOf(trial);
    if (outcome !== "as intended") {
      this.#triesLeft.set(key, !this.#triesLeft.has(key) && this.#isVouchedFor(skill, given) ? 1 : 0);
    }
    this.#trials.getOrInsert(trial.skill, []).push({ ...trial, attempts: 1 });
    this.#memos.clear();
    this.options.experience.add({ ...wordsOfTrial(trial), outcome });
  }

  noteInVain(claim: Claim): void {
    this.#inVain.add(keyOfClaim(claim));
    this.#memos.delete(claim.skill);
  }

  /** Whether a call on such an argument has been banned in this task. */
  hasGivenUp(skill: LabSkill, parameter: string, kind: string): boolean {
    return this.#trialsOf(skill).some((trial) =>
      trial.given[parameter]!.kind === kind && this.#triesLeft.get(keyOf(trial)) === 0
    );
  }

  /** How often a skill has failed on a kind that it has never worked on. */
  failuresOn(skill: LabSkill, parameter: string, kind: string): number {
    const trials = this.#trialsOf(skill).filter(({ given }) => given[parameter]!.kind === kind);
    return trials.some(({ after }) => after) ? 0 : trials.length;
  }

  hasWorked(skill: LabSkill, given: Arguments): boolean {
    const key = keyOf({ skill: skill.name, given });
    return this.#trialsOf(skill).some((trial) => trial.after && keyOf(trial) === key);
  }

  /** The kinds that a parameter has been tried with. */
  kindsTried(skill: LabSkill, parameter: string): string[] {
    return this.#trialsOf(skill).map(({ given }) => given[parameter]!.kind);
  }

  /** A failure may be bad luck, and worth a second try, only if more than a guess said that the call would work. */
  #isVouchedFor(skill: LabSkill, given: Arguments): boolean {
    return isPlacing(skill) || !!skill.needs ||
      conditionsOf(this.lists, skill, given).filter((claim) => !isRemote(this.lists, claim)).every((claim) => {
        const { probability, source } = this.of(claim);
        return probability >= 1 - ZETA && (source !== "guess" || this.priors.isOpen(claim));
      });
  }

  /** What followed for every kind, and then for this kind, which outweighs the others. */
  #effectOf({ skill, parameter, kind, fact }: Claim & { fact: Fact }, prior: Opinion): Opinion {
    const telling = this.#trialsOf(skill).filter((trial) => {
      const after = trial.after?.[parameter],
        wasKept = trial.given[parameter]!.facts.includes(fact) && after?.includes(fact);
      return after && !wasKept && !this.#wasIdle(skill, trial);
    });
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

  #learntOf(skill: LabSkill): Blame & { evidence: Evidence[] } {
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
      return { evidence, ...blame(evidence, (it) => 1 - this.priors.of(claims.get(it)!, false).probability) };
    });
  }
}

const keyOf = ({ skill, given }: Trial): string => Object.values(wordsOfTrial({ skill, given })).join("\n");

/** The facts that came of a trial, each after its parameter. */
const gainsOf = ({ given, after = {} }: Trial): (readonly [string, Fact])[] =>
  Object.entries(after).flatMap(([parameter, facts]) =>
    facts.filter((fact) => !given[parameter]?.facts.includes(fact)).map((fact) => [parameter, fact] as const)
  );
