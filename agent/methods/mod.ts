import { InputError } from "../../intents/errors.ts";
import type { Guard } from "../../intents/guard.ts";
import type { LabSkills } from "../../intents/lab_skills.ts";
import type { AffordanceModel, SkillJudge, WorldModel } from "../../intents/ports.ts";
import type { Rng } from "../../intents/random.ts";
import { defaultExportOf, isModule } from "../../system/modules.ts";
import { Beliefs } from "../experience/beliefs.ts";
import type { Experience } from "../experience/experience.ts";
import type { ModelClient } from "../models/client.ts";
import { callAllowedByIntents } from "../models/questions.ts";
import type { Planner } from "../planner.ts";
import type { Skill } from "../skills/skill.ts";
import { heedingIntents } from "./lab/intents.ts";
import { type LabOptions, labPlanner } from "./lab/planner.ts";
import { type LiftedOptions, liftedPlanner } from "./lifted/planner.ts";
import { paperPlanner } from "./paper/planner.ts";

/** What a method may draw on. */
export interface MethodDependencies {
  /** It checks every option again before the arm moves, so a method asks it only to plan well. */
  readonly guard: Guard;
  /** In order of preference. */
  readonly skills: readonly Skill[];
  /** The lab's own skills, and its words for facts. */
  readonly labSkills?: LabSkills;
  /** Answers to questions on those skills, from the language model. */
  readonly skillJudge?: SkillJudge | undefined;
  /** The language model, if there is one. */
  readonly llm: ModelClient | undefined;
  /** Answers to the two questions on a context, from the language model or from the user's code. */
  readonly judge: (AffordanceModel & WorldModel) | undefined;
  /** The user's own intents. */
  readonly sentences: readonly string[];
  /** The outcomes of this robot's attempts so far. */
  readonly experience: Experience;
  /** Seeded, so that a task can be repeated. */
  readonly rng: Rng;
}

/** A way to plan. It is called once for each task. */
export type Method = (dependencies: MethodDependencies) => Planner;

export const lifted =
  (options: Pick<LiftedOptions, "budget" | "correction" | "problemOf"> & { readonly lab?: LabOptions } = {}): Method =>
  (dependencies) => {
    const { guard, skills, labSkills, llm, judge, sentences, experience, rng } = dependencies;
    const beliefs = new Beliefs({ models: judge, binding: sentences.length > 0, experience, skills });
    const planner = labPlanner(liftedPlanner({ ...options, guard, skills, rng, beliefs }), dependencies, options.lab);
    if (!llm || !labSkills || sentences.length === 0) return planner;
    return heedingIntents(planner, labSkills, (call, signal) => callAllowedByIntents(llm, sentences, call, signal));
  };

const METHODS: Readonly<Record<string, Method>> = {
  lifted: lifted(),
  full: (dependencies) => paperPlanner("full", dependencies),
  partial: (dependencies) => paperPlanner("partial", dependencies),
  oracle: (dependencies) => paperPlanner("oracle", dependencies),
};

export const isMethod = (nameOrFile: string): boolean => Object.hasOwn(METHODS, nameOrFile) || isModule(nameOrFile);

export function methodNamed(name = "lifted"): Method {
  if (Object.hasOwn(METHODS, name)) return METHODS[name]!;
  const valid = `${Object.keys(METHODS).join(", ")}, or a .ts file of your own`;
  throw new InputError(`There is no method ${JSON.stringify(name)}. Valid methods: ${valid}`, {
    code: "invalid_usage",
  });
}

/** A method by its name, or the default export of a user's module. */
export async function loadMethod(nameOrFile = "lifted"): Promise<Method> {
  if (!isModule(nameOrFile)) return methodNamed(nameOrFile);
  const method = await defaultExportOf(nameOrFile);
  if (typeof method === "function") return method as Method;
  throw new InputError(`${nameOrFile}: its default export must be a method: a function that gives a planner.`);
}
