import { nameAll, nameOf } from "../../option.ts";
import { type Id, objectOf, type Scene } from "../../scene.ts";
import type { Condition } from "../goal.ts";
import type { LayoutBuilder } from "../layout/builder.ts";
import type { Place } from "../selectors/clause.ts";

/** One destination for one object. */
export interface Way {
  /** Equal for the same destination, whichever object goes there. */
  readonly destination: string;
  readonly condition: Condition;
  /** What would bear the object. */
  readonly support?: Id | undefined;
  /** Such as "in the green bowl". */
  words(scene: Scene): string;
}

/** The condition that an object is at a place. */
export function placed(id: Id, { region, words }: Place): Condition {
  return {
    objects: [id, ...region.anchors],
    holds: (scene) => region.accepts(scene, objectOf(scene, id), 0),
    layOut: (builder) => builder.confine(id, region),
    describe: (scene) => `${nameOf(scene, id)} ${words(scene)}`,
  };
}

export function wayTo(id: Id, place: Place): Way {
  const { region, words } = place;
  return { destination: region.key, condition: placed(id, place), support: region.host, words };
}

export interface Assignment {
  readonly ways: ReadonlyMap<Id, readonly Way[]>;
  /** How many of the objects must take one of their ways. */
  readonly count: number;
  /** No two may share a destination. */
  readonly oneEach: boolean;
}

/** Objects to destinations, with every free choice that this leaves: which objects, and which destination for each. */
export function assign(assignment: Assignment): Condition[] {
  const { ways, count, oneEach } = assignment, all = [...ways.values()].flat();
  if (count === ways.size && all.length === count && (!oneEach || destinationsOf(all).size === count)) {
    return all.map(({ condition }) => condition);
  }
  // Search lays a goal out many times on one scene, and each time asks often which ways hold already.
  const standing = new WeakMap<Scene, Map<Id, readonly Way[]>>();
  const standingIn = (scene: Scene, id: Id) =>
    standing.getOrInsertComputed(scene, () => new Map())
      .getOrInsertComputed(id, () => ways.get(id)!.filter(({ condition }) => condition.holds(scene)));
  return [{
    objects: [...new Set(all.flatMap(({ condition }) => condition.objects))],
    holds: (scene) => matched(assignment, scene) >= count,
    layOut: (builder) => layOut(assignment, builder, (id) => standingIn(builder.scene, id)),
    parts: {
      ways: new Map([...ways].map(([id, ways]) => [id, ways.map(({ condition }) => condition)])),
      count,
      without(ids) {
        const kept = new Map([...ways].filter(([id]) => !ids.includes(id)));
        return assign({ ways: kept, count: Math.min(count, kept.size), oneEach });
      },
    },
    describe(scene) {
      const wordsOf = (id: Id) => ways.get(id)!.map(({ words }) => words(scene)).join(" or ");
      const groups = [...Map.groupBy(ways.keys(), wordsOf)].map(([words, ids]) => `${nameAll(scene, ids)} ${words}`);
      const which = count < ways.size ? `any ${count} of ` : "";
      return `${which}${groups.join(", ")}${oneEach ? ", no two at one place" : ""}`;
    },
  }];
}

const destinationsOf = (ways: readonly Way[]): Set<string> => new Set(ways.map(({ destination }) => destination));

/** The most objects that are at a destination, by augmenting paths where destinations may not be shared. */
function matched({ ways, oneEach }: Assignment, scene: Scene): number {
  const taken = new Map<string, Id>();
  const seat = (id: Id, tried: Set<string>): boolean =>
    ways.get(id)!.some(({ destination, condition }) => {
      if (tried.has(destination) || !condition.holds(scene)) return false;
      tried.add(destination);
      const rival = oneEach ? taken.get(destination) : undefined;
      if (rival !== undefined && !seat(rival, tried)) return false;
      taken.set(destination, id);
      return true;
    });
  return [...ways.keys()].filter((id) => seat(id, new Set())).length;
}

/** How many objects can only be on or in each other, so that none of them could be at the bottom. */
function countUnsupported(ways: Assignment["ways"], scene: Scene): number {
  const left = new Set(ways.keys().filter((id) => objectOf(scene, id).form !== "zone"));
  const hasBase = (id: Id) => ways.get(id)!.some(({ support }) => support === undefined || !left.has(support));
  for (let id; (id = left.values().find(hasBase)) !== undefined;) left.delete(id);
  return left.size;
}

function layOut({ ways, count, oneEach }: Assignment, builder: LayoutBuilder, standing: (id: Id) => readonly Way[]) {
  const { scene } = builder, destinations = oneEach ? destinationsOf([...ways.values()].flat()).size : Infinity;
  if (destinations < count) {
    return builder.refuse(`${count} objects cannot each have a place of their own among ${destinations}`);
  }
  const unsupported = count === ways.size ? countUnsupported(ways, scene) : 0;
  if (unsupported > 0) {
    return builder.refuse(
      `${unsupported} objects cannot each be on or in another of them: one has to be at the bottom`,
    );
  }
  const used = new Set<string>(), left = new Set(ways.keys());
  const isOpen = ({ destination }: Way) => !oneEach || !used.has(destination);
  for (let n = 0; n < count; n++) {
    const id = builder.choose([...left], (id) => standing(id).some(isOpen), (id) => !builder.isConstrained(id))!;
    const suits = ({ support }: Way) =>
      support === undefined || (!builder.isTaken(support) && builder.suits(id, support));
    const way = builder.choose(ways.get(id)!.filter(isOpen), (way) => standing(id).includes(way), suits);
    if (!way) return builder.refuse(`no place of its own is left for ${nameOf(scene, id)}`);
    left.delete(id);
    used.add(way.destination);
    way.condition.layOut(builder);
  }
}
