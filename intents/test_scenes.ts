import type { Goal } from "./goals/goal.ts";
import { readGoal } from "./goals/ground.ts";
import { readYaml } from "./input/parse.ts";
import { readScene } from "./input/scene_file.ts";
import { UNLIMITED_REACH } from "./ports.ts";
import type { Scene } from "./scene.ts";

const TABLE = { height: 0, area: { min: [0.28, -0.35], max: [0.7, 0.35] } } as const;

/** A scene from the text of a scene file, within 0.8 m of the base. */
export function sceneFrom(text: string, seed = 0): Scene {
  const reach = { ...UNLIMITED_REACH, covers: ([x, y]: readonly number[]) => Math.hypot(x!, y!) < 0.8 };
  return readScene(readYaml(text, "scene.yaml"), { table: TABLE, reach, seed });
}

export const sceneWith = (objects: readonly object[], seed = 0): Scene => sceneFrom(JSON.stringify({ objects }), seed);

/** Towers of blocks, each bottom first. A block's id is its colour. */
export function towers(...stacks: readonly string[][]): Scene {
  return sceneWith(stacks.flatMap((ids) => ids.map((id, i) => ({ id, label: `${id} block`, rests_on: ids[i - 1] }))));
}

export function goalFrom(scene: Scene, goal: unknown): Goal {
  return readGoal(readYaml(typeof goal === "string" ? goal : JSON.stringify(goal), "--goal"), scene);
}
