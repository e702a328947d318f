import { cycleAmong } from "./cycles.ts";
import { type Area, areasOverlap, planarDistance, type Point, type Pose } from "./geometry.ts";
import { nameAll, nameOf } from "./option.ts";
import { choose, type Rng, shuffled } from "./random.ts";
import { beneath, type Id, objectOf, type Scene, type SceneObject } from "./scene.ts";

/** A set of places for one object. Which of them it gets is decided when its turn comes. */
export interface Spot {
  /** Equal for spots that hold the same places. */
  readonly key: string;
  /** The objects that it is measured from, which must have come to their own places first. */
  readonly anchors: readonly Id[];
  /** The object that all its places are on or in. Without one they are on the table. */
  readonly host?: Id;
  /** A strict order, if it has one, in which its object comes after its anchors: a cycle in that is a contradiction. */
  readonly order?: string;
  /** Its places are on the table itself, so only the bottom of a tower can be in it. */
  readonly grounded?: boolean;
  /** The objects that none of its places are on or in. */
  readonly shuns?: readonly Id[];
  /** An area that holds all its places, while its anchors stay where they are. */
  bounds?(scene: Scene): Area;
  /** Whether an object is at one of its places, with `margin` metres to spare. */
  accepts(scene: Scene, object: SceneObject, margin: number): boolean;
  /** A place that it is likely to accept, with the yaw if that matters. Attempt 0 is the best; later ones stray more. */
  propose(scene: Scene, object: SceneObject, rng: Rng, attempt: number): Proposal;
}

export interface Proposal {
  readonly point: Point;
  readonly yaw?: Pose["yaw"];
}

/** What a layout asks of one object: to rest centred on its supports, or to be in all of its spots. */
export interface Demand {
  readonly supports: readonly Id[];
  readonly spots: readonly Spot[];
}

/** One way to satisfy a goal. An object that it leaves out may end anywhere. */
export type Layout = ReadonlyMap<Id, Demand>;

/** The order of what rests on or in what. */
export const ABOVE = "above";

/** How far off centre an object may be and still be centred, in metres. */
const CENTRING_TOLERANCE = 0.01;

export function centreOf(objects: readonly SceneObject[]): Point {
  const mean = (axis: 0 | 1) => objects.reduce((sum, { pose }) => sum + pose.position[axis], 0) / objects.length;
  return [mean(0), mean(1)];
}

export function restsCentredOn(object: SceneObject, supports: readonly SceneObject[]): boolean {
  return supports.every(({ id }) => object.supports.includes(id)) &&
    planarDistance(object.pose.position, centreOf(supports)) <= CENTRING_TOLERANCE;
}

/** The objects that must be in their final places before a demand can be met. */
export function prerequisitesOf({ supports, spots }: Demand): readonly Id[] {
  return spots.length === 0 ? supports : spots.flatMap(({ anchors }) => anchors);
}

