import { z } from "zod";
import { describes } from "../catalogue.ts";
import { isInArea, planarDistance, topOf } from "../geometry.ts";
import type { Spot } from "../layout.ts";
import { nameAll } from "../option.ts";
import { child, parse, quoteAll, type Source } from "../parse.ts";
import { beneath, findObject, heldObject, type Id, loadOf, type Scene, type SceneObject } from "../scene.ts";
import { idSchema } from "../scene_file.ts";
import { nextTo, SIDES, toSideOf, within } from "../spots.ts";
import { areaOf, focusOf, REGION_NAMES, regionsNamed, type TableRegion } from "./regions.ts";

/** The objects that a selector names, judged on the scene before any move. */
export interface Selection {
  readonly objects: readonly SceneObject[];
  /** How many of them are meant. Fewer than all is a free choice. */
  readonly count: number;
  /** Their order was asked for. */
  readonly ordered: boolean;
}

/** Where selectors look. */
export interface Scope {
  readonly scene: Scene;
  /** The objects that a description may pick from. An id may name any object. */
  readonly among: readonly SceneObject[];
}

const volumeOf = ({ size }: SceneObject): number => Math.cbrt(size[0] * size[1] * size[2]);

/** Each gives a length in metres, the least first. */
const ORDERS = {
  leftmost: ({ pose }) => -pose.position[1],
  rightmost: ({ pose }) => pose.position[1],
  topmost: ({ pose }) => -pose.position[0],
  bottommost: ({ pose }) => pose.position[0],
  biggest: (object) => -volumeOf(object),
  smallest: volumeOf,
  highest: (object) => -topOf(object),
  lowest: topOf,
} satisfies Record<string, (object: SceneObject) => number>;

/** Objects that rank closer than this, in metres, cannot be told apart by their rank. */
const TIE = 0.002;

const nested = z.unknown().optional();

const descriptionSchema = z.strictObject({
  label: z.union([z.string().min(1), z.array(z.string().min(1)).min(1)]).optional(),
  among: nested,
  except: nested,
  covered: z.boolean().optional(),
  on: nested,
  in: nested,
  under: nested,
  near: nested,
  left_of: nested,
  right_of: nested,
  behind: nested,
  in_front_of: nested,
  region: z.string().optional(),
  copies: z.union([z.int().positive(), z.enum(["odd", "even", "most", "fewest"])]).optional(),
  sort: z.enum(Object.keys(ORDERS) as (keyof typeof ORDERS)[]).optional(),
  nearest: nested,
  farthest: nested,
  first: z.int().positive().optional(),
  nth: z.int().positive().optional(),
  any: z.int().positive().optional(),
});

type Description = z.infer<typeof descriptionSchema>;

export const idsOf = ({ objects }: Selection): Id[] => objects.map(({ id }) => id);

/** Resolves an id, a list or a description. A description may match nothing. */
export function select(source: Source, scope: Scope): Selection {
  const { value } = source;
  if (Array.isArray(value)) {
    const parts = value.map((_, i) => select(child(source, i), scope));
    const free = parts.findIndex(({ objects, count }) => count < objects.length);
    if (free >= 0) throw source.error([free], '"any" cannot be used within a list; use "among" with "any"');
    const objects = [...new Set(parts.flatMap(({ objects }) => objects))];
    return { objects, count: objects.length, ordered: false };
  }
  if (typeof value === "object" && value !== null) return described(parse(descriptionSchema, source), source, scope);

  const name = parse(idSchema, source), { objects } = scope.scene;
  const alike = objects.filter(({ id, label }) =>
    [id, label].some((text) => text.toLowerCase() === name.toLowerCase())
  );
  const object = findObject(scope.scene, name) ?? (alike.length === 1 ? alike[0] : undefined);
  if (object) return { objects: [object], count: 1, ordered: true };
  const ids = quoteAll((alike.length > 0 ? alike : objects).map(({ id }) => id));
  const hint = heldObject(scope.scene) ? ". If the arm hides it, run `afford point --home` first" : "";
  throw source.error(
    [],
    `${alike.length > 0 ? "ambiguous" : "unknown"} object ${quoteAll([name])}. Valid ids: ${ids}${hint}`,
  );
}

export function readRegions(source: Source): TableRegion[] {
  const regions = typeof source.value === "string" ? regionsNamed(source.value) : [];
  if (regions.length > 0) return regions;
  throw source.error([], `unknown region ${JSON.stringify(source.value)}. Valid regions: ${REGION_NAMES.join(", ")}`);
}

