import { type LabSkill, type LabSkills, sentenceOf, withFacts } from "../../intents/lab_skills.ts";
import { argumentsOf, changedFacts, nameOf, type Option } from "../../intents/option.ts";
import { findObject, type Id } from "../../intents/scene.ts";
import type { Skill } from "./skill.ts";

/** A lab may well have a skill called "push". */
export const skillNameOf = ({ name }: LabSkill): string => `lab ${name}`;

function madeOf({ call, makes = {} }: Option, id: Id) {
  return Object.entries(makes).flatMap(([parameter, facts]) => call?.arguments[parameter] === id ? facts : []);
}

/** A lab's own skills. They change facts and bring nothing to a place, and their motion is their server's. */
export const asSkills = ({ facts: lists, skills }: LabSkills): Skill[] =>
  skills.map((skill) => ({
    name: skillNameOf(skill),
    options: () => [],
    contexts: () => [],
    stages: () => [],
    intent: (scene, option) => ({
      ...scene,
      objects: scene.objects.map((object) => {
        const made = madeOf(option, object.id);
        return made.length === 0 ? object : { ...object, facts: withFacts(lists, object.facts ?? [], made) };
      }),
    }),
    outcome(before, option, after) {
      const ids = argumentsOf(option), made = madeOf(option, option.object);
      if (made.every((fact) => findObject(after, option.object)?.facts?.includes(fact))) return "as intended";
      return changedFacts(before, after).some((id) => ids.includes(id)) ? "something else changed" : "nothing changed";
    },
    describe: (scene, { call }) => sentenceOf(skill, (parameter) => nameOf(scene, call!.arguments[parameter]!)),
  }));
