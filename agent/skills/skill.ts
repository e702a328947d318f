import type { Context, Naming, Placing } from "../../intents/context.ts";
import type { Option, Outcome } from "../../intents/option.ts";
import type { Id, Scene } from "../../intents/scene.ts";
import type { Stage } from "../../intents/stages.ts";

/** A kind of thing that the robot can do. Whatever it offers, the guard and the arm's own checks still apply. */
export interface Skill {
  /** It stands in each of its options, so no two skills may share it. */
  readonly name: string;
  /** Search uses it only for what the gripper cannot take hold of, and prefers a few more moves of other skills. */
  readonly lastResort?: boolean;
  /**
   * Its ways to bring an object to the place that search wants it at. None, where it does not apply. An option of a last
   * resort may go only part of the way: the skill is then asked again from there, until it offers no more.
   */
  options(scene: Scene, wanted: Option): readonly Option[];
  /** Its ways to part objects that leave one another no room for the fingers, the best first. */
  partings?(scene: Scene, objects: readonly Id[]): Iterable<Option>;
  /** What decides whether an option works. The model is asked about these, and experience is kept by the first. */
  contexts(scene: Scene, option: Placing, naming: Naming): readonly Context[];
  /** Whether shapes alone speak against an option. With no model to ask, it is then doubted until it has worked. */
  isDubious?(scene: Scene, option: Placing): boolean;
  /** The scene that an option is meant to bring about. */
  intent(scene: Scene, option: Option): Scene;
  /** What an option led to, judged from the scenes before and after it. */
  outcome(before: Scene, option: Option, after: Scene): Outcome;
  /** An option's motion. It must end with the hand empty. */
  stages(scene: Scene, option: Option): readonly Stage[];
  /** An option in plain words, for the person who approves it. */
  describe(scene: Scene, option: Option): string;
}
