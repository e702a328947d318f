import type { Context } from "./context.ts";
import type { Stopped } from "./errors.ts";
import type { Vec3 } from "./geometry.ts";
import type { Fact, LabSkill, LabSkills, SkillCall } from "./lab_skills.ts";
import type { Option } from "./option.ts";
import type { Photograph } from "./photograph.ts";
import type { Rules } from "./rules.ts";
import type { Id, Scene } from "./scene.ts";
import type { Swing, SwingPermit } from "./swing.ts";

/** Why an option may not be carried out. */
export interface Refusal {
  /** The rule's key as users write it, or a limit of the arm such as "reach" or "collision". */
  readonly rule: string;
  /** In words, for the user. */
  readonly reason: string;
  /** Objects that are in the way: moving them might lift the refusal. */
  readonly blockers?: readonly Id[];
  /** The object cannot be picked, so no other place for it would fare better. */
  readonly atPick?: true;
  /** The blockers may not be in the way at all, which is too little reason to carry off what the goal does not name. */
  readonly unsure?: true;
}

/** What an arm can do. Synchronous, so that search can ask it. */
export interface Reach {
  /** The names of its styles of grasp, by which experience of them is kept. */
  readonly graspStyles?: readonly string[];
  /** Whether the gripper can point down at a point of an empty table. */
  covers(point: Vec3): boolean;
  /** From footprints alone, in microseconds: whether some grasp clears the neighbours at both ends. */
  screen(scene: Scene, option: Option): Refusal | undefined;
  /** How far the object would fall, in metres, where the gripper cannot get low enough. As quick as `screen`. */
  drop?(scene: Scene, option: Option): number;
  /** Whether an option's object can be picked only by a grasp of last resort, where it lies now. */
  isAwkward?(scene: Scene, option: Option): boolean;
  /** With inverse kinematics and the whole path, in milliseconds. Asked only of a candidate plan. */
  verify(scene: Scene, option: Option): Refusal | undefined;
}

/** An arm that reaches everywhere and is never in its own way, for planning without one. */
export const UNLIMITED_REACH: Reach = { covers: () => true, screen: () => undefined, verify: () => undefined };

/** How far an option got, as the sensors showed it. The arm is at rest and its hand is empty, unless `refused`. */
export type Attempt =
  /** Every stage was carried out, so the object was let go at the target. What it did next is for `observe` to show. */
  | { readonly result: "released" }
  /** The fingers closed on nothing, or lost the object on the way. */
  | { readonly result: "missed" | "slipped" }
  /** A motion was not begun, because it would have broken a rule or a limit. */
  | { readonly result: "refused"; readonly refusal: Refusal };

/** What came of one of a lab's own skills. The arm is at rest. */
export type SkillResult =
  /** So its server says. What changed is for `observe` to show. */
  | { readonly result: "succeeded" }
  /** Its server gave up or rejected the goal. `text` is what it said, which may be nothing. */
  | { readonly result: "aborted"; readonly text: string }
  /** No goal was sent. */
  | { readonly result: "refused"; readonly refusal: Refusal };

/** What came of a stop. */
export interface StopResult {
  /** The joints were seen at rest, and every goal that was sent is accounted for. */
  readonly confirmed: boolean;
}

/** What a person is shown when asked to approve a plan. */
export interface RobotIdentity {
  /** From its profile. */
  readonly name: string;
  /** Of its rosbridge. */
  readonly url: string;
  /** It is no simulator. */
  readonly hardware: boolean;
}

/** The large swings that an arm would make from where it is now, for a person to see before approving. */
export interface SwingForecast {
  /** On the way to the pose that it observes from. */
  toHome(scene: Scene): Swing[];
  /** Of some options in turn, each with the scene that it expects. */
  of(steps: readonly { readonly scene: Scene; readonly option: Option }[]): Swing[];
}

