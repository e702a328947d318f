import { z } from "zod";
import { parse, readYaml, sourceOf } from "../../../intents/input/parse.ts";
import { type Fact, namesInBraces } from "../../../intents/lab_skills.ts";
import { type DeviceRules, readDevices } from "../../../sim/devices/rules.ts";

/** Each is a file in domains/. One that is "set aside" was written after the prompts were fixed. */
export const DOMAINS: Readonly<Record<string, "tuning" | "set aside">> = {
  kitchen: "tuning",
  machine_tending: "tuning",
  wet_lab: "tuning",
  packing: "tuning",
  greenhouse: "tuning",
  electronics: "tuning",
  pottery_studio: "set aside",
  garment_printing: "set aside",
};

export interface Domain {
  /** The skills with their true rules. An agent is told only the sentences and the words for facts. */
  readonly rules: DeviceRules;
  /** By label, the facts that it starts with. One word of a list is drawn. */
  readonly objects: Readonly<Record<string, readonly (Fact | readonly Fact[])[]>>;
  /** The skills that change their first argument for good. */
  readonly lasting: readonly string[];
  /** The facts that a task may ask for and, by container, what it may ask to have put away there. */
  readonly goals: { readonly facts: readonly Fact[]; readonly stores: Readonly<Record<string, readonly string[]>> };
}

const words = z.array(z.string());
const byName = <T extends z.ZodType>(value: T) => z.record(z.string(), value);

/** Rules may speak only of the kinds and facts of a skill's arguments. `shortestPlan` and `trueJudge` rely on that. */
const device = z.strictObject({
  needs: byName(z.strictObject({ is: words, has: words.optional(), lacks: words.optional() })),
  effects: z.array(z.strictObject({ of: z.string().regex(/^\{\w+\}$/), makes: words })),
});

const domainSchema = z.strictObject({
  facts: z.array(words),
  skills: byName(z.string()),
  objects: byName(z.array(z.union([z.string(), words]))),
  lasting: words,
  goals: z.strictObject({ facts: words, stores: byName(words) }),
  devices: z.strictObject({ shut: z.strictObject({ has: words.length(1) }), skills: byName(device) }),
});

export function loadDomain(name: string): Domain {
  const path = `domains/${name}.yaml`, text = Deno.readTextFileSync(new URL(path, import.meta.url));
  const { facts, skills: sentences, devices, ...rest } = parse(domainSchema, readYaml(text, path));
  const skills = Object.entries(sentences).map(([name, does]) => ({ name, does, parameters: namesInBraces(does) }));
  return { ...rest, rules: readDevices(sourceOf(devices, path), { facts, skills }) };
}
