import { z } from "zod";
import { quoteAll } from "../../intents/errors.ts";
import { factSchema } from "../../intents/input/fields.ts";
import { LIMITS } from "../../intents/input/limits.ts";
import { contradictionAmong, excludedBy, type Fact, type LabSkills, withFacts } from "../../intents/lab_skills.ts";
import type { Id, SceneObject } from "../../intents/scene.ts";
import { type RosListener, stringSchema } from "../../system/ros.ts";
import { FACTS_TOPIC, ROS_TYPE } from "../rosbridge/messages.ts";
import { fromJson } from "../rosbridge/protocol.ts";

const reportSchema = z.record(z.string(), z.array(z.string()).max(LIMITS.facts))
  .refine((report) => Object.keys(report).length <= LIMITS.reportedObjects);

interface Report {
  readonly facts: readonly Fact[];
  /** The words that the lab has spoken of for this object. Those of them that it leaves out no longer hold. */
  readonly covers: readonly Fact[];
  readonly isOutdated?: boolean;
}

/** What the lab has reported of its objects. A report on an object replaces the last, and leaves the others alone. */
export class FactReports {
  readonly #reports = new Map<string, Report>();
  /** What skills that succeeded are stated to have made, by the scene's id. */
  readonly #made = new Map<Id, Fact[]>();
  /** How many messages have come. */
  heard = 0;
  /** How many of them told something new. */
  changes = 0;
  /** What was wrong with the last one. */
  problem: string | undefined;

  constructor(private readonly lists: LabSkills["facts"]) {}

  /** It names no QoS, since a latched subscriber would hear nothing from a publisher that is only periodic. */
  static on(ros: RosListener, lists: LabSkills["facts"]): FactReports {
    const reports = new FactReports(lists);
    ros.subscribe({ name: FACTS_TOPIC, type: ROS_TYPE.string }, stringSchema, ({ data }) => reports.take(data));
    return reports;
  }

  get isEmpty(): boolean {
    return this.#reports.size + this.#made.size === 0;
  }

  /** The names that the lab has reported on. */
  get names(): string[] {
    return [...this.#reports.keys()];
  }

  take(text: string): void {
    this.heard++;
    this.problem = undefined;
    const message = text.length <= LIMITS.reportCharacters ? fromJson(reportSchema, text) : undefined;
    if (message) return Object.entries(message).forEach(([name, words]) => this.#note(name.normalize(), words));
    this.problem = `expected JSON such as {"jug": ["open"]}, of at most ${LIMITS.reportCharacters} characters, ` +
      `${LIMITS.reportedObjects} objects and ${LIMITS.facts} facts for each`;
    // It may have told of any change.
    this.outdate(this.names);
  }

  /** What was reported under these names is still the best guess, but no longer evidence. */
  outdate(names: readonly string[]): void {
    for (const name of names) {
      const report = this.#reports.get(name);
      if (report) this.#reports.set(name, { ...report, isOutdated: true });
    }
  }

  noteMade(id: Id, facts: readonly Fact[]): void {
    this.#made.set(id, withFacts(this.lists, this.#made.get(id) ?? [], facts));
  }

  /** Whether the last report under one of some names speaks against a fact. */
  denies(names: readonly string[], fact: Fact): boolean {
    const report = this.#reportOn(names);
    return report !== undefined && !report.facts.includes(fact) && report.covers.includes(fact);
  }

  /** An object with its facts: the stated ones, then what skills have made, and over both what the lab reports. */
  joined(object: SceneObject, names: readonly string[]): SceneObject {
    const report = this.#reportOn(names), made = this.#made.get(object.id), { lists } = this;
    if (!report && !made) return object;
    const stated = object.facts ?? [], { facts: reported = [], covers = [] } = report ?? {};
    const overruled = (facts: readonly Fact[]) => [...facts.filter((fact) => !covers.includes(fact)), ...reported];
    if (!report || report.isOutdated) return { ...object, facts: withFacts(lists, overruled(stated), made ?? []) };
    return { ...object, facts: overruled(withFacts(lists, stated, made ?? [])), reportedFacts: reported };
  }

  #reportOn(names: readonly string[]): Report | undefined {
    return names.map((name) => this.#reports.get(name)).find((report) => report !== undefined);
  }

  #note(name: string, words: readonly string[]): void {
    const said = [...new Set(words.flatMap((word) => factSchema.safeParse(word).data ?? []))].sort();
    const both = contradictionAmong(this.lists, said), last = this.#reports.get(name);
    if (both) this.problem = `${quoteAll([name])} is said to be both ${quoteAll(both)}, so neither is believed`;
    const facts = said.filter((fact) => !excludedBy(this.lists, fact).some((other) => said.includes(other)));
    const spoken = [...said, ...said.flatMap((fact) => excludedBy(this.lists, fact)), ...last?.covers ?? []];
    if (facts.join() !== last?.facts.join()) this.changes++;
    // The name that has gone longest without a report makes room.
    this.#reports.delete(name);
    this.#reports.set(name, { facts, covers: [...new Set(spoken)].slice(0, LIMITS.facts ** 2) });
    if (this.#reports.size > LIMITS.reportedObjects) this.#reports.delete(this.#reports.keys().next().value!);
  }
}