/** A layout in the making. Each condition adds its demands, and makes its free choices through it. */
export class Draft {
  /** Why the demands so far cannot all be met. */
  conflict: string | undefined;
  /** Whether a free choice was made. If none was, a conflict is the goal's own. */
  chose = false;
  readonly #supports = new Map<Id, readonly Id[]>();
  readonly #spots = new Map<Id, Spot[]>();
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
      return narrowed.length > 0 && this.rng() < 1 - 0.25 / this.scene.objects.length ? narrowed : kept;
    }, items);
    return choose(this.rng, preferred);
  }

  shuffle<T>(items: readonly T[]): readonly T[] {
    return items.length < 2 ? items : shuffled(this.rng, items);
  }

  isDemanded(id: Id): boolean {
    return this.#supports.has(id) || this.#spots.has(id);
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
      this.refuse(`${nameOf(this.scene, id)} cannot rest on both ${first} and ${second}`);
    } else if (rival !== undefined && rival !== id) {
      this.refuse(`${nameAll(this.scene, [rival, id])} cannot both be centred on ${nameAll(this.scene, supports)}`);
    } else this.#supports.set(id, supports);
  }

  /** Asks that an object be at one of a spot's places. */
  confine(id: Id, spot: Spot): void {
    this.#spots.set(id, [...this.#spots.get(id) ?? [], spot]);
  }

  refuse(reason: string): void {
    this.conflict ??= reason;
  }

  /** The layout, unless there is a conflict. */
  finish(): Layout | undefined {
    const orders = new Set([ABOVE, ...[...this.#spots.values()].flat().flatMap(({ order }) => order ?? [])]);
    for (const order of orders) this.#refuseCycleIn(order);
    if (this.conflict) return undefined;
    const layout = new Map<Id, Demand>([...this.#supports].map(([id, supports]) => [id, { supports, spots: [] }]));
    // A tower is wherever its bottom is, so what is asked of any of its objects is asked of that one.
    for (const [id, spots] of this.#spots) {
      const bottom = this.#bottomOf(id);
      if (bottom !== id && spots.some(({ grounded }) => grounded)) {
        this.refuse(`${nameOf(this.scene, id)} cannot be both on the table and on another object`);
      }
      layout.set(bottom, { supports: [], spots: [...layout.get(bottom)?.spots ?? [], ...spots] });
    }
    for (const [id, { spots }] of layout) {
      if (spots.length < 2) continue;
      this.#refuseRivalHosts(id, layout);
      this.#refuseRivalSpots(id, spots);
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
    const hostsOf = (guest: Id) => layout.get(guest)?.spots.flatMap(({ host }) => host ?? []) ?? [];
    const isWithin = (inner: Id, outer: Id) =>
      hostsOf(inner).includes(outer) || beneath(this.scene, objectOf(this.scene, inner)).some((o) => o.id === outer);
    const hosts = [...new Set(hostsOf(id))].filter((host) => objectOf(this.scene, host).form !== "zone");
    const [a, b] = hosts;
    if (a !== undefined && b !== undefined && !isWithin(a, b) && !isWithin(b, a)) {
      this.refuse(`${nameOf(this.scene, id)} cannot be in or on both ${nameAll(this.scene, [a, b])}`);
    }
  }

  #refuseRivalSpots(id: Id, spots: readonly Spot[]): void {
    const { scene } = this;
    const shunned = spots.find(({ host }) => host !== undefined && spots.some(({ shuns }) => shuns?.includes(host)));
    if (shunned?.host !== undefined) {
      this.refuse(`${nameOf(scene, id)} cannot be both within and outside ${nameOf(scene, shunned.host)}`);
    }
    const areas = spots.flatMap((spot) => spot.anchors.length === 0 && spot.bounds?.(scene) || []);
    if (areas.some((area) => areas.some((other) => !areasOverlap(area, other)))) {
      this.refuse(`${nameOf(scene, id)} cannot be in two parts of the table at once`);
    }
  }

  #refuseCycleIn(order: string): void {
    const cycle = cycleAmong([...this.#supports.keys(), ...this.#spots.keys()], (id) => [
      ...order === ABOVE ? this.#supports.get(id) ?? [] : [],
      ...this.#spots.get(id)?.flatMap((spot) => spot.order === order ? spot.anchors : []) ?? [],
    ]);
    if (cycle) {
      this.refuse(`${nameAll(this.scene, cycle)} would each have to be ${order.replaceAll("_", " ")} the other`);
    }
  }

  /** Objects that are measured from each other cannot all wait. One goes first, and the goal's own check judges the rest. */
  #breakCycles(layout: Map<Id, Demand>): void {
    const waitsFor = (id: Id) => layout.has(id) ? prerequisitesOf(layout.get(id)!) : [];
    for (let cycle; (cycle = cycleAmong(layout.keys(), waitsFor));) {
      const members: readonly Id[] = cycle;
      const first = choose(this.#rng, members.filter((id) => layout.get(id)!.spots.length > 0))!;
      const spots = layout.get(first)!.spots.filter(({ anchors }) => !anchors.some((id) => members.includes(id)));
      if (spots.length > 0) layout.set(first, { supports: [], spots });
      else layout.delete(first);
    }
  }
}
