/** What the model has said of a lab's skills in one task, as log-odds for each claim. */
import type { LabSkills } from "../../../../intents/lab_skills.ts";
import { boundedLogit } from "../../../../intents/log_odds.ts";
import type { SkillChoice, SkillJudge } from "../../../../intents/ports.ts";
import { type Claim, isForModel, isOfAttempt, wordsOfClaim } from "./claims.ts";

export interface AnswerOptions {
  readonly judge?: SkillJudge | undefined;
  /** If false, the model is asked only for the next state of each whole attempt, as in the paper's `full`. */
  readonly affordances?: boolean | undefined;
  /** The most questions in a task, stored answers included. After that, the priors stand in for answers. */
  readonly questions?: number | undefined;
  /** Answers that are known already, by the words of their claims. */
  readonly answers?: ReadonlyMap<string, number>;
}

/** No answer counts for more log-odds than this. */
const SUREST = 8;

/** A choice adds `top` to the log-odds of an alternative, and `slope` times the log of its share. */
const CHOICE_WEIGHTS = {
  skill: { top: 3, slope: 0.8 },
  parameter: { top: 0, slope: 1 },
  argument: { top: 2.7, slope: 0.72 },
};

/** A model often gives all to one of several alternatives that would do, so no share counts as less than this. */
const LEAST_SHARE = 0.002;

/** Claims are rivals if they name other kinds for one parameter, or other skills for one fact. */
const rivalryOf = (claim: Claim): string =>
  claim.about === "next state" ? claim.fact : `${claim.about}\n${claim.skill.name}\n${claim.parameter}`;

/** The claims that each alternative of a choice speaks for. */
export function claimsChosen(choice: SkillChoice): Claim[][] {
  if (choice.about === "argument") {
    return choice.among.map((kind) => [{ about: "kind", skill: choice.skill, parameter: choice.parameter, kind }]);
  }
  if (choice.about === "parameter") {
    const { skill, fact } = choice;
    return choice.among.map((parameter) => [{ about: "next state", skill, parameter, kind: "", fact }]);
  }
  const { among, kind, fact } = choice;
  return among.map((skill) =>
    skill.parameters.map((parameter) => ({ about: "next state", skill, parameter, kind, fact }))
  );
}

const keyOfChoice = (choice: SkillChoice): string =>
  JSON.stringify(choice, (key, value) => key === "skill" ? value.name : value);

/** What the model has said of one claim. */
export interface Said {
  /** The log-odds of its yes or no. */
  readonly answer?: number;
  /** The log-odds that multiple-choice answers add, if any has listed the claim. */
  readonly chosen?: number;
  /** A kind was asked about as that of the object which a skill is called to change. */
  readonly wasChanged?: boolean;
}

const NOTHING_SAID: Said = {};

export class Answers {
  /** How many questions the model has been put. */
  questions = 0;
  readonly #asked = new Set<string>();
  readonly #said = new Map<string, Said>();
  readonly #byChoice = new Map<string, Partial<Record<SkillChoice["about"], number>>>();
  /** The claims that the model said yes to, grouped with their rivals. */
  readonly #affirmed = new Map<string, Claim[]>();
  readonly #chosen = new Set<string>();

  constructor(private readonly lists: LabSkills["facts"], private readonly options: AnswerOptions) {
    options.answers?.forEach((answer, words) => this.#note(words, { answer: boundedLogit(answer, SUREST) }));
  }

  get willAsk(): boolean {
    return !!this.options.judge && this.questions < (this.options.questions ?? Infinity);
  }

  isOpen(claim: Claim): boolean {
    return this.willAsk && (this.options.affordances ?? true) !== isOfAttempt(claim) && isForModel(this.lists, claim) &&
      !this.#asked.has(wordsOfClaim(claim));
  }

  hasChosen(choice: SkillChoice): boolean {
    return this.#chosen.has(keyOfChoice(choice));
  }

  on(claim: Claim): Said {
    return this.#said.get(wordsOfClaim(claim)) ?? NOTHING_SAID;
  }

  /** The rivals of a claim that the model said yes to. */
  rivalsOf(claim: Claim): Claim[] {
    const affirmed = this.#affirmed.get(rivalryOf(claim)), words = affirmed && wordsOfClaim(claim);
    return affirmed?.filter((it) => wordsOfClaim(it) !== words) ?? [];
  }

  async ask(claim: Claim, signal: AbortSignal): Promise<number> {
    const words = wordsOfClaim(claim), answer = await this.options.judge!(claim, signal);
    if (!(answer >= 0 && answer <= 1)) throw new RangeError(`A model gave ${answer} as the probability of "${words}"`);
    this.questions++;
    this.#asked.add(words);
    this.#note(words, { answer: boundedLogit(answer, SUREST) });
    if (claim.about === "kind" && claim.isChanged) this.#note(words, { wasChanged: true });
    if (answer > 0.5 && !isOfAttempt(claim)) this.#affirmed.getOrInsert(rivalryOf(claim), []).push(claim);
    return answer;
  }

  async choose(choice: SkillChoice, signal: AbortSignal): Promise<void> {
    const shares = await this.options.judge!.choose(choice, signal);
    if (!choice.among.every((_, i) => shares[i]! >= 0)) throw new RangeError(`A model gave the shares ${shares}`);
    const { top, slope } = CHOICE_WEIGHTS[choice.about];
    this.questions++;
    this.#chosen.add(keyOfChoice(choice));
    claimsChosen(choice).forEach((claims, i) => {
      const chosen = top + slope * Math.log(shares[i]! + LEAST_SHARE);
      for (const claim of claims) {
        const words = wordsOfClaim(claim), byChoice = this.#byChoice.getOrInsert(words, {});
        // The highest is kept, since a skill that is passed over for one kind may be right for another.
        byChoice[choice.about] = Math.max(chosen, byChoice[choice.about] ?? chosen);
        this.#note(words, { chosen: Object.values(byChoice).reduce((sum, it) => sum + it) });
      }
    });
  }

  #note(words: string, more: Said): void {
    this.#said.set(words, { ...this.#said.get(words), ...more });
  }
}
