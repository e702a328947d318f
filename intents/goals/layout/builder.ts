import { areasOverlap } from "../../geometry.ts";
import { nameAll, nameOf } from "../../option.ts";
import { choose, type Rng, seeded, shuffled } from "../../random.ts";
import { beneath, type Id, objectOf, type Scene } from "../../scene.ts";
import { ABOVE, type Layout, type PlacementConstraint, type PlacementRegion, prerequisitesOf } from "./layout.ts";

/** The members of some cycle that can be reached from `starts` by following `next`. */
function cycleAmong(starts: Iterable<Id>, next: (id: Id) => readonly Id[]): Id[] | undefined {
  const cleared = new Set<Id>(), path: Id[] = [];
  const leadsToCycle = (id: Id): boolean => {
    if (cleared.has(id)) return false;
    if (path.includes(id)) {
      path.splice(0, path.indexOf(id));
      return true;
    }
    path.push(id);
    if (next(id).some(leadsToCycle)) return true;
    cleared.add(path.pop()!);
    return false;
  };
  return [...starts].some(leadsToCycle) ? path : undefined;
}

/** The chance that a preference is set aside, shared among the objects so that most layouts follow them all. */
const EXPLORATION = 0.25;

/** A layout in the making. Each condition adds its constraints, and makes its free choices through it. */
export class LayoutBuilder {
  /** Why the constraints so far cannot all be met. */
  conflict: string | undefined;
  /** Whether a free choice was made. If none was, a conflict is the goal's own. */
  chose = false;
  readonly #supports = new Map<Id, readonly Id[]>();
  readonly #regions = new Map<Id, PlacementRegion[]>();
  readonly #rng: Rng;

  /** `suits` says whether one object is believed to stay on or in another. */
  constructor(readonly scene: Scene, rng: Rng, readonly suits: (object: Id, support: Id) => boolean = () => true) {
    this.#rng = rng;
  }

  /** The generator, for a free choice that is no pick from a list. */
  get rng(): Rng {
    this.chose = true;
    return this.#rng;
  }

  /** A free choice, which is usually narrowed by each preference in turn that leaves something. */
  choose<T>(items: readonly T[], ...preferences: ((item: T) => boolean)[]): T | undefined {
    if (items.length < 2) return items[0];
    const preferred = preferences.reduce((kept, prefers) => {
      const narrowed = kept.filter(prefers);
      return narrowed.length > 0 && this.rng() < 1 - EXPLORATION / this.scene.objects.length ? narrowed : kept;
    }, items);
    return choose(this.rng, preferred);
  }

  shuffle<T>(items: readonly T[]): readonly T[] {
    return items.length < 2 ? items : shuffled(this.rng, items);
  }

  isConstrained(id: Id): boolean {
    return this.#supports.has(id) || this.#regions.has(id);
  }

  /** The regions that an object has been confined to so far. */
  regionsOf(id: Id): readonly PlacementRegion[] {
    return this.#regions.get(id) ?? [];
  }

  /** Whether something is to rest centred on this object alone. */
  isTaken(id: Id): boolean {
    return this.#riderOf(id) !== undefined;
  }

  /** Asks that an object rest centred on one other, or across several. */
  restOn(id: Id, supports: readonly Id[]): void {
    const earlier = this.#supports.get(id);
    const rival = supports.length === 1 ? this.#riderOf(supports[0]!) : undefined;
    if (earlier && earlier.join() !== supports.join()) {
      const [first, second] = [earlier, supports].map((ids) => nameAll(this.scene, ids));
      const across = JSON.stringify({ pyramid: [...earlier, ...supports, id] });
      const cure = earlier.length + supports.length === 2 ? `, centred on each. ${across} lays it across the two` : "";
      this.refuse(`${nameOf(this.scene, id)} cannot rest on both ${first} and ${second}${cure}`);
    } else if (rival !== undefined && rival !== id) {
      this.refuse(`${nameAll(this.scene, [rival, id])} cannot both be centred on ${nameAll(this.scene, supports)}`);
    } else this.#supports.set(id, supports);
  }

  /** Asks that an object be at one of a region's places. */
  confine(id: Id, region: PlacementRegion): void {
    this.#regions.set(id, [...this.regionsOf(id), region]);
  }

  refuse(reason: string): void {
    this.conflict ??= reason;
  }

