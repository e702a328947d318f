import type { Fact } from "../../intents/lab_skills.ts";
import type { Reply } from "./prompt/reply.ts";

/** A step of an instruction that asks for a fact. */
export interface FactStep {
  readonly words: string;
  /** A description of the objects. */
  readonly make: string;
  readonly fact: Fact;
  readonly excludes: readonly Fact[];
}

export type Steps = readonly (Reply[number] | FactStep)[];

/** A reading that a person is asked to confirm: its steps, or the instruction whose goal a strong model wrote. */
export type Offer = Steps | string;
