import type { FailureCode } from "../intents/errors.ts";
import type { Goal } from "../intents/goals/goal.ts";
import type { Left } from "../intents/goals/partial.ts";
import { nameAll, type Option, type Outcome } from "../intents/option.ts";
import type { Picture } from "../intents/photograph.ts";
import type { Refusal } from "../intents/ports.ts";
import type { Id, Scene } from "../intents/scene.ts";
import type { Swing } from "../intents/swing.ts";
import { type Node, valueOf } from "./search/mcts.ts";

/** One option of a plan. */
export interface Step {
  /** What is done. */
  readonly option: Option;
  /** How a person would say it. */
  readonly words: string;
  /** The scene that it expects to find. */
  readonly scene: Scene;
  /** Its context in words, with the affordance that is believed of it, where the method has them. */
  readonly belief?: { readonly words: string; readonly affordance: number };
  /** Its affordance is below 1 − ζ. */
  readonly doubted: boolean;
}

/** A search tree in words, for people. */
export interface TreeSketch {
  /** The move that leads here. */
  readonly label: string;
  /** How many simulations went through it. */
  readonly visits: number;
  /** Their mean return. */
  readonly value: number;
  /** The most visited first. */
  readonly children: readonly TreeSketch[];
}

/** A place that was weighed for the object of a plan's first step. */
export interface Candidate {
  /** The object at that place. */
  readonly option: Option;
  /** The believed probability of "as intended". */
  readonly affordance: number;
  /** By the guard. */
  readonly refused: boolean;
}

/** The steps that search found, and how it came by them. */
export interface Plan {
  /** They need not reach the goal: the act loop plans again when they run out. */
  readonly steps: readonly Step[];
  /** The large swings that the arm will make, if the robot can tell. Approving the plan approves these. */
  readonly swings?: readonly Swing[];
  /** What they leave undone, because it cannot be grasped, reached or fitted. */
  readonly left?: readonly Left[];
  /** For approval, where objects are found in pictures: the camera's, with what the steps move marked. */
  readonly picture?: Picture;
  /** The places that were weighed for the first step. */
  readonly candidates?: readonly Candidate[];
  /** How many the search ran. */
  readonly simulations: number;
  /** Its most visited branches. */
  readonly tree: TreeSketch;
  /** What the guard kept search from, one for each reason. */
  readonly refusals: readonly Refusal[];
}

/** What a method gives: steps, and whatever else of a {@linkcode Plan} it can tell. */
export interface FoundPlan extends Partial<Omit<Plan, "steps" | "swings" | "picture">> {
  /** Each option, with the scene that it expects to find. */
  readonly steps: readonly (Pick<Step, "scene" | "option"> & Partial<Pick<Step, "belief" | "doubted">>)[];
}

/** A plan that moves no object. */
export const EMPTY_PLAN: Plan = {
  steps: [],
  simulations: 0,
  tree: { label: "now", visits: 0, value: 0, children: [] },
  refusals: [],
};

/** Why there is no plan. */
export interface NoPlan {
  /** `impossible` is proven. A spent budget is `failed`. */
  readonly status: "impossible" | "failed";
  /** Why it has `failed`. Default: `no_plan`. */
  readonly code?: FailureCode;
  /** In words, for the user. */
  readonly reason: string;
  /** Given where nothing else keeps the goal from holding. */
  readonly left?: readonly Left[];
}

export const failed = (reason: string, code?: FailureCode): NoPlan => ({
  status: "failed",
  reason,
  ...code && { code },
});

export function describeLeft(scene: Scene, left: readonly Left[]): string {
  const clauses = [...Map.groupBy(left, ({ reason }) => reason)].map(([reason, same]) =>
    `${nameAll(scene, same.map(({ id }) => id))} ${same.length > 1 ? "are" : "is"} left, as ${reason}`
  );
  return clauses.join("; ");
}

export function lacking(scene: Scene, missing: readonly Id[]): NoPlan {
  return failed(`the goal needs ${nameAll(scene, missing)}, which is gone or hidden`, "object_missing");
}

/** A method, as the act loop sees it. */
export interface Planner {
  /** It must end soon after the signal aborts. */
  plan(scene: Scene, goal: Goal, signal: AbortSignal): Promise<FoundPlan | NoPlan>;
  /** Told of each verified release, and of nothing else. */
  remember?(scene: Scene, option: Option, outcome: Outcome): void;
  /** Told of each call of a lab's own skill that ended, with the scenes before and after it. */
  rememberCall?(
    before: Scene,
    step: Pick<Step, "option"> & { readonly outcome: Outcome; readonly succeeded: boolean },
    after: Scene,
  ): void;
}

/** The six most visited branches at each node of a tree. */
export function sketchOf<S, O>(node: Node<S, O>, describe: (state: S, option: O) => string, label = "now"): TreeSketch {
  const children = node.children.toSorted((a, b) => b.visits - a.visits).slice(0, 6)
    .map((child) => sketchOf(child, describe, describe(node.state, child.option!)));
  return { label, visits: node.visits, value: node.visits > 0 ? valueOf(node) : 0, children };
}