  /** The layout, unless there is a conflict. */
  finish(): Layout | undefined {
    const orders = new Set([ABOVE, ...[...this.#regions.values()].flat().flatMap(({ order }) => order ?? [])]);
    for (const order of orders) this.#refuseCycleIn(order);
    if (this.conflict) return undefined;
    const layout = new Map<Id, PlacementConstraint>(
      [...this.#supports].map(([id, supports]) => [id, { supports, regions: [] }]),
    );
    // A tower is wherever its bottom is, so what is asked of any of its objects is asked of that one.
    for (const [id, regions] of this.#regions) {
      const bottom = this.#bottomOf(id);
      if (bottom !== id && regions.some(({ grounded }) => grounded)) {
        this.refuse(`${nameOf(this.scene, id)} cannot be both on the table and on another object`);
      }
      layout.set(bottom, { supports: [], regions: [...layout.get(bottom)?.regions ?? [], ...regions] });
    }
    for (const [id, { regions }] of layout) {
      if (regions.length < 2) continue;
      this.#refuseRivalHosts(id, layout);
      this.#refuseRivalRegions(id, regions);
    }
    this.#breakCycles(layout);
    return this.conflict ? undefined : layout;
  }

  #riderOf(id: Id): Id | undefined {
    for (const [rider, supports] of this.#supports) if (supports.length === 1 && supports[0] === id) return rider;
  }

  #bottomOf(id: Id): Id {
    const support = this.#supports.get(id)?.[0];
    return support === undefined ? id : this.#bottomOf(support);
  }

  #refuseRivalHosts(id: Id, layout: Layout): void {
    const hostsOf = (guest: Id) => layout.get(guest)?.regions.flatMap(({ host }) => host ?? []) ?? [];
    const isWithin = (inner: Id, outer: Id) =>
      hostsOf(inner).includes(outer) || beneath(this.scene, objectOf(this.scene, inner)).some((o) => o.id === outer);
    const hosts = [...new Set(hostsOf(id))].filter((host) => objectOf(this.scene, host).form !== "zone");
    const [a, b] = hosts;
    if (a !== undefined && b !== undefined && !isWithin(a, b) && !isWithin(b, a)) {
      this.refuse(`${nameOf(this.scene, id)} cannot be in or on both ${nameAll(this.scene, [a, b])}`);
    }
  }

  #refuseRivalRegions(id: Id, regions: readonly PlacementRegion[]): void {
    const { scene } = this;
    const shunned = regions.find(({ host }) =>
      host !== undefined && regions.some(({ shuns }) => shuns?.includes(host))
    );
    if (shunned?.host !== undefined) {
      this.refuse(`${nameOf(scene, id)} cannot be both within and outside ${nameOf(scene, shunned.host)}`);
    }
    const areas = regions.flatMap((region) => region.anchors.length === 0 && region.bounds?.(scene) || []);
    if (areas.some((area) => areas.some((other) => !areasOverlap(area, other)))) {
      this.refuse(`${nameOf(scene, id)} cannot be in two parts of the table at once`);
    }
  }

  #refuseCycleIn(order: string): void {
    const cycle = cycleAmong([...this.#supports.keys(), ...this.#regions.keys()], (id) => [
      ...order === ABOVE ? this.#supports.get(id) ?? [] : [],
      ...this.regionsOf(id).flatMap((region) => region.order === order ? region.anchors : []),
    ]);
    if (cycle) {
      this.refuse(`${nameAll(this.scene, cycle)} would each have to be ${order.replaceAll("_", " ")} the other`);
    }
  }

  /** Objects that are measured from each other cannot all wait. One goes first, and the goal's own check judges the rest. */
  #breakCycles(layout: Map<Id, PlacementConstraint>): void {
    const constraintOf = (id: Id) => layout.get(id) ?? { supports: [], regions: [] };
    while (true) {
      const cycle = cycleAmong(layout.keys(), (id) => prerequisitesOf(constraintOf(id)));
      if (!cycle) return;
      const first = choose(this.#rng, cycle.filter((id) => constraintOf(id).regions.length > 0))!;
      const regions = constraintOf(first).regions.filter(({ anchors }) => !anchors.some((id) => cycle.includes(id)));
      if (regions.length > 0) layout.set(first, { supports: [], regions });
      else layout.delete(first);
    }
  }
}

/** One way of laying out some conditions, which is the same every time. */
export function builderOf(
  conditions: readonly { layOut(builder: LayoutBuilder): void }[],
  scene: Scene,
): LayoutBuilder {
  const builder = new LayoutBuilder(scene, seeded(0));
  for (const condition of conditions) condition.layOut(builder);
  return builder;
}
