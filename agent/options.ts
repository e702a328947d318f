import { z } from "zod";
import type { Guard } from "../intents/guard.ts";
import type { Picture } from "../intents/photograph.ts";
import type { AffordanceModel, LanguageModel, Robot, RobotIdentity, WorldModel } from "../intents/ports.ts";
import type { Id, Scene } from "../intents/scene.ts";
import type { Emit } from "./events.ts";
import type { Experience } from "./experience/experience.ts";
import type { FactLedger } from "./facts.ts";
import type { Method } from "./methods/mod.ts";
import type { ReplyCache } from "./models/client.ts";
import type { Plan, Planner } from "./planner.ts";
import type { Skill } from "./skills/skill.ts";

/** What an agent keeps from one task to the next. */
export interface Memory {
  /** The outcomes of its robot's attempts. */
  readonly experience: Experience;
  /** The model's validated replies. */
  readonly replies: ReplyCache;
  /** What people have called the objects that its robot finds in pictures. */
  readonly names?: TextStore | undefined;
  /** Where people have said that things belong. */
  readonly preferences?: TextStore | undefined;
  /** Is told which task the next attempts are part of. */
  beginTask?(words: string, seed: number): void;
}

/** Keeps one text between runs. */
export interface TextStore {
  /** Where that is, for an error to say. */
  readonly place: string;
  /** Undefined if nothing has been written yet. */
  read(): Promise<string | undefined>;
  /** Replaces the text. */
  write(text: string): Promise<void>;
}

/** What a person says of an object. What is left out stays as it was. */
export interface Renaming {
  /** Its name from now on. */
  readonly label?: string | undefined;
  /** Whether it is furniture, which nothing moves. */
  readonly fixed?: boolean | undefined;
}

/** Asks a person which objects a rule means. */
export interface NameQuestion {
  /** As the rule has it, such as "vase". */
  readonly name: string;
  /** Why it is asked. */
  readonly words: string;
  /** The objects in view. */
  readonly choices: readonly { readonly id: Id; readonly label: string }[];
  /** It shows them. */
  readonly picture: Picture | undefined;
}

/** What an {@linkcode Agent} works with. Nothing moves without `yes` or an `approve` that agrees. */
export interface AgentOptions {
  /** From `simulate` or `connectProfile`, or your own. */
  readonly robot: Robot;
  /** A language model, or answers of your own to the two questions. Without either, plans need no LLM. */
  readonly model?: LanguageModel | (AffordanceModel & WorldModel) | undefined;
  /** Names the objects that are found in pictures. Default: `model`, if that sees. False leaves them unnamed. */
  readonly visionModel?: LanguageModel | false | undefined;
  /** Your own knowledge in sentences, for a language model to apply. */
  readonly intents?: readonly string[];
  /** The name of a method, or your own. Default "lifted". */
  readonly method?: string | Method | undefined;
  /** In order of preference. Default: the built-in ones. */
  readonly skills?: readonly Skill[];
  /** From `openMemory`, to share experience with the command line. By default it lasts as long as the agent. */
  readonly memory?: Memory;
  /** Fixes search's random choices. Default 0. */
  readonly seed?: number;
  /** The most options that the arm may begin in one task. By default it grows with the scene and the goal. */
  readonly maxAttempts?: number;
  /** Approves beforehand, but never a doubted step on hardware or against your own intents. */
  readonly yes?: boolean;
  /** Asks a person; a plan without steps only takes the arm home. Without it, what `yes` does not cover is declined. */
  readonly approve?: (plan: Plan, robot: RobotIdentity, signal: AbortSignal) => Promise<boolean>;
  /** Asks a person what the camera cannot show. Undefined is no answer. Without it, afford looks where it can. */
  readonly ask?: (question: Question, signal: AbortSignal) => Promise<boolean | undefined>;
  /** Asks a person which objects a rule means, even under `yes`. It gives their ids, or undefined for no answer. */
  readonly identify?: ((question: NameQuestion, signal: AbortSignal) => Promise<readonly Id[] | undefined>) | undefined;
  /** Is told all that happens. It must return at once, and must not throw. */
  readonly onEvent?: Emit;
  /** Aborting it stops the arm if a task is under way, and ends every later one. */
  readonly signal?: AbortSignal;
}

/** For one call of an {@linkcode Agent}. */
export interface CallOptions {
  /** Aborting it cancels this call. The arm comes to rest, no stop is set, and the agent can take another task. */
  readonly signal?: AbortSignal;
}

/** A yes-or-no question for a person, on what the camera cannot show. */
export interface Question {
  /** Whether a container is empty, or a hidden object still where it was. */
  readonly kind: "empty" | "still there";
  /** The container, or the hidden object. */
  readonly id: Id;
  /** The question, as it is put. */
  readonly words: string;
}

/** An agent's options, with the parts that it makes for one task. */
export interface ActOptions extends AgentOptions {
  readonly view: {
    observe(signal: AbortSignal): Promise<Scene>;
    /** There if the robot finds its objects in pictures. */
    readonly naming:
      | { readonly objection: string | undefined; identify(signal: AbortSignal): Promise<boolean> }
      | undefined;
  };
  readonly planner: Planner;
  readonly facts: FactLedger;
  readonly guard: Guard;
  readonly experience: Experience;
  readonly skills: readonly Skill[];
  readonly emit: Emit;
  readonly signal: AbortSignal;
}

const withMethod = (expected: string, ...names: string[]) =>
  z.custom((value) => names.some((name) => typeof Object(value)[name] === "function"), `expected ${expected}`);

export const callOptionsSchema = z.object({
  signal: z.instanceof(AbortSignal, { error: "expected an AbortSignal" }).optional(),
});

/** What a program without types may get wrong. A text such as "false" must not pass for approval. */
export const agentOptionsSchema = callOptionsSchema.extend({
  robot: withMethod("a Robot, such as the `robot` of what `simulate` gives", "observe"),
  model: withMethod("a model, such as `openModel` gives; leave it out to plan without one", "complete", "affords")
    .optional(),
  visionModel: z.literal(false).or(withMethod("a model that sees, or false", "complete")).optional(),
  intents: z.array(z.string()).optional(),
  skills: z.array(withMethod("a Skill", "stages")).min(1).optional(),
  seed: z.number().optional(),
  maxAttempts: z.int().nonnegative().optional(),
  yes: z.boolean().optional(),
  rules: z.never("they belong to the robot. Give them to simulate or connectProfile, or set robot.rules").optional(),
});
