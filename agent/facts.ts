import { type Goal, isReached, remaining, wantsFacts } from "../intents/goals/goal.ts";
import {
  excludedBy,
  type Fact,
  type FactsByParameter,
  type LabSkills,
  NO_LAB_SKILLS,
  type SkillCall,
  withFacts,
} from "../intents/lab_skills.ts";
import { type Id, objectOf, type Scene, type SceneObject } from "../intents/scene.ts";
import { failed, type NoPlan } from "./planner.ts";

/** What skills have brought about and the lab has not reported. A report always outranks it. */
export class FactLedger {
  #lab = NO_LAB_SKILLS;
  /** For each fact, whether it rests on a person's word and on this task, and so counts towards `done`. */
  readonly #entries = new Map<Id, Map<Fact, boolean>>();

  /** What earlier tasks made is still planned with, but is no evidence any more. */
  beginTask(lab: LabSkills): void {
    this.#lab = lab;
    for (const facts of this.#entries.values()) for (const fact of facts.keys()) facts.set(fact, false);
  }

  /** A call has succeeded. What it was only `expected` to make is assumed where the lab will not tell. */
  note(scene: Scene, call: SkillCall, expected: FactsByParameter = {}): void {
    const { makes = {} } = this.#lab.skills.find(({ name }) => name === call.skill)!;
    for (const [parameter, id] of Object.entries(call.arguments)) {
      const entries = this.#entries.getOrInsert(id, new Map()), stated = makes[parameter] ?? [];
      const assumed = expected[parameter]?.filter((fact) => this.#goesUnreported(objectOf(scene, id), fact)) ?? [];
      for (const fact of [...assumed, ...stated]) {
        for (const other of excludedBy(this.#lab.facts, fact)) entries.delete(other);
        entries.set(fact, stated.includes(fact));
      }
    }
  }

  addTo(scene: Scene): Scene {
    return this.#entries.size === 0 ? scene : { ...scene, objects: scene.objects.map((it) => this.#completed(it)) };
  }

  #goesUnreported({ facts = [], reportedFacts }: SceneObject, fact: Fact): boolean {
    return !reportedFacts ||
      excludedBy(this.#lab.facts, fact).some((it) => facts.includes(it) && !reportedFacts.includes(it));
  }

  #completed(object: SceneObject): SceneObject {
    const entries = this.#entries.get(object.id), lists = this.#lab.facts;
    for (const fact of object.reportedFacts ?? []) {
      for (const word of [fact, ...excludedBy(lists, fact)]) entries?.delete(word);
    }
    if (!entries?.size) return object;
    const words = [...entries.keys()], madeFacts = words.filter((fact) => entries.get(fact));
    return { ...object, facts: withFacts(lists, object.facts ?? [], words), madeFacts };
  }
}

/** The ending for a goal that a scene passes only by facts that are stated or assumed. */
export function unreportedEnding(goal: Goal, scene: Scene): NoPlan | undefined {
  if (!wantsFacts(goal)) return undefined;
  const objects = scene.objects.map((it) => ({ ...it, facts: [...it.reportedFacts ?? [], ...it.madeFacts ?? []] }));
  const evident = { ...scene, objects };
  const proven = remaining(goal, evident), believed = remaining(goal, scene);
  const doubted = proven.find((sequence, i) => sequence.length > believed[i]!.length)?.[0];
  if (!doubted || isReached(proven)) return undefined;
  const words = doubted.filter((condition) => !condition.holds(evident)).map((it) => it.describe(scene)).join("; ");
  return failed(
    `cannot confirm this, since the lab has not reported it: ${words}. ` +
      "Report it on /afford/facts, or say under `makes` which skill brings it about",
    "unconfirmed",
  );
}
