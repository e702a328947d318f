import type { Call } from "./placing.ts";
import { type Arguments, keyOfAttempt } from "./trials.ts";

/** A call that has failed on so many sets of like objects is not tried on the others. */
const MOST_ALIKE = 3;

/** The calls that are not made again in this task, since they came to nothing on the same objects with the same facts. */
export class Bans {
  /** By kinds and facts, and then by objects. */
  readonly #triesLeft = new Map<string, Map<string, number>>();
  /** Each key joins a skill, a parameter and an object's id. */
  readonly #givenUp = new Set<string>();

  noteFailure(call: Call, given: Arguments, mayRetry: boolean): void {
    const tries = this.#triesLeft.getOrInsert(keyOfAttempt(call.skill.name, given), new Map());
    const left = mayRetry && !tries.has(idsOf(call)) ? 1 : 0;
    tries.set(idsOf(call), left);
    if (left > 0) return;
    for (const it of Object.entries(call.ids)) this.#givenUp.add([call.skill.name, ...it].join("\n"));
  }

  has(call: Call, given: Arguments): boolean {
    return this.#triesLeft.size > 0 &&
      this.#triesLeft.get(keyOfAttempt(call.skill.name, given))?.get(idsOf(call)) === 0;
  }

  /** Whether a skill is banned for all arguments of these kinds and facts. The table has `sets` such combinations. */
  hasAll(skill: string, given: Arguments, sets: number): boolean {
    const tries = [...this.#triesLeft.get(keyOfAttempt(skill, given))?.values() ?? []];
    return tries.filter((left) => left === 0).length >= Math.min(sets, MOST_ALIKE);
  }

  hasGivenUp(skill: string, parameter: string, id: string): boolean {
    return this.#givenUp.has([skill, parameter, id].join("\n"));
  }
}

const idsOf = ({ skill, ids }: Call): string => skill.parameters.map((name) => ids[name]).join("\n");
