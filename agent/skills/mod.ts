import { InputError, quoteAll } from "../../intents/errors.ts";
import type { Option } from "../../intents/option.ts";
import type { Scene } from "../../intents/scene.ts";
import { pickAndPlace } from "./pick_and_place.ts";
import { push } from "./push.ts";
import type { Skill } from "./skill.ts";

/** In order of preference: search takes the first that offers an option which is allowed. */
export const SKILLS: readonly Skill[] = [pickAndPlace, push];

export function skillOf(skills: readonly Skill[], { skill: name = pickAndPlace.name }: Pick<Option, "skill">): Skill {
  const skill = skills.find((it) => it.name === name);
  if (skill) return skill;
  throw new InputError(`There is no skill ${quoteAll([name])}. Valid skills: ${quoteAll(skills.map((it) => it.name))}`);
}

/** An option as the guard and the robot get it: with its skill's name, and its stages in this scene. */
export function staged(skill: Skill, scene: Scene, option: Option): Option {
  return { ...option, skill: skill.name, stages: skill.stages(scene, option) };
}
