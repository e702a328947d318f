/** The statements that make up a skill's model, and what is said of them before anything is asked or tried. */
import { describes } from "../../../../intents/catalogue.ts";
import { excludedBy, type Fact, type LabSkill, type LabSkills, sentenceOf } from "../../../../intents/lab_skills.ts";
import type { SkillQuestion } from "../../../../intents/ports.ts";
import { Memo } from "./memo.ts";
import { isEntered, isPlacing } from "./placing.ts";
import type { Arguments } from "./trials.ts";

type Lists = LabSkills["facts"];

/** Something that is true or false of a skill. It is the question that the model would be asked. */
export type Claim = SkillQuestion;

const texts = new WeakMap<LabSkill, Memo>();

/** A claim's key, in words. That of a state or a next state leaves the kind out, since one belief serves all. */
export function wordsOfClaim(claim: Claim): string {
  if (isOfAttempt(claim)) return spelt(claim);
  const keys = [claim.about, claim.parameter, "fact" in claim ? claim.fact : claim.kind];
  return texts.getOrInsertComputed(claim.skill, () => new Memo()).once(keys, () => spelt(claim));
}

function spelt(claim: Claim): string {
  const { skill: { name }, parameter } = claim;
  if (claim.about === "kind") return `${name}: ${parameter} can be ${claim.kind}`;
  if (claim.about === "lasting") return `${name}: cannot be undone`;
  if (claim.about === "state") return `${name}: works while ${parameter} is ${claim.fact}`;
  return `${name}: makes ${parameter} ${claim.fact}${claim.given ? ` given ${JSON.stringify(claim.given)}` : ""}`;
}

/** Like `wordsOfClaim`, but always with the kind. */
export const keyOfClaim = (claim: Claim): string => `${wordsOfClaim(claim)}\n${claim.kind}`;

const lacks = new WeakMap<readonly Fact[], string>();

const spellLack = (list: readonly Fact[]): string => `not ${list.join(" or ")}`;

/** The state of an object that has no fact of a list, such as "not full or empty". */
const lackOf = (list: readonly Fact[]): string => lacks.getOrInsertComputed(list, spellLack);

const indexes = new WeakMap<Lists, Map<string, readonly Fact[]>>();

/** The list that a fact, or the lack of any, belongs to. */
export function listOf(lists: Lists, state: string): readonly Fact[] {
  const index = () => new Map(lists.flatMap((list) => [...list, lackOf(list)].map((word) => [word, list])));
  return indexes.getOrInsertComputed(lists, index).get(state) ?? [state];
}

export const isLack = (lists: Lists, state: string): boolean => !listOf(lists, state).includes(state);

/** Whether a claim is about a list of facts that does not apply to the object: a key is neither full nor empty. */
export const isInapplicable = (lists: Lists, claim: Claim): boolean =>
  claim.about === "state" && isLack(lists, claim.fact) && claim.others.length > 1;

export type Subject = Pick<Claim, "skill" | "parameter" | "kind">;

/** A skill mostly acts on its first argument. The later ones are its tools and places. */
export const isFirst = ({ skill, parameter }: Omit<Subject, "kind">): boolean => parameter === skill.parameters[0];

/** Whether a claim is about one attempt with all its arguments, and not about one parameter. */
export const isOfAttempt = (claim: Claim): boolean => claim.about === "next state" && claim.given !== undefined;

export function stateClaim(
  lists: Lists,
  { skill, parameter, kind }: Subject,
  fact: string,
): Extract<Claim, { about: "state" }> {
  const list = listOf(lists, fact), others = list.filter((word) => word !== fact);
  return { about: "state", skill, parameter, kind, fact, others: others.length > 0 ? others : [lackOf(list)] };
}

/** The claim that a skill cannot be undone. It does not depend on the arguments, so it is asked once a skill. */
export const lastingClaim = (skill: LabSkill): Claim => (
  { about: "lasting", skill, parameter: skill.parameters[0]!, kind: "thing" }
);

/** An object's facts, and its lack of any from each other list. */
export const statesOf = (lists: Lists, facts: readonly Fact[]): string[] => [
  ...facts,
  ...lists.filter((list) => !list.some((fact) => facts.includes(fact))).map(lackOf),
];

/** All that must be true for a skill to work on some arguments. */
export function conditionsOf(lists: Lists, skill: LabSkill, given: Arguments): Claim[] {
  return Object.entries(given).flatMap(([parameter, { kind, facts }]): Claim[] => [
    { about: "kind", skill, parameter, kind },
    ...statesOf(lists, facts).map((fact) => stateClaim(lists, { skill, parameter, kind }, fact)),
  ]);
}

/** A person's word on a claim, if there is one. */
export function statedOf(lists: Lists, claim: Claim): boolean | undefined {
  const { skill, parameter } = claim;
  if (claim.about === "kind") {
    return isPlacing(skill) ||
      skill.kinds?.[parameter]?.some((kind) => describes(kind, claim.kind) || kind === claim.kind);
  }
  if (claim.about === "lasting") return undefined;
  const { fact } = claim, stated = (claim.about === "state" ? skill.needs : skill.makes)?.[parameter] ?? [];
  if (stated.includes(fact)) return true;
  if (stated.some((word) => listOf(lists, fact).includes(word))) return false;
  // Pick and place needs a container to be open before the gripper reaches into it.
  if (!isEntered(skill, parameter)) return undefined;
  return fact === "open" || (excludedBy(lists, "open").includes(fact) ? false : undefined);
}

/** Whether the model may be asked about a claim. It is not where a person has written `needs` or `makes`. */
export function isForModel(lists: Lists, claim: Claim): boolean {
  const { skill, parameter } = claim;
  if (claim.about !== "state") return claim.about !== "next state" || !skill.makes;
  return !skill.needs && !(isPlacing(skill) && (parameter === "object" || isLack(lists, claim.fact)));
}

/** A claim as a sentence, such as "you can pour the source into the target while the source is closed". */
export function describeClaim(claim: Claim): string {
  const action = sentenceOf(
    claim.skill,
    (name) => `the ${name === claim.parameter ? claim.kind : name.replaceAll("_", " ")}`,
  );
  if (claim.about === "kind") return `one can ${action}`;
  if (claim.about === "lasting") return `to ${action} cannot be undone`;
  return claim.about === "state"
    ? `one can ${action} while the ${claim.kind} is ${claim.fact}`
    : `to ${action} makes the ${claim.kind} ${claim.fact}`;
}
