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
  return {
    destination: place.region.key,
    condition: placed(id, place),
    support: place.region.host,
    words: place.words,
  };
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
  return [{
    objects: [...new Set(all.flatMap(({ condition }) => condition.objects))],
    holds: (scene) => matched(assignment, scene) >= count,
    layOut: (builder) => layOut(assignment, builder),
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

function layOut({ ways, count, oneEach }: Assignment, builder: LayoutBuilder): void {
  const { scene } = builder, destinations = destinationsOf([...ways.values()].flat()).size;
  if (oneEach && destinations < count) {
    return builder.refuse(`${count} objects cannot each have a place of their own among ${destinations}`);
  }
  const used = new Set<string>(), left = new Set(ways.keys());
  const open = (id: Id) => ways.get(id)!.filter(({ destination }) => !oneEach || !used.has(destination));
  const stands = ({ condition }: Way) => condition.holds(scene);
  for (let n = 0; n < count; n++) {
    const id = builder.choose([...left], (id) => open(id).some(stands), (id) => !builder.isConstrained(id))!;
    const suits = ({ support }: Way) =>
      support === undefined || (!builder.isTaken(support) && builder.suits(id, support));
    const way = builder.choose(open(id), stands, suits);
    if (!way) return builder.refuse(`no place of its own is left for ${nameOf(scene, id)}`);
    left.delete(id);
    used.add(way.destination);
    way.condition.layOut(builder);
  }
}
