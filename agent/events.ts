import type { FailureCode } from "../intents/errors.ts";
import type { Left } from "../intents/goals/partial.ts";
import type { GoalSpec } from "../intents/goals/spec.ts";
import type { Option, Outcome } from "../intents/option.ts";
import type { Picture } from "../intents/photograph.ts";
import type { Attempt, ModelReply, ModelRequest, Refusal, RobotIdentity, SkillResult } from "../intents/ports.ts";
import type { Id, Scene } from "../intents/scene.ts";
import type { Swing } from "../intents/swing.ts";
import type { Plan, Step } from "./planner.ts";

/**
 * How a run ended. `impossible` is proven, `declined` was not tried, and `failed` was tried and not reached.
 * After `partial`, all that could be done was done.
 */
export type Status = "done" | "partial" | "answered" | "impossible" | "declined" | "failed" | "stopped";

/** An option, and how a person would say it. */
export interface StepInWords {
  /** What is done. */
  readonly option: Option;
  /** Such as "put the red block on the blue block". */
  readonly words: string;
}

/** An option that the arm began. */
export interface StepTaken extends StepInWords {
  /** How far the arm got with it, or what the server of a lab's own skill said. */
  readonly result: Exclude<(Attempt | SkillResult)["result"], "refused">;
  /** Why that server aborted, in its own words. */
  readonly text?: string;
  /** What the sensors showed afterwards. */
  readonly outcome: Outcome;
}

/** How a run went. */
export interface Result<S extends StepInWords = StepTaken> {
  /** How it ended. */
  readonly status: Status;
  /** Why it has `failed`, for programs. No other status has one. */
  readonly code?: FailureCode;
  /** Why it is not `done`, and what was seen to topple or move unplanned. */
  readonly reason?: string;
  /** The reply to an instruction that was a question. */
  readonly answer?: string;
  /** The objects that could not be grasped, reached or fitted, those that depend on them, and those that came to harm. */
  readonly left?: readonly Left[];
  /** In the order that they were begun. */
  readonly steps: readonly S[];
  /** How often the check just before a motion kept it from beginning. */
  readonly guardRefusals: number;
  /** How often the model was really called. */
  readonly llmCalls: number;
  /** The last that was observed or, in a proposal, the one that its steps would leave. */
  readonly scene: Scene | undefined;
}

/** All that happens in a task, as plain data. The terminal, viewers, recordings and evaluation only consume these. */
export type AgentEvent =
  /** The arm is about to go to the pose that it observes from, if that is approved. */
  | { readonly type: "homing"; readonly swings?: readonly Swing[] }
  /** An instruction is about to be read. */
  | { readonly type: "heard"; readonly instruction: string }
  /** Large swings that were not foreseen are about to be made, because all was approved beforehand. */
  | { readonly type: "swinging"; readonly swings: readonly Swing[] }
  | {
    readonly type: "started";
    readonly robot: RobotIdentity;
    /** As it was given or understood. A goal that is code has none. */
    readonly goal?: GoalSpec;
    readonly words: string;
    /** All that the goal speaks of. */
    readonly objects: readonly Id[];
  }
  /** It comes just before `observed`, where objects are found in pictures. */
  | { readonly type: "photographed"; readonly picture: Picture }
  | { readonly type: "observed"; readonly scene: Scene }
  /** `surprises` are the objects whose places or facts were not as the last plan expected. */
  | { readonly type: "thinking"; readonly surprises: readonly Id[] }
  | { readonly type: "asking"; readonly kind: string; readonly question: string }
  | {
    readonly type: "answered";
    readonly request: ModelRequest;
    readonly reply: ModelReply;
    readonly question: string;
    /** The reply as it was understood, or why it could not be. */
    readonly answer: string;
    readonly usable: boolean;
    /** It came from the store, and is no call. */
    readonly stored: boolean;
  }
  /** The goal rests on objects that are hidden, so the plan will first uncover them. */
  | { readonly type: "uncovering"; readonly words: string }
  | { readonly type: "planned"; readonly plan: Plan }
  | { readonly type: "awaiting approval"; readonly plan: Plan }
  | { readonly type: "refused"; readonly words: string; readonly refusal: Refusal }
  | { readonly type: "moving"; readonly step: Step; readonly words: string; readonly predicted: Scene }
  | {
    readonly type: "moved";
    readonly step: StepTaken;
    readonly before: Scene;
    readonly predicted: Scene;
    readonly observed: Scene;
  }
  | { readonly type: "ended"; readonly result: Result };

/** Must return at once, and must not throw. */
export type Emit = (event: AgentEvent) => void;
