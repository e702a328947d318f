/** The true rules of a simulated lab: the key `devices` of a scene file. The agent never reads them. */
import { z } from "zod";
import { quoteAll } from "../../intents/errors.ts";
import { factsSchema, word } from "../../intents/input/fields.ts";
import { leavesOf, solePlaceholderOf } from "../../intents/input/goal_template.ts";
import { parse, type Source } from "../../intents/input/parse.ts";
import type { Fact, LabSkill, LabSkills } from "../../intents/lab_skills.ts";

/** Which objects are meant. An object must fit every key that is given. */
export interface Pattern {
  readonly is?: readonly string[] | undefined;
  readonly has?: readonly Fact[] | undefined;
  readonly lacks?: readonly Fact[] | undefined;
  readonly in?: Pattern | undefined;
  readonly on?: Pattern | undefined;
  readonly holds?: Pattern | undefined;
  readonly not?: Pattern | undefined;
}

const names = z.union([word.transform((name) => [name]), z.array(word).min(1)]);

const pattern: z.ZodType<Pattern> = z.lazy(() =>
  z.union([
    names.transform((is) => ({ is })),
    z.strictObject({
      is: names.optional().describe('One of these ids or kinds, or an argument such as "{target}".'),
      has: factsSchema.optional().describe("It has all of these facts."),
      lacks: factsSchema.optional().describe("It has none of these facts."),
      in: pattern.optional().describe("It is in such a container, directly or by way of others."),
      on: pattern.optional().describe("It stands on such a solid or zone."),
      holds: pattern.optional().describe("Such an object is in it or on it."),
      not: pattern.optional().describe("It does not fit this."),
    }),
  ])
);

const effect = z.strictObject({
  of: pattern.describe('The objects that change, such as "{target}" or { in: "{machine}" }.'),
  when: z.array(pattern).default([]).describe("It happens only if some object fits each of these."),
  makes: factsSchema.default([]),
  clears: factsSchema.default([]),
});

const device = z.strictObject({
  needs: z.record(z.string(), pattern).default({}).describe("By argument, what it must be."),
  when: z.array(pattern).default([]).describe("It works only if some object fits each of these."),
  effects: z.array(effect).default([]).describe("All are judged on the table as it was before."),
  seconds: z.number().positive().max(600).default(1).describe("How long it takes, in simulated time."),
});

export const devicesSchema = z.strictObject({
  skills: z.record(z.string(), device).default({}).describe(
    "By name. One that is left out does as its skills file says.",
  ),
  shut: pattern.optional().describe("Containers that take nothing in and give nothing out."),
  stuck: pattern.optional().describe("Objects that cannot be taken from their place."),
  unreported: factsSchema.default([]).describe("Facts that no sensor tells of."),
});

export type Device = z.infer<typeof device>;

/** Every skill has its device here. */
export type DeviceRules<Skill extends LabSkill = LabSkill> = Omit<z.infer<typeof devicesSchema>, "skills"> & {
  readonly facts: LabSkills["facts"];
  readonly devices: readonly (Device & { readonly skill: Skill })[];
};

/** Reads the value of `devices`, which may be undefined. Rules for a skill that the lab does not list are left unused. */
export function readDevices<Skill extends LabSkill>(
  source: Source,
  { facts, skills }: { readonly facts: LabSkills["facts"]; readonly skills: readonly Skill[] },
): DeviceRules<Skill> {
  const { skills: given, ...rest } = parse(devicesSchema.prefault({}), source);
  const devices = skills.map((skill) => {
    if (!Object.hasOwn(given, skill.name)) return { ...asStated(skill), skill };
    const rules = given[skill.name]!, { name, parameters } = skill;
    const used = leavesOf(rules).flatMap(([, leaf]) => solePlaceholderOf(String(leaf)) ?? []);
    const unknown = [...Object.keys(rules.needs), ...used].find((it) => !parameters.includes(it));
    if (unknown === undefined) return { ...rules, skill };
    throw source.error(
      ["skills", name],
      `no argument ${quoteAll([unknown])}. The skill has: ${quoteAll(parameters) || "none"}`,
    );
  });
  return { ...rest, facts, devices };
}

function asStated({ needs = {}, makes = {} }: LabSkill): Device {
  return device.parse({
    needs: Object.fromEntries(Object.entries(needs).map(([name, has]) => [name, { has }])),
    effects: Object.entries(makes).map(([name, makes]) => ({ of: `{${name}}`, makes })),
  });
}
