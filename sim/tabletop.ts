import { type Arm, loadArm } from "../arm/arm.ts";
import { BUILTIN_ARM } from "../arm/builtin.ts";
import type { ArmSpec } from "../arm/spec.ts";
import type { Source } from "../intents/input/parse.ts";
import { readScene } from "../intents/input/scene_file.ts";
import type { Rules } from "../intents/rules.ts";
import type { Scene } from "../intents/scene.ts";

/** What the built-in simulator starts from. */
export interface Tabletop {
  readonly arm: Arm;
  readonly scene: Scene;
}

/** Sets out a scene file within the reach of a simulated arm. */
export function loadScene(
  source: Source,
  { seed, rules = {}, arm: spec = BUILTIN_ARM }: { seed: number; rules?: Rules | undefined; arm?: ArmSpec },
): Tabletop {
  // Rules limit what the arm may do, and `covers` knows none: they do not say where objects may stand.
  const arm = loadArm({ ...spec, rules });
  return { arm, scene: readScene(source, { table: spec.table, reach: arm.reach, seed }) };
}
