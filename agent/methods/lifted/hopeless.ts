import type { Condition, GoalSequence } from "../../../intents/goals/goal.ts";
import { builderOf } from "../../../intents/goals/layout/builder.ts";
import { type PlacementConstraint, prerequisitesOf } from "../../../intents/goals/layout/layout.ts";
import { GoalProgress } from "../../../intents/goals/layout/progress.ts";
import type { Left } from "../../../intents/goals/partial.ts";
import { isRefusal, type Refusal } from "../../../intents/ports.ts";
import { seeded } from "../../../intents/random.ts";
import { beneath, type Id, objectOf, type Scene, type SceneObject } from "../../../intents/scene.ts";
import type { PlanningContext } from "./context.ts";
import { refusalsOfAll, whyLeft } from "./diagnosis.ts";
import { optionFilterOf } from "./filter.ts";
import { hostOf, parkingFor, type PlacementSampler } from "./placements.ts";

/** At how many places on the table every skill must refuse to take hold of an object for it to count as immovable. */
const PARKING_TRIES = 12;

/** A region of the table is out of reach if this many of its places are. Other refusals vary too much to sample. */
const SAMPLE = 20;

/**
 * Finds, without search, the objects that no plan can bring to their places: those that every skill refuses even on a
 * table that is cleared of all that can be moved.
 */
export class HopelessObjects {
  readonly #immovable = new Set<Id>();
  readonly #reasons = new Map<string, string | undefined>();

  constructor(readonly scene: Scene, readonly planning: PlanningContext) {
    for (let known = -1; known < this.#immovable.size;) {
      known = this.#immovable.size;
      for (const object of scene.objects) {
        if (!this.#immovable.has(object.id) && this.#isImmovable(object)) this.#immovable.add(object.id);
      }
    }
  }

  /** Earlier stages change the table, so a goal that has any is left to search. */
  in([subgoal = [], ...later]: GoalSequence): Left[] {
    if (later.length > 0) return [];
    const whole = builderOf(subgoal, this.scene), moves = (id: Id) => whole.isConstrained(id);
    return subgoal.flatMap((condition) => {
      if (!condition.parts) return this.#of(condition, moves);
      return [...condition.parts.ways.values()].flatMap((ways) =>
        ways.every((way) => this.#of(way, moves).length > 0) ? this.#of(ways[0]!, moves) : []
      );
    });
  }

  #of(condition: Condition, moves: (id: Id) => boolean): Left[] {
    const builder = builderOf([condition], this.scene), layout = builder.finish();
    if (!layout || builder.chose || condition.holds(this.scene)) return [];
    return new GoalProgress(this.scene, layout).unsettled.flatMap(({ id, sighting }) => {
      const constraint = layout.get(id);
      if (!constraint || sighting === "held") return [];
      const mayShift = prerequisitesOf(constraint).some(moves);
      const key = JSON.stringify([id, mayShift, constraint.supports, constraint.regions.map(({ key }) => key)]);
      const reason = this.#reasons.getOrInsertComputed(key, () => this.#why(id, constraint, mayShift));
      return reason === undefined ? [] : { id, reason };
    });
  }

  #why(id: Id, constraint: PlacementConstraint, mayShift: boolean): string | undefined {
    const placing = this.#amongWhatStays(id, constraint), object = placing.progress.object(id);
    const host = hostOf(object, placing.progress), isStacked = constraint.supports.length > 0;
    // A relation such as "next to" may come about by the other object's move.
    if (mayShift && !host && !isStacked) return undefined;
    const refusals = refusalsOfAll(object, placing, optionFilterOf(placing, 1), "places");
    if (!refusals?.length) return undefined;
    const isSure = ({ rule, atPick, blockers = [] }: Refusal) =>
      (atPick ||
        (!mayShift && !isStacked && (host !== undefined || (rule === "reach" && refusals.length >= SAMPLE)))) &&
      blockers.every((other) => this.#lasts(object, other) || (!atPick && other === host?.id));
    return refusals.every(isSure) ? whyLeft(object, placing, refusals) : undefined;
  }

  #isImmovable(object: SceneObject): boolean {
    if (object.sighting === "held") return false;
    if (this.planning.guard.forbidsMoving(this.scene, object)) return true;
    const placing = this.#amongWhatStays(object.id), filter = optionFilterOf(placing, 1);
    let tries = 0;
    for (const option of parkingFor(placing.progress.object(object.id), placing).take(PARKING_TRIES)) {
      const verdict = filter(option);
      if (!isRefusal(verdict) || !verdict.atPick) return false;
      tries++;
    }
    return tries > 0;
  }

  /** Whether another object will still be where it is when this one's turn comes. */
  #lasts(object: SceneObject, other: Id): boolean {
    return this.#immovable.has(other) || beneath(this.scene, object).some(({ id }) => id === other);
  }

  /** An object with what its place is measured from and what cannot be moved, all in plain sight. */
  #amongWhatStays(id: Id, constraint?: PlacementConstraint): PlacementSampler {
    const { scene, planning } = this;
    const named = [id, ...this.#immovable, ...constraint ? prerequisitesOf(constraint) : []];
    const kept = new Set(named.map((id) => objectOf(scene, id)).flatMap((it) => [it, ...beneath(scene, it)]));
    const objects = [...kept].map((it): SceneObject =>
      it.fixed || it.sighting === "seen" ? it : { ...it, sighting: "seen", seenAt: scene.time }
    );
    const progress = new GoalProgress({ ...scene, objects }, new Map(constraint && [[id, constraint]]));
    return { progress, planning, rng: seeded(0) };
  }
}
