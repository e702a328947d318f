import { z } from "zod";
import { quoteAll } from "../errors.ts";
import { contradictionAmong, type LabSkills, namesInBraces } from "../lab_skills.ts";
import { factsSchema, rosName, uniqueBy, word } from "./fields.ts";
import { faultsOfGoal, leavesOf, partsOf, PLACEHOLDER } from "./goal_template.ts";
import { LIMITS } from "./limits.ts";
import { parse, type Path, readYaml } from "./parse.ts";

const NAME = /^\p{L}[\p{L}\p{N}_-]*$/u;

const does = z.string().trim().min(1).max(LIMITS.labelCharacters).normalize()
  .overwrite((text) => text.replaceAll(/\s+/g, " "));

const factsByParameter = z.record(z.string(), factsSchema);

const skill = z.strictObject({
  name: z.string().max(LIMITS.wordCharacters).refine(
    (name) => NAME.test(name),
    "expected one word, such as pour or open_lid",
  ),
  does: does.describe("All that the model is told. The braces name the arguments: pour {source} into {target}."),
  action: rosName.describe("The ROS action that does it."),
  type: z.string().regex(/^[a-z]\w*\/(action\/)?[A-Z]\w*$/, "expected an action's type, such as lab_msgs/action/Pour")
    .overwrite((type) => type.replace(/\/(action\/)?/, "/action/")),
  goal: z.record(z.string(), z.json()).default({}).describe("The action's goal, with values such as '{source.id}'."),
  kinds: z.record(z.string(), z.array(word).min(1, "expected at least one kind").max(LIMITS.objects)).optional()
    .describe("By argument, the only kinds of object that it can be. It overrides the model."),
  needs: factsByParameter.optional().describe("By argument, what must hold beforehand. It overrides the model."),
  makes: factsByParameter.optional().describe("By argument, what holds afterwards. It overrides the model."),
  timeout: z.number().positive().max(LIMITS.skillSeconds).default(120)
    .describe("The seconds after which it is cancelled."),
}).transform((skill) => ({ ...skill, parameters: namesInBraces(skill.does) }));

/** A lab's skill, with the ROS action that does it. */
export type SkillAction = z.infer<typeof skill>;

/** The keys of a skills file, which a profile has too. `checkSkills` goes with them. */
export const skillsShape = {
  facts: z.array(factsSchema.min(1)).max(LIMITS.facts, `more than the limit of ${LIMITS.facts} lists`).default([])
    .describe("Lists of words that exclude each other, such as [[open, closed], [full, empty]]."),
  skills: z.array(skill).max(LIMITS.skills, `more than the limit of ${LIMITS.skills} skills`)
    .superRefine(uniqueBy("name")).default([]).describe("The lab's own ROS actions."),
};

export type SkillsFile = z.infer<z.ZodObject<typeof skillsShape>>;

export const NO_SKILLS: SkillsFile = { facts: [], skills: [] };

export const skillsFileSchema = z.strictObject(skillsShape).superRefine(checkSkills);

/** Reads a skills file, or throws an `InputError` that names the line. `name` is what messages call the file. */
export const readSkills = (text: string, name: string): SkillsFile => parse(skillsFileSchema, readYaml(text, name));

/** What an agent is told of a file, if there is anything in it. */
export function labSkillsOf({ facts, skills }: SkillsFile): LabSkills | undefined {
  if (facts.length + skills.length === 0) return undefined;
  return { facts, skills: skills.map(({ action: _a, type: _t, goal: _g, timeout: _s, ...skill }) => skill) };
}

export function checkSkills({ facts, skills }: SkillsFile, context: z.RefinementCtx): void {
  // The skills of a file with other faults have not all been given their parameters.
  if (context.issues.length > 0) return;
  for (const [index, skill] of skills.entries()) {
    const other = skills.find(({ action, type }) => action === skill.action && type !== skill.type);
    if (other) {
      const message = `the skill ${other.name} has the same action with the type ${other.type}`;
      context.addIssue({ code: "custom", path: ["skills", index, "type"], message });
    }
    const twin = skills.slice(0, index).find(({ action, goal }) =>
      action === skill.action && formOf(goal) === formOf(skill.goal)
    );
    if (twin) {
      const message =
        `the skill ${twin.name} sends the same goal to the same action, so its server cannot tell them apart`;
      context.addIssue({ code: "custom", path: ["skills", index, "action"], message });
    }
    for (const [path, message] of faultsOf(skill, facts)) {
      context.addIssue({ code: "custom", path: ["skills", index, ...path], message });
    }
  }
}

/** A goal apart from the order of its fields and the names of its arguments. */
function formOf(goal: SkillAction["goal"]): string {
  const anonymous = (leaf: unknown) => String(leaf).replaceAll(PLACEHOLDER, (_, it) => `{${partsOf(it)[1]}}`);
  return leavesOf(goal).map(([path, leaf]) => `${path}: ${anonymous(leaf)}`).sort().join("\n");
}

function* faultsOf(skill: SkillAction, lists: SkillsFile["facts"]): Generator<[Path, string]> {
  const { does, parameters } = skill;
  if (/[{}]/.test(does.replaceAll(/\{[^{}]*\}/g, "")) || !parameters.every((name) => NAME.test(name))) {
    yield [["does"], "each pair of braces must hold one word, which names an argument: pour {source} into {target}"];
  }
  if (parameters.length > LIMITS.skillParameters) {
    yield [["does"], `more than the limit of ${LIMITS.skillParameters} arguments`];
  }
  for (const [path, message] of faultsOfGoal(skill.goal, parameters)) yield [["goal", ...path], message];
  for (const key of ["kinds", "needs", "makes"] as const) {
    for (const [name, facts] of Object.entries(skill[key] ?? {})) {
      const both = key !== "kinds" && contradictionAmong(lists, facts);
      if (both) yield [[key, name], `${quoteAll(both)} exclude each other`];
      if (parameters.includes(name)) continue;
      yield [[key, name], `no such argument. The braces in \`does\` name: ${quoteAll(parameters) || "none"}`];
    }
  }
}