/** An arm and its view of the table. Its methods throw `Fault` or `Stopped`, or the reason of an aborted signal. */
export interface Robot {
  /** Shown at approval. */
  readonly identity: RobotIdentity;
  /** What search may ask of the arm. */
  readonly reach: Reach;
  /** JSON for all that its experience depends on, such as its arm, tool and calibration. Only its digest is stored. */
  readonly build?: unknown;
  /** The guard holds every option to these. Keeping whole paths within them is up to the robot. */
  readonly rules?: Rules;
  /** Aborts on a stop from anywhere, and on a fault that ends the run, so that thinking ends too. */
  readonly halted?: AbortSignal;
  /** Without it, each large swing is asked for as it comes. */
  readonly swings?: SwingForecast;
  /** The table as it is now: never a view from before the last motion ended. */
  observe(signal: AbortSignal): Promise<Scene>;
  /** The camera's latest picture, if its objects are found in pictures. Their labels then tell only colour and shape. */
  photograph?(signal: AbortSignal): Promise<Photograph | undefined>;
  /** Whether the arm stands where it may hide objects from the camera. */
  blocksView?(): boolean;
  /** Moves the arm to the pose that it observes from. */
  clearView?(signal: AbortSignal, permit?: SwingPermit): Promise<void>;
  /**
   * Carries out an option. An object that is already held is only put down. With `isLast: false` another option is to
   * follow, so the arm need only retreat until it hides no object.
   */
  execute(
    option: Option,
    scene: Scene,
    signal: AbortSignal,
    permit?: SwingPermit,
    sequence?: { readonly isLast: boolean },
  ): Promise<Attempt>;
  /** Takes the arm home, if it waits elsewhere for an option that will not follow after all. Says whether it did wait. */
  finishRetreat?(signal: AbortSignal, permit?: SwingPermit): Promise<boolean>;
  /** The lab's own skills, if it has any. */
  readonly labSkills?: LabSkills | undefined;
  /** Carries out one of `labSkills`, which moves as its server likes. `observe` then shows the facts as now reported. */
  perform?(call: SkillCall, scene: Scene, signal: AbortSignal): Promise<SkillResult>;
  /** Adds the facts that the lab reports under the labels of a scene, which may be a person's or a model's. */
  withReports?(scene: Scene): Scene;
  /** The style of the grasp with which the last option picked its object, if it did. */
  readonly lastGraspStyle?: string | undefined;
  /** Takes a person's word that a container is empty now. */
  emptied?(container: Id): void;
  /** Takes a person's word on whether an unconfirmed object is where the scene has it. */
  confirm?(object: Id, isThere: boolean): void;
  /** A task has ended. From now on, what it put out of sight is no longer known to be there. */
  endTask?(): void;
  /** Brings the arm to rest. Unless the reason is a `Cancelled`, it stays stopped until `resume`. */
  stop(reason?: Stopped): Promise<StopResult>;
  /** Comes before each task. It mends a link that has dropped, and undoes a cancel, but never a stop. */
  reconnect?(signal: AbortSignal): Promise<void>;
  /** Lifts a stop. Nothing moves. */
  resume?(): Promise<void>;
}

/** One prompt for a language model. */
export interface ModelRequest {
  /** What is asked, for counting: "affordance", "next state" and so on. The model does not see it. */
  readonly kind: string;
  /** Fixed text first, since Ollama keeps only the start of one prompt cached. */
  readonly messages: readonly {
    readonly role: "system" | "user" | "assistant";
    readonly content: string;
    /** JPEG files in base64. */
    readonly images?: readonly string[];
  }[];
  /** The longest reply that is wanted. */
  readonly maxTokens: number;
  /** A JSON schema for the reply. */
  readonly schema?: object;
  /** Default 0. */
  readonly temperature?: number;
  /** Default 0. */
  readonly seed?: number;
  /** Asks for `firstTokens`. */
  readonly probabilities?: boolean;
}

/** What a language model said. */
export interface ModelReply {
  /** Without any thinking that came before it. */
  readonly text: string;
  /** False when the reply was cut off, at `maxTokens` or otherwise. */
  readonly complete: boolean;
  /** The likeliest first tokens. */
  readonly firstTokens?: readonly { readonly token: string; readonly probability: number }[];
  /** As the server counted them. */
  readonly promptTokens: number;
  /** As the server counted them. */
  readonly replyTokens: number;
  /** How long the model took, when it was really asked. */
  readonly seconds: number;
}

