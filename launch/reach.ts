import { act, type ActOptions } from "../agent/act.ts";
import type { Emit, Result } from "../agent/events.ts";
import { emptyExperience } from "../agent/experience/experience.ts";
import { methodNamed } from "../agent/methods/mod.ts";
import { ModelClient } from "../agent/models/client.ts";
import { InputError } from "../intents/errors.ts";
import { readGoal } from "../intents/goals/ground.ts";
import { parseGoal } from "../intents/goals/spec.ts";
import { Guard } from "../intents/guard.ts";
import { parse, sourceOf } from "../intents/input/parse.ts";
import type { AffordanceModel, LanguageModel, Robot, WorldModel } from "../intents/ports.ts";
import { seeded } from "../intents/random.ts";
import { rulesSchema } from "../intents/rules.ts";
import type { Scene } from "../intents/scene.ts";

/** What {@linkcode reach} works with. */
export interface ReachOptions extends Pick<ActOptions, "yes" | "approve" | "ask"> {
  /** From `simulate` or `connectProfile`, or your own. */
  readonly robot: Robot;
  /** A language model, or answers of your own to the two questions. Without either, plans need no LLM. */
  readonly model?: LanguageModel | (AffordanceModel & WorldModel);
  /** Your own knowledge in sentences, for a language model to apply. */
  readonly intents?: readonly string[];
  /** Default "lifted". */
  readonly method?: string;
  /** Fixes search's random choices. Default 0. */
  readonly seed?: number;
  /** Is told all that happens. It must return at once, and must not throw. */
  readonly onEvent?: Emit;
  /** Aborting it stops the arm. */
  readonly signal?: AbortSignal;
}

/**
 * Reaches a goal, given as the value of `--goal`. Nothing moves without `yes` or an `approve` that agrees. A fault or a
 * stop is a result; bad input throws an `InputError`. What is learnt lasts for this call only.
 */
export async function reach(goal: object, options: ReachOptions): Promise<Result> {
  const { robot, model, intents: sentences = [], seed = 0, onEvent: emit = () => {} } = options;
  if ("rules" in options) {
    throw new InputError("Rules belong to the robot. Give them to simulate or connectProfile, or set robot.rules.");
  }
  const signal = AbortSignal.any([options.signal, robot.halted].filter((given) => given !== undefined));
  const llm = model && "complete" in model ? new ModelClient(model, { emit }) : undefined;
  if (sentences.length > 0 && !llm) {
    throw new InputError("Only a language model can apply intents. Give one as `model`.");
  }

  const guard = new Guard(parse(rulesSchema, sourceOf(robot.rules ?? {}, "rules")), robot.reach);
  const dependencies = { llm, sentences, guard, experience: emptyExperience(), rng: seeded(seed, "search") };
  const planner = methodNamed(options.method)({ ...dependencies, ...model && "affords" in model && { judge: model } });
  const source = sourceOf(goal, "goal"), wanted = (scene: Scene) => readGoal(source, scene);
  parseGoal(source);
  return await act(wanted, { ...options, planner, guard, hasIntents: sentences.length > 0, emit, signal });
}
