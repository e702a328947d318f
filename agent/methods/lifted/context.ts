import type { Option } from "../../../intents/option.ts";
import type { Refusal } from "../../../intents/ports.ts";
import type { Id, Scene, SceneObject } from "../../../intents/scene.ts";
import type { Belief } from "../../experience/beliefs.ts";
import type { Skill } from "../../skills/skill.ts";

/** All that one search of `lifted` may ask of beliefs, the guard and the arm. */
export interface PlanningContext {
  readonly skills: readonly Skill[];
  belief(scene: Scene, option: Omit<Option, "pose">): Belief;
  refusal(scene: Scene, option: Option): Refusal | undefined;
  /** Whether the arm can set an object down there, and need not let it fall. */
  isGentle(scene: Scene, option: Option): boolean;
  /** Whether the hand finds room around an object. */
  isGraspable(scene: Scene, object: SceneObject): boolean;
  /** Whether one object is on or in another already, or the rules let it be moved there. */
  permits(scene: Scene, object: Id, support: Id): boolean;
  /** Drawn once a layout. Zero keeps search to what is afforded. */
  drawEpsilon(): number;
  /** Counts work against the budget, in places tried. */
  spend(places: number): void;
}
