import { InputError } from "../../intents/errors.ts";
import type { Guard } from "../../intents/guard.ts";
import type { AffordanceModel, WorldModel } from "../../intents/ports.ts";
import type { Rng } from "../../intents/random.ts";
import { Beliefs } from "../experience/beliefs.ts";
import type { Experience } from "../experience/experience.ts";
import type { Asker } from "../models/client.ts";
import { languageJudge } from "../models/questions.ts";
import type { Planner } from "../planner.ts";
import { liftedPlanner } from "./lifted/planner.ts";
import { paperPlanner } from "./paper/planner.ts";

/** What a method may draw on. */
export interface Means {
  /** Undefined under `--model none`. */
  readonly asker: Asker | undefined;
  /** Stands in for the language model in `lifted`. */
  readonly judge?: AffordanceModel & WorldModel;
  /** The user's own intents. */
  readonly sentences: readonly string[];
  readonly experience: Experience;
  readonly guard: Guard;
  readonly rng: Rng;
}

const METHODS: Readonly<Record<string, (means: Means) => Planner>> = {
  lifted({ asker, sentences, judge = asker && languageJudge(asker, sentences), experience, guard, rng }) {
    const beliefs = new Beliefs({ models: judge, binding: sentences.length > 0, experience });
    return liftedPlanner({ guard, rng, beliefs });
  },
  full: (means) => paperPlanner("full", means),
  partial: (means) => paperPlanner("partial", means),
  oracle: (means) => paperPlanner("oracle", means),
};

export function methodNamed(name = "lifted"): (means: Means) => Planner {
  if (Object.hasOwn(METHODS, name)) return METHODS[name]!;
  throw new InputError(`There is no method ${JSON.stringify(name)}. Valid methods: ${Object.keys(METHODS).join(", ")}`);
}
