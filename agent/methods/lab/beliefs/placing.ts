/** Treats each move of pick and place as a skill, so that facts such as "closed" can keep it from working. */
import { type LabSkill, namesInBraces } from "../../../../intents/lab_skills.ts";
import type { Option } from "../../../../intents/option.ts";
import { containerOf, type Id, objectOf, type Scene } from "../../../../intents/scene.ts";

/** A skill with an object for each parameter, or for some of them so far. */
export interface Call {
  readonly skill: LabSkill;
  readonly ids: Readonly<Record<string, Id>>;
}

/** Their names are sentences, so no lab's skill has the same. */
const PLACINGS: readonly LabSkill[] = [
  "move {object}",
  "put {object} in {container}",
  "put {object} on {support}",
  "take {object} out of {source}",
  "move {object} from inside {source} into {container}",
  "move {object} from inside {source} onto {support}",
].map((does) => ({ name: does.replaceAll(/[{}]/g, ""), does, parameters: namesInBraces(does) }));

export const isPlacing = (skill: LabSkill): boolean => PLACINGS.includes(skill);

/** Whether the gripper has to reach into an argument. */
export const isEntered = (skill: LabSkill, parameter: string): boolean =>
  isPlacing(skill) && (parameter === "source" || parameter === "container");

export function callOfMove(scene: Scene, option: Option): Call {
  const container = containerOf(scene, option)?.id, from = containerOf(scene, objectOf(scene, option.object))?.id;
  const all = {
    object: option.object,
    source: from === container ? undefined : from,
    container,
    support: container === undefined ? option.supports[0] : undefined,
  };
  const ids = Object.entries(all).filter((entry): entry is [string, Id] => entry[1] !== undefined);
  const skill = PLACINGS.find(({ parameters }) => parameters.join() === ids.map(([name]) => name).join())!;
  return { skill, ids: Object.fromEntries(ids) };
}