/** Which model answers. Stored replies are kept apart by `digest`. */
export interface ModelIdentity {
  /** A real model, a recording of one, or no LLM at all. */
  readonly source: "live" | "recording" | "simulated";
  /** As the user gave it. */
  readonly name: string;
  /** It changes when the weights do. */
  readonly digest: string;
}

/** A model that completes a chat. It throws a `Fault` if it cannot. */
export interface LanguageModel {
  /** Which model it is. */
  readonly identity: ModelIdentity;
  /**
   * Whether it honours a request's `probabilities` and `schema`, whether it sees, and how many requests it works on at
   * once. Default: it honours both, sees no images, and takes one at a time.
   */
  readonly supports?: {
    readonly probabilities: boolean;
    readonly schemas: boolean;
    readonly images?: boolean;
    readonly concurrency?: number;
  };
  /** It must reject soon after the signal aborts. */
  complete(request: ModelRequest, signal: AbortSignal): Promise<ModelReply>;
  /** Reads messages ahead of a request that begins with them. Only for a model that this makes faster, at no charge. */
  readonly prefill?: (messages: ModelRequest["messages"], signal: AbortSignal) => Promise<unknown>;
}

/** Judges whether an option is possible in a context. */
export interface AffordanceModel {
  /** A factor on how many attempts its answers are worth. Default 1. */
  readonly weight?: number;
  /** How many questions it may be asked at once. Default 1. */
  readonly concurrency?: number;
  /** The probability that the object can be put there. */
  affords(context: Context, signal: AbortSignal): Promise<number>;
}

/** Judges whether what an option does will last. `lifted` takes that as a second opinion on the affordance. */
export interface WorldModel {
  /** The probability that the object stays where it was put, and nothing else moves. */
  stays(context: Context, signal: AbortSignal): Promise<number>;
}

/** A yes-or-no question on one parameter of a lab's own skill, with an object of some kind as its argument. */
export type SkillQuestion =
  & { readonly skill: LabSkill; readonly parameter: string; readonly kind: string }
  & (
    /** Does the skill apply to this kind at all? With `isChanged`, it is what the skill is called to change. */
    | { readonly about: "kind"; readonly isChanged?: true }
    /**
     * Can it be done while this holds of the argument? That is a fact, or the lack of one, as in "not labelled". If it
     * cannot, the argument must be one of `others` first.
     */
    | { readonly about: "state"; readonly fact: Fact; readonly others: readonly Fact[] }
    /** Does it change the argument for good? */
    | { readonly about: "lasting" }
    /** Does it bring this fact about? With `given`: on arguments of just these kinds, with just these facts. */
    | {
      readonly about: "next state";
      readonly fact: Fact;
      readonly given?: Readonly<Record<string, { readonly kind: string; readonly facts: readonly Fact[] }>>;
    }
  );

/** A choice among a lab's skills or objects. One answer ranks them all, and so says which to ask about first. */
export type SkillChoice =
  /** Which skill gives an object of this kind this fact? */
  | { readonly about: "skill"; readonly kind: string; readonly fact: Fact; readonly among: readonly LabSkill[] }
  /** Which of a skill's parameters does it give this fact? */
  | { readonly about: "parameter"; readonly skill: LabSkill; readonly fact: Fact; readonly among: readonly string[] }
  /** Which kind of object is this parameter for? */
  | {
    readonly about: "argument";
    readonly skill: LabSkill;
    readonly parameter: string;
    readonly among: readonly string[];
  };

/** Answers questions on a lab's own skills. */
export interface SkillJudge {
  /** Gives the probability of a yes, if yes and no were equally likely beforehand. */
  (question: SkillQuestion, signal: AbortSignal): Promise<number>;
  /** Gives the probability of each alternative. */
  choose(choice: SkillChoice, signal: AbortSignal): Promise<readonly number[]>;
}

/** Tells a refusal from what was asked for. */
export const isRefusal = (result: object): result is Refusal => "rule" in result;
