import { distance } from "../../../intents/geometry.ts";
import type { Left } from "../../../intents/goals/partial.ts";
import { describeRefusal, type Guard } from "../../../intents/guard.ts";
import { displacement, type Option } from "../../../intents/option.ts";
import type { Refusal } from "../../../intents/ports.ts";
import { findObject, type Id, type Scene } from "../../../intents/scene.ts";
import type { Step } from "../../planner.ts";

/** A step that the arm has no path for. */
interface Unreachable {
  readonly scene: Scene;
  readonly option: Option;
  readonly refusal: Refusal;
  /** What is in its way has been so often that other places nearby are not worth trying until it has moved. */
  readonly stubborn: boolean;
}

/** Places closer than this, in metres, are taken to be beyond the arm together. */
const SAME_PLACE = 0.005;

/** Once an object has been in the way of more plans than this, places within `NEARBY` metres are refused with them. */
const REFUSALS_TO_GIVE_UP = 3, NEARBY = 0.2;

/** What the guard refuses during one planning, and the steps that proved to be beyond the arm when they were tried in full. */
export class Refusals {
  readonly #counts = new Map<string, { refusal: Refusal; count: number }>();
  readonly #unreachable: Unreachable[] = [];

  constructor(readonly guard: Guard) {}

  /** One for each of the 20 commonest reasons, the commonest first. */
  get all(): Refusal[] {
    const sorted = [...this.#counts.values()].sort((a, b) => b.count - a.count);
    return sorted.slice(0, 20).map(({ refusal }) => refusal);
  }

  /** Why the last plan that was found proved to be beyond the arm. */
  get lastUnreachable(): Refusal | undefined {
    return this.#unreachable.at(-1)?.refusal;
  }

  /** The object of the last unreachable step, once the arm has had no path for it too often. */
  get beyondTheArm(): Left | undefined {
    const last = this.#unreachable.at(-1);
    const same = this.#unreachable.filter((it) =>
      it.option.object === last?.option.object && !this.#canClear(it.scene, it.refusal)
    );
    if (!last || same.length <= REFUSALS_TO_GIVE_UP) return undefined;
    return { id: last.option.object, reason: describeRefusal(last.refusal) };
  }

  of(scene: Scene, option: Option): Refusal | undefined {
    const refusal = this.guard.check(scene, option) ??
      this.#unreachable.find((step) => repeats(step, scene, option))?.refusal;
    if (refusal) {
      const count = (this.#counts.get(refusal.reason)?.count ?? 0) + 1;
      this.#counts.set(refusal.reason, { refusal, count });
    }
    return refusal;
  }

  /** Whether the arm has a path for every step. One that it has none for is refused from then on. */
  async verify(steps: readonly Pick<Step, "scene" | "option">[], yieldIfDue: () => Promise<void>): Promise<boolean> {
    for (const { scene, option } of steps) {
      await yieldIfDue();
      const refusal = this.guard.reach.verify(scene, option);
      if (!refusal) continue;
      this.#unreachable.push({ scene, option, refusal, stubborn: this.#isStubborn(scene, refusal) });
      return false;
    }
    return true;
  }

  #isStubborn(scene: Scene, refusal: Refusal): boolean {
    const earlier = this.#unreachable.filter((it) => it.refusal.blockers?.join() === refusal.blockers?.join());
    return this.#canClear(scene, refusal) && earlier.length >= REFUSALS_TO_GIVE_UP;
  }

  #canClear(scene: Scene, { blockers = [] }: Refusal): boolean {
    return blockers.length > 0 && blockers.every((id) => {
      const object = findObject(scene, id);
      return object?.form === "solid" && !this.guard.forbidsMoving(scene, object);
    });
  }
}

/** Whether an option is a refused step over again, with all that was in the way still there. */
function repeats(step: Unreachable, scene: Scene, option: Option): boolean {
  const { scene: then, option: refused, refusal, stubborn } = step;
  const { blockers = [] } = refusal, gap = distance(refused.pose.position, option.pose.position);
  const isUnmoved = (id: Id) => (displacement(then, scene, id) ?? 0) < SAME_PLACE;
  const isSame = refused.skill === option.skill && refused.object === option.object &&
    refused.pose.yaw === option.pose.yaw && gap < SAME_PLACE;
  const isAlike = stubborn && gap < NEARBY && !blockers.includes(option.object);
  return (isAlike || (isSame && isUnmoved(option.object))) && blockers.every(isUnmoved);
}
