import type { Guard } from "../../../intents/guard.ts";
import type { Option } from "../../../intents/option.ts";
import type { Refusal } from "../../../intents/ports.ts";
import type { Scene } from "../../../intents/scene.ts";
import type { Belief } from "../../experience/beliefs.ts";
import type { Skill } from "../../skills/skill.ts";

/** All that one search of `lifted` may ask of beliefs, the guard and the arm. */
export interface PlanningContext {
  readonly skills: readonly Skill[];
  readonly guard: Guard;
  belief(scene: Scene, option: Omit<Option, "pose">): Belief;
  refusal(scene: Scene, option: Option): Refusal | undefined;
  /** Drawn once a layout. Zero keeps search to what is afforded. */
  drawEpsilon(): number;
  /** Whether to pack an object tightly even if the fingers cannot set it down there, and it has to drop. */
  drawTight(): boolean;
  /** Counts work against the budget, in places tried. */
  spend(places: number): void;
}