function described(description: Description, source: Source, scope: Scope): Selection {
  const { label, among, copies, first, nth, any } = description;
  const solids = scope.among.filter(({ form, fixed }) => label !== undefined || (form === "solid" && !fixed));
  const pool = among === undefined
    ? solids
    : select(child(source, "among"), scope).objects.filter((o) => scope.among.includes(o));
  const matching = filtersOf(description, source, scope.scene).reduce((kept, keeps) => kept.filter(keeps), pool);
  const counted = copies === undefined ? matching : withCopies(matching, copies);

  const rank = rankOf(description, source, scope.scene);
  if (!rank && (first ?? nth) !== undefined) {
    throw source.error([], '"first" and "nth" need "sort", "nearest" or "farthest"');
  }
  const sorted = rank ? counted.toSorted((a, b) => rank(a) - rank(b)) : counted;
  const [from, to] = nth === undefined ? [0, first ?? sorted.length] : [nth - 1, nth];
  const needed = Math.max(to, any ?? 0);
  if (sorted.length > 0 && needed > sorted.length) {
    throw source.error([], `${needed} objects are asked for, and only ${sorted.length} match`);
  }
  for (const cut of [from, to]) {
    const [a, b] = [sorted[cut - 1], sorted[cut]];
    if (rank && a && b && rank(b) - rank(a) < TIE) {
      throw source.error([], `${nameAll(scope.scene, [a.id, b.id])} are tied`);
    }
  }
  const objects = sorted.slice(from, to);
  return {
    objects,
    count: Math.min(any ?? Infinity, objects.length),
    ordered: rank !== undefined && any === undefined,
  };
}

function filtersOf(description: Description, source: Source, scene: Scene): ((object: SceneObject) => boolean)[] {
  const others = (key: keyof Description) => select(child(source, key), { scene, among: scene.objects }).objects;
  const accepted = (spots: Spot[], quantifier: "some" | "every") => (object: SceneObject) =>
    spots.length > 0 &&
    spots[quantifier]((spot) => !spot.anchors.includes(object.id) && spot.accepts(scene, object, 0));
  const hosted = (key: "on" | "in") => accepted(others(key).map(({ id }) => within(id)), "some");
  const beside = (side: keyof typeof SIDES) =>
    accepted(others(side).map(({ id }) => toSideOf([id], side, "anywhere")), "every");
  const among = (objects: readonly SceneObject[], wanted: boolean) => (object: SceneObject) =>
    objects.includes(object) === wanted;

  const filters = {
    label: () => ({ label }) => [description.label!].flat().some((words) => describes(words, label)),
    except: () => among(others("except"), false),
    covered: () => (object) => isCovered(scene, object) === description.covered,
    on: () => description.on === "table" ? ({ supports }) => supports.length === 0 : hosted("on"),
    in: () => hosted("in"),
    under: () => among(others("under").flatMap((above) => beneath(scene, above)), true),
    near: () => accepted(others("near").map(({ id }) => nextTo(id)), "some"),
    left_of: () => beside("left_of"),
    right_of: () => beside("right_of"),
    behind: () => beside("behind"),
    in_front_of: () => beside("in_front_of"),
    region() {
      const areas = readRegions(child(source, "region")).map((region) => areaOf(region, scene.table));
      return ({ pose }) => areas.some((area) => isInArea(area, pose.position));
    },
  } satisfies { [K in keyof Description]?: () => (object: SceneObject) => boolean };
  return (Object.keys(filters) as (keyof typeof filters)[]).filter((key) => key in description).map((key) =>
    filters[key]()
  );
}

function isCovered(scene: Scene, object: SceneObject): boolean {
  if (object.form !== "zone") return loadOf(scene, object.id).length > 0;
  return scene.objects.some((other) => other.form !== "zone" && within(object.id).accepts(scene, other, 0));
}

/** Those whose label so many of them have. */
function withCopies(objects: readonly SceneObject[], copies: NonNullable<Description["copies"]>): SceneObject[] {
  const groups = [...Map.groupBy(objects, ({ label }) => label.toLowerCase()).values()];
  const sizes = groups.map(({ length }) => length);
  const fits = (size: number) =>
    typeof copies === "number" ? size === copies : {
      odd: size % 2 === 1,
      even: size % 2 === 0,
      most: size === Math.max(...sizes),
      fewest: size === Math.min(...sizes),
    }[copies];
  return groups.filter(({ length }) => fits(length)).flat();
}

function rankOf(description: Description, source: Source, scene: Scene): ((object: SceneObject) => number) | undefined {
  const [key, second] = (["sort", "nearest", "farthest"] as const).filter((key) => key in description);
  if (second) throw source.error([second], `give only one of "sort", "nearest" and "farthest"`);
  if (key === undefined || key === "sort") return description.sort && ORDERS[description.sort];

  const from = child(source, key), sign = key === "nearest" ? 1 : -1;
  const regions = typeof from.value === "string" && !findObject(scene, from.value) ? regionsNamed(from.value) : [];
  if (regions.length > 0) {
    return (object) => sign * Math.min(...regions.map((region) => distanceTo(region, object, scene)));
  }
  const { objects } = select(from, { scene, among: scene.objects });
  if (objects.length === 0) throw from.error([], "nothing matches, so there is nothing to measure from");
  // An object is not its own neighbour, so it comes last either way.
  return (object) =>
    objects.includes(object)
      ? Number.MAX_SAFE_INTEGER + objects.indexOf(object)
      : sign * Math.min(...objects.map(({ pose }) => planarDistance(pose.position, object.pose.position)));
}

function distanceTo(region: TableRegion, { pose: { position } }: SceneObject, { table }: Scene): number {
  const focus = focusOf(region, table), axis = region.side[0] === 0 ? 1 : 0;
  return region.shape === "edge" ? Math.abs(position[axis] - focus[axis]) : planarDistance(position, focus);
}
