import { bulkOf, planarDistance, topOf } from "../../geometry.ts";
import { nameAll } from "../../option.ts";
import { findObject, type SceneObject } from "../../scene.ts";
import { type Description, ORDER_KEYS, type ScopedDescription } from "./description.ts";
import { distanceTo, regionsNamed } from "./regions.ts";

/** A length in metres. The object with the least comes first. */
type Rank = (object: SceneObject) => number;

const SORTS: Record<NonNullable<Description["sort"]>, Rank> = {
  leftmost: ({ pose }) => -pose.position[1],
  rightmost: ({ pose }) => pose.position[1],
  topmost: ({ pose }) => -pose.position[0],
  bottommost: ({ pose }) => pose.position[0],
  biggest: (object) => -bulkOf(object),
  smallest: bulkOf,
  highest: (object) => -topOf(object),
  lowest: topOf,
};

/** Objects that rank closer than this, in metres, cannot be told apart by their rank. */
const TIE = 0.002;

/** A rank beyond any on a table. */
const LAST = 1000;

/** Some objects in the order that a description asks for, cut to its `first` or `nth`. Undefined if it asks for none. */
export function ranked(objects: readonly SceneObject[], description: ScopedDescription): SceneObject[] | undefined {
  const { first, nth, source, scene } = description, rank = rankOf(description);
  if (!rank) return undefined;
  const sorted = objects.toSorted((a, b) => rank(a) - rank(b));
  const [from, to] = nth === undefined ? [0, first ?? sorted.length] : [nth - 1, nth];
  for (const cut of [from, to]) {
    const before = sorted[cut - 1], after = sorted[cut];
    if (before && after && rank(after) - rank(before) < TIE) {
      throw source.error([], `${nameAll(scene, [before.id, after.id])} are tied. Name the one that you mean`);
    }
  }
  return sorted.slice(from, to);
}

function rankOf(description: ScopedDescription): Rank | undefined {
  const { sort, source, scene, objectsUnder } = description;
  const key = ORDER_KEYS.find((key) => description[key] !== undefined);
  if (key === undefined || key === "sort") return sort && SORTS[sort];

  const from = description[key], sign = key === "nearest" ? 1 : -1;
  const regions = typeof from === "string" && !findObject(scene, from) ? regionsNamed(from) : [];
  if (regions.length > 0) {
    return ({ pose }) => sign * Math.min(...regions.map((region) => distanceTo(region, pose.position, scene.table)));
  }
  const landmarks = objectsUnder(key)!;
  if (landmarks.length === 0) throw source.error([key], "nothing matches, so there is nothing to measure from");
  // An object is not its own neighbour, so it comes last either way.
  return (object) =>
    landmarks.includes(object)
      ? LAST + landmarks.indexOf(object)
      : sign * Math.min(...landmarks.map(({ pose }) => planarDistance(pose.position, object.pose.position)));
}
