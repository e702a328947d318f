import { type Id, isLost, type Scene, type SceneObject } from "../../scene.ts";
import { type Layout, prerequisitesOf, restsCentredOn } from "./layout.ts";

/** How far a scene is from a layout: which objects may stay, and which are ready to go to their places. */
export class GoalProgress {
  /** The objects that have to move. */
  readonly unsettled: readonly SceneObject[];
  readonly #objects = new Map<Id, SceneObject>();
  readonly #settled = new Map<Id, boolean>();
  readonly #covered = new Set<Id>();
  readonly #claimed = new Set<Id>();

  constructor(readonly scene: Scene, readonly layout: Layout) {
    for (const object of scene.objects) {
      this.#objects.set(object.id, object);
      for (const support of object.supports) this.#covered.add(support);
    }
    for (const { supports } of layout.values()) for (const support of supports) this.#claimed.add(support);
    this.unsettled = scene.objects.filter(({ id }) => !this.isSettled(id));
  }

  /** No fewer moves can bring the layout about. */
  get movesLeft(): number {
    return this.unsettled.length + this.unsettled.filter((object) => this.mustBeParked(object)).length;
  }

  object(id: Id): SceneObject {
    return this.#objects.get(id)!;
  }

  /** Whether an object may stay for good: it is where the layout wants it, and so is all that is beneath it. */
  isSettled(id: Id): boolean {
    let settled = this.#settled.get(id);
    if (settled === undefined) {
      // An object may rest on one that is measured from it. Then one of the two has to move.
      this.#settled.set(id, false);
      settled = this.#mayStay(this.object(id));
      this.#settled.set(id, settled);
    }
    return settled;
  }

  isCovered(id: Id): boolean {
    return this.#covered.has(id);
  }

  /** Whether the layout has a place for an object, and all that the place depends on has settled. */
  isReady({ id }: SceneObject): boolean {
    const constraint = this.layout.get(id);
    return constraint !== undefined && prerequisitesOf(constraint).every((other) => this.isSettled(other)) &&
      this.scene.objects.every((other) => other.id === id || !this.#isSquatting(other, constraint.supports));
  }

  /** Whether taking an object away would free something that is needed. */
  isInTheWay(object: SceneObject): boolean {
    return object.supports.some((id) => this.#claimed.has(id) || !this.isSettled(id));
  }

  /** Whether an object is above one that must end beneath it, so that it cannot go to its place in one move. */
  mustBeParked(object: SceneObject): boolean {
    const [support, another] = this.layout.get(object.id)?.supports ?? [];
    if (support === undefined || another !== undefined) return false;
    for (let under = object.supports[0]; under !== undefined; under = this.object(under).supports[0]) {
      const mayStayOn = under === support && this.isSettled(under);
      if (!mayStayOn && this.#isToBeBeneath(under, object.id)) return true;
    }
    return false;
  }

  #isToBeBeneath(lower: Id, upper: Id): boolean {
    const support = this.layout.get(upper)?.supports[0];
    return support !== undefined && (support === lower || this.#isToBeBeneath(lower, support));
  }

  #mayStay(object: SceneObject): boolean {
    if (object.sighting === "held" || !object.supports.every((id) => this.isSettled(id))) return false;
    const constraint = this.layout.get(object.id);
    if (object.supports.some((id) => this.#claimed.has(id) && !constraint?.supports.includes(id))) return false;
    if (!constraint) return true;
    if (isLost(this.scene, object) || !prerequisitesOf(constraint).every((id) => this.isSettled(id))) return false;
    return constraint.supports.length > 0
      ? restsCentredOn(object, constraint.supports.map((id) => this.object(id)))
      : constraint.regions.every((region) => region.accepts(this.scene, object, 0));
  }

  #isSquatting(object: SceneObject, supports: readonly Id[]): boolean {
    return object.supports.some((id) => supports.includes(id)) && !this.isSettled(object.id);
  }
}
