import { type Arm, loadArm } from "../arm/arm.ts";
import { BUILTIN_ARM } from "../arm/builtin.ts";
import type { Source } from "../intents/parse.ts";
import type { Rules } from "../intents/rules.ts";
import type { Scene } from "../intents/scene.ts";
import { readScene } from "../intents/scene_file.ts";

/** What the built-in simulator starts from. */
export interface Tabletop {
  readonly arm: Arm;
  readonly scene: Scene;
}

/** Sets out a scene file for the built-in arm. */
export function setOut(source: Source, { seed, rules = {} }: { seed: number; rules?: Rules }): Tabletop {
  // Rules limit what the arm may do, not where objects may stand.
  const { reach, spec: { table } } = loadArm(BUILTIN_ARM);
  return { arm: loadArm({ ...BUILTIN_ARM, rules }), scene: readScene(source, { table, reach, seed }) };
}
