import { bandsOf, type Context, describeContext, type Naming, type Placing, targetsOf } from "../../intents/context.ts";
import type { Outcome } from "../../intents/option.ts";
import type { AffordanceModel, WorldModel } from "../../intents/ports.ts";
import { objectOf, type Scene } from "../../intents/scene.ts";
import { askEach } from "../models/concurrency.ts";
import { skillOf, SKILLS } from "../skills/mod.ts";
import { pickAndPlace } from "../skills/pick_and_place.ts";
import type { Skill } from "../skills/skill.ts";
import { emptyExperience, type Experience } from "./experience.ts";

/** What is believed of an option, from the models' answers about its context and from experience. */
export interface Belief {
  /** The context, such as "a ball onto a block". */
  readonly words: string;
  /** The probability of "as intended". */
  readonly affordance: number;
  readonly doubted: boolean;
  /** A coarse band: 0 for a safe step, and more as the affordance falls. */
  readonly risk: number;
  /** It has failed too often in this run to be tried again. */
  readonly banned: boolean;
}

export interface BeliefOptions {
  /** Without models, everything starts as afforded. */
  readonly models?: (AffordanceModel & WorldModel) | undefined;
  /** The models speak for the user's own intents: they are told whole labels, and experience cannot overrule a no. */
  readonly binding?: boolean;
  readonly experience?: Experience;
  readonly skills?: readonly Skill[];
}

/** An option is afforded when its affordance is at least 1 − ζ. */
export const ZETA = 0.5;

/** A step's risk is one band higher for each of these that its affordance is below. The lower ones rank doubted steps. */
const RISK_BANDS = [0.7, 0.5, 0.3, 0.15, 0.05];

/** What is believed of a context that nobody has been asked about. It ties with a confident yes. */
const UNASKED = { affordance: 0.9, weight: 1 };

/** What is believed, where there is no model, of an option that its skill finds dubious. One success outweighs it. */
const DUBIOUS = { affordance: 0.25, weight: 1 };

/** How many attempts two answers that agree are worth. */
const PRIOR_WEIGHT = 2;

const FAILURES_TO_BAN = 2;

type Answers = Readonly<Record<"affords" | "stays", number>>;

/** The belief that two answers give before any attempt. Where they disagree it is unsure, and yields sooner. */
export function priorOf({ affords, stays }: Answers, trust = 1): { affordance: number; weight: number } {
  const agreement = Math.max(0.25, 1 - Math.abs(affords - stays));
  return { affordance: (affords + stays) / 2, weight: PRIOR_WEIGHT * trust * agreement };
}

async function answersOf(
  models: AffordanceModel & WorldModel,
  context: Context,
  signal: AbortSignal,
): Promise<Answers> {
  const ask = (question: keyof Answers, signal: AbortSignal) => models[question](context, signal);
  const [affords, stays] = await askEach(["affords", "stays"] as const, ask, {
    concurrency: models.concurrency,
    signal,
  });
  return { affords: affords!, stays: stays! };
}

/** One belief a context, for one run. Beliefs change only in `confirm` and `remember`, so search sees them frozen. */
export class Beliefs {
  /** How many questions the models have been put. */
  questions = 0;
  readonly #models: BeliefOptions["models"];
  readonly #naming: Naming;
  readonly #experience: Experience;
  readonly #skills: readonly Skill[];
  readonly #answers = new Map<string, Answers>();
  readonly #failures = new Map<string, number>();
  readonly #beliefs = new Map<string, Belief>();

  constructor({ models, binding = false, experience = emptyExperience(), skills = SKILLS }: BeliefOptions = {}) {
    this.#skills = skills;
    this.#models = models;
    this.#naming = binding ? "labels" : "kinds";
    this.#experience = experience;
  }

  /** Whether search has met a doubted option since beliefs last changed. */
  get hasDoubts(): boolean {
    return this.#beliefs.values().some(({ doubted, banned }) => doubted && !banned);
  }

  of(scene: Scene, option: Placing): Belief {
    const bands = bandsOf(scene, option), targets = targetsOf(scene, option, this.#naming);
    const moved = [option.object, ...option.disturbs ?? []].map((id) => objectOf(scene, id));
    const labels = [...moved, ...targets].map((object) => object?.label);
    const isDubious = !this.#models && this.#skillOf(option).isDubious?.(scene, option);
    const key = [option.skill, ...labels, bands, isDubious].join("\n");
    return this.#beliefs.getOrInsertComputed(
      key,
      () => this.#weigh(scene, option, bands, isDubious ? DUBIOUS : UNASKED),
    );
  }

