import { InputError } from "../../intents/errors.ts";
import type { Guard } from "../../intents/guard.ts";
import type { AffordanceModel, WorldModel } from "../../intents/ports.ts";
import type { Rng } from "../../intents/random.ts";
import { Beliefs } from "../experience/beliefs.ts";
import type { Experience } from "../experience/experience.ts";
import type { ModelClient } from "../models/client.ts";
import { languageJudge } from "../models/questions.ts";
import type { Planner } from "../planner.ts";
import { liftedPlanner } from "./lifted/planner.ts";
import { paperPlanner } from "./paper/planner.ts";

/** What a method may draw on. */
export interface MethodDependencies {
  /** Undefined under `--model none`. */
  readonly llm: ModelClient | undefined;
  /** Stands in for the language model in `lifted`. */
  readonly judge?: AffordanceModel & WorldModel;
  /** The user's own intents. */
  readonly sentences: readonly string[];
  readonly experience: Experience;
  readonly guard: Guard;
  readonly rng: Rng;
}

const METHODS: Readonly<Record<string, (dependencies: MethodDependencies) => Planner>> = {
  lifted({ llm, sentences, judge = llm && languageJudge(llm, sentences), experience, guard, rng }) {
    const beliefs = new Beliefs({ models: judge, binding: sentences.length > 0, experience });
    return liftedPlanner({ guard, rng, beliefs });
  },
  full: (dependencies) => paperPlanner("full", dependencies),
  partial: (dependencies) => paperPlanner("partial", dependencies),
  oracle: (dependencies) => paperPlanner("oracle", dependencies),
};

export function methodNamed(name = "lifted"): (dependencies: MethodDependencies) => Planner {
  if (Object.hasOwn(METHODS, name)) return METHODS[name]!;
  throw new InputError(`There is no method ${JSON.stringify(name)}. Valid methods: ${Object.keys(METHODS).join(", ")}`);
}
