import { distance } from "../../intents/geometry.ts";
import type { Guard } from "../../intents/guard.ts";
import type { Option } from "../../intents/option.ts";
import type { Refusal } from "../../intents/ports.ts";
import { findObject, type Scene } from "../../intents/scene.ts";

interface Step {
  readonly scene: Scene;
  readonly option: Option;
}

/** Places closer than this, in metres, are taken to be beyond the arm together. */
const SAME_PLACE = 0.005;

const MOST_REPORTED = 20;

/** What the guard refuses during one planning, and the steps that proved to be beyond the arm when they were tried in full. */
export class Refusals {
  readonly #counts = new Map<string, { refusal: Refusal; count: number }>();
  readonly #unreachable: { step: Step; refusal: Refusal }[] = [];

  constructor(readonly guard: Guard) {}

  /** One for each reason, the commonest first. */
  get all(): Refusal[] {
    const sorted = [...this.#counts.values()].sort((a, b) => b.count - a.count);
    return sorted.slice(0, MOST_REPORTED).map(({ refusal }) => refusal);
  }

  /** Why the last plan that was found proved to be beyond the arm. */
  get lastUnreachable(): Refusal | undefined {
    return this.#unreachable.at(-1)?.refusal;
  }

  of(scene: Scene, option: Option): Refusal | undefined {
    const refusal = this.guard.check(scene, option) ??
      this.#unreachable.find(({ step, refusal }) => repeats(step, refusal, scene, option))?.refusal;
    if (refusal) {
      const count = (this.#counts.get(refusal.reason)?.count ?? 0) + 1;
      this.#counts.set(refusal.reason, { refusal, count });
    }
    return refusal;
  }

  /** Whether the arm has a path for every step. One that it has none for is refused from then on. */
  async verify(steps: readonly Step[], breathe: () => Promise<void>): Promise<boolean> {
    for (const step of steps) {
      await breathe();
      const refusal = this.guard.reach.verify(step.scene, step.option);
      if (!refusal) continue;
      this.#unreachable.push({ step, refusal });
      return false;
    }
    return true;
  }
}

/** Whether an option is a refused step over again: the same object, both places and all that was in the way. */
function repeats(step: Step, { blockers = [] }: Refusal, scene: Scene, option: Option): boolean {
  const isUnmoved = (id: string) => {
    const then = findObject(step.scene, id), now = findObject(scene, id);
    return !then || !now || distance(then.pose.position, now.pose.position) < SAME_PLACE;
  };
  return step.option.object === option.object && step.option.pose.yaw === option.pose.yaw &&
    distance(step.option.pose.position, option.pose.position) < SAME_PLACE &&
    [option.object, ...blockers].every(isUnmoved);
}
