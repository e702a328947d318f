import type { Source } from "../input/parse.ts";
import type { Scene } from "../scene.ts";
import type { Goal } from "./goal.ts";
import { readGoal } from "./reader.ts";
import type { GoalSpec } from "./spec.ts";

/** Resolves a goal's selectors on a scene. */
export function groundGoal(spec: Source<GoalSpec>, scene: Scene): Goal {
  return readGoal(spec, scene);
}
