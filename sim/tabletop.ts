import { type Arm, loadArm } from "../arm/arm.ts";
import { BUILTIN_ARM } from "../arm/builtin.ts";
import type { ArmSpec } from "../arm/spec.ts";
import { quoteAll } from "../intents/errors.ts";
import { child, type Source } from "../intents/input/parse.ts";
import { readScene } from "../intents/input/scene_file.ts";
import { NO_SKILLS, type SkillAction, type SkillsFile } from "../intents/input/skills_file.ts";
import { contradictionAmong, listsOf } from "../intents/lab_skills.ts";
import type { Rules } from "../intents/rules.ts";
import type { Scene } from "../intents/scene.ts";
import { type DeviceRules, readDevices } from "./devices/rules.ts";

/** What the built-in simulator starts from. */
export interface Tabletop {
  readonly arm: Arm;
  readonly scene: Scene;
  /** Undefined where there are neither skills nor facts. */
  readonly devices?: DeviceRules<SkillAction> | undefined;
}

/** Whether two words differ only by one letter that is added, dropped, changed or moved. */
function isTypoOf(typed: string, meant: string): boolean {
  const shortened = (word: string) => new Set([word, ...[...word].map((_, i) => [...word].toSpliced(i, 1).join(""))]);
  return meant.length > 3 && !shortened(typed).isDisjointFrom(shortened(meant));
}

/** Sets out a scene file within the reach of a simulated arm. */
export function loadScene(
  source: Source,
  { seed, rules = {}, arm: spec = BUILTIN_ARM, skills = NO_SKILLS }: {
    seed: number;
    rules?: Rules | undefined;
    arm?: ArmSpec;
    skills?: SkillsFile;
  },
): Tabletop {
  // Rules limit what the arm may do, not where objects may stand, so `reach.covers` ignores them when they are set out.
  const arm = loadArm({ ...spec, rules });
  const scene = readScene(source, { table: spec.table, reach: arm.reach, seed });
  const devices = readDevices(child(source, "devices"), skills), listed = listsOf(skills).flat();
  for (const [index, { facts = [] }] of scene.objects.entries()) {
    const both = contradictionAmong(skills.facts, facts);
    if (both) throw source.error(["objects", index, "facts"], `${quoteAll(both)} exclude each other`);
    for (const fact of facts.filter((it) => !listed.includes(it))) {
      const meant = listed.find((it) => isTypoOf(fact, it));
      if (meant === undefined) continue;
      const cure = `Correct it to ${quoteAll([meant])}, or add it to \`facts\` in the skills file`;
      throw source.error(["objects", index, "facts"], `${quoteAll([fact])} is none of the lab's facts. ${cure}`);
    }
  }
  const isLab = skills.skills.length > 0 || scene.objects.some(({ facts }) => facts);
  return { arm, scene, ...isLab && { devices } };
}
