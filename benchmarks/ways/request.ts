import type { SimulatorOptions } from "../../sim/simulator.ts";
import type { BenchmarkTask } from "../tasks.ts";

/** What every way in gives for a request: the words of a plan's steps, or the labels of what a look has found. */
export type Reply = readonly string[];

interface Checked {
  isRight(reply: Reply): boolean;
}

/** Asks for a plan. */
export interface PlanRequest extends Checked {
  readonly scene: BenchmarkTask;
  /** The value of a skills file. */
  readonly skills?: object;
  /** Answers in the place of a model, which is otherwise left out. */
  readonly answer?: (question: string) => string;
}

/** Asks for a look at a simulator that is connected to as a lab's own robot. */
export interface LookRequest extends Checked {
  readonly simulator: SimulatorOptions;
}

export type Request = PlanRequest | LookRequest;

/** Whether a step's words name an object, which they do by its label unless others share that. */
export const names = (words: string, { id, label }: { id: string; label: string }): boolean =>
  words.includes(`the ${label} "${id}"`) || new RegExp(`the ${label}\\b(?! ")`).test(words);