  /**
   * Asks about the steps that nobody has been asked about, in turn. Returns false as soon as an answer changes how a
   * step ranks, or `questions` reaches `limit`; true means that every step has been asked about and the plan stands.
   */
  async confirm(
    steps: readonly { scene: Scene; option: Placing }[],
    limit: number,
    signal: AbortSignal,
  ): Promise<boolean> {
    const questions = steps.flatMap((step) =>
      this.#contextsOf(step.scene, step.option).map((context) => ({ ...step, context }))
    );
    for (const { scene, option, context } of questions) {
      const words = describeContext(context);
      if (!this.#models || this.#answers.has(words)) continue;
      if (this.questions >= limit) return false;
      const before = this.of(scene, option);
      const { affords, stays } = await answersOf(this.#models, context, signal);
      if (![affords, stays].every((p) => p >= 0 && p <= 1)) {
        throw new RangeError(`A model gave ${affords} and ${stays} as probabilities for ${words}`);
      }
      this.questions += 2;
      this.#answers.set(words, { affords, stays });
      this.#experience.notePrior?.(words, priorOf({ affords, stays }).affordance);
      this.#beliefs.clear();
      const after = this.of(scene, option);
      if (after.doubted !== before.doubted || after.risk > before.risk) return false;
    }
    return true;
  }

  remember(scene: Scene, option: Placing, outcome: Outcome): void {
    const context = this.#kindsOf(scene, option), bands = bandsOf(scene, option);
    const key = describeTrial(context, bands);
    if (outcome !== "as intended") this.#failures.set(key, (this.#failures.get(key) ?? 0) + 1);
    this.#beliefs.clear();
    this.#experience.add({ context, bands, outcome });
  }

  /** A clause that names what has been banned, to end a sentence with. Empty if nothing has. */
  describeBans(): string {
    const banned = [...this.#failures].filter(([, count]) => count >= FAILURES_TO_BAN).map(([words]) => words);
    return banned.length === 0 ? "" : `, leaving out what failed twice: ${banned.join("; ")}`;
  }

  /** A place that is only being thought of has no skill yet. */
  #skillOf(option: Placing): Skill {
    return option.skill === undefined ? pickAndPlace : skillOf(this.#skills, option);
  }

  #contextsOf(scene: Scene, option: Placing, naming = this.#naming): readonly Context[] {
    return this.#skillOf(option).contexts(scene, option, naming);
  }

  /** Experience is always kept by kinds. */
  #kindsOf(scene: Scene, option: Placing): string {
    return describeContext(this.#contextsOf(scene, option, "kinds")[0]!);
  }

  #weigh(scene: Scene, option: Placing, bands: string, unasked: typeof UNASKED): Belief {
    const contexts = this.#contextsOf(scene, option).map(describeContext);
    const kinds = this.#kindsOf(scene, option);
    const learntOf = (words: string, kinds: string) => {
      const answers = this.#answers.get(words), prior = answers ? priorOf(answers, this.#models?.weight) : unasked;
      const { attempts, successes } = this.#experience.tally(kinds, bands);
      return { words, learnt: (prior.affordance * prior.weight + successes) / (prior.weight + attempts) };
    };
    // A push is no surer than what it does to the least steady thing that it touches.
    const others = option.disturbs && this.#naming === "kinds" ? contexts.slice(1) : [];
    const { words: least, learnt } = [learntOf(contexts[0]!, kinds), ...others.map((it) => learntOf(it, it))]
      .reduce((a, b) => b.learnt < a.learnt ? b : a);
    const affordsOf = (words: string) => this.#answers.get(words)?.affords ?? 1;
    const forbidden = this.#naming === "labels" ? contexts.find((words) => affordsOf(words) < 1 - ZETA) : undefined;
    const words = forbidden ?? least, affordance = forbidden ? Math.min(learnt, affordsOf(forbidden)) : learnt;
    const banned = (this.#failures.get(describeTrial(kinds, bands)) ?? 0) >= FAILURES_TO_BAN;
    const risk = RISK_BANDS.filter((floor) => affordance < floor).length;
    return { words, affordance, doubted: affordance < 1 - ZETA, risk, banned };
  }
}

const describeTrial = (context: string, bands: string): string => bands ? `${context} (${bands})` : context;
