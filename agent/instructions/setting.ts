import type { Id, Scene, SceneObject } from "../../intents/scene.ts";

/** The probability that the model answers yes to a question about what things are called. */
export type Fits = (question: string) => Promise<number>;

/** What descriptions are resolved against. */
export interface Setting {
  readonly scene: Scene;
  readonly fits: Fits;
  /** The objects that were spoken of, a list for each mention, the latest last. */
  readonly mentions: (readonly Id[])[];
  /** The objects that have been dealt with, and so are not "the others". */
  readonly handled: Set<Id>;
}

/** The part that a description plays in its step. */
export interface Role {
  /** The objects that are meant where the words leave it open. */
  readonly prefers?: (object: SceneObject) => boolean;
  /** What is to be moved, when this describes where to. */
  readonly subjects?: readonly SceneObject[];
  /** Any number may match, or none, as in a question. */
  readonly open?: boolean;
}
