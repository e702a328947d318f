import { z } from "zod";
import { quoteAll } from "../../errors.ts";
import { LIMITS } from "../../input/limits.ts";
import { childIfAny, children, isList, type Source } from "../../input/parse.ts";
import { nameOf } from "../../option.ts";
import { beneath, findObject, type Id, type Scene, type SceneObject } from "../../scene.ts";
import type { Goal } from "../goal.ts";
import type { PlacementRegion } from "../layout/layout.ts";
import { isSurface, within } from "../placement/hosts.ts";
import { atPoint } from "../placement/points.ts";
import { type Description, descriptionSchema, namesOr, type Selector } from "./description.ts";
import { inRegion, REGION_NAMES, regionsNamed, unknownRegion } from "./regions.ts";
import { idsOf, type Scope, select, type Selection } from "./selector.ts";

/** One condition of the goal language. Its key is the one that it is registered under. */
export interface ConditionDefinition<Value = unknown, Modifiers = unknown> {
  /** When it holds, for the JSON Schema. */
  readonly description: string;
  /** What follows its key. */
  readonly value: z.ZodType<Value>;
  /** The keys that may stand beside it. Conditions that share a key share its schema. */
  readonly modifiers?: z.ZodType<Modifiers> & Pick<z.ZodObject, "shape">;
  ground(clause: Clause<Value, Modifiers>): Goal;
}

/** Gives `ground` the types of the schemas. */
export const defineCondition = <Value, Modifiers = object>(
  definition: ConditionDefinition<Value, Modifiers>,
): ConditionDefinition<Value, Modifiers> => definition;

/** A spot with a name, such as "in the top left corner". */
export interface Place {
  readonly region: PlacementRegion;
  words(scene: Scene): string;
}

/** Thrown when a selector matches nothing. It is an error, unless the clause is read once for each colour or kind. */
export class NothingMatches extends Error {
  constructor(readonly source: Source, scene: Scene) {
    const labels = quoteAll(new Set(scene.objects.map(({ label }) => label)));
    super(`nothing matches ${JSON.stringify(source.value)}. Labels on the table: ${labels}`);
  }
}

/** `[x, y]` in metres, a region's name, objects to be in or on, or a list of places of which any will do. */
export type PlaceSpec = readonly [x: number, y: number] | string | number | Description | readonly PlaceSpec[];

export const pointSchema: z.ZodType<readonly [x: number, y: number]> = z
  .tuple([z.number(), z.number()], "expected [x, y] in metres");

export const placeSchema: z.ZodType<PlaceSpec> = z.union([
  ...namesOr("a region, an object or [x, y]"),
  z.array(z.lazy(() => placeSchema)).min(1, "expected at least one place"),
  pointSchema,
  descriptionSchema,
]).meta({
  id: "place",
  description: "[x, y] in metres, an id or a description of objects to be in or on, a list of places of which any " +
    `will do, or a region of the table: ${REGION_NAMES.join(", ")}.`,
});

/** A list of just these items. `roles` names them in the error. */
export const tupleOf = <const T extends readonly [z.ZodType, ...z.ZodType[]]>(
  roles: string,
  ...items: T
): z.ZodType<Readonly<z.infer<z.ZodTuple<T, null>>>> =>
  z.tuple(items, `expected [${roles}]; several objects go in a list of their own`);

/** One key of a goal, with its value and its modifiers, and the means to ground them. */
export class Clause<Value = unknown, Modifiers = unknown> {
  readonly scene: Scene;
  readonly modifiers: Modifiers;

  constructor(readonly value: Source<Value>, readonly entry: Source<Modifiers>, readonly scope: Scope) {
    this.scene = scope.scene;
    this.modifiers = entry.value;
  }

  select(source: Source<Selector>, scope: Scope = this.scope): Selection {
    const selection = select(source, scope);
    if (selection.count === 0) throw new NothingMatches(source, this.scene);
    return selection;
  }

  /** The objects to be sent somewhere. "Everything" has containers too, but no destination nor what one stands on. */
  subjects(source: Source<Selector>): Selection {
    const staying = [...this.scope.destinations ?? []].flatMap((it) => [it, ...beneath(this.scene, it)]);
    return this.select(source, { ...this.scope, staying });
  }

  /** The objects that others are sent to. */
  targets(source: Source<Selector>): Selection {
    const selection = this.select(source);
    const takesThings = (target: SceneObject) =>
      target.form === "container" || this.scene.objects.some((other) => isSurface(target, other));
    // Any object may be the one to be near or on, so such a choice sets none aside.
    if (selection.objects.every(takesThings)) selection.objects.forEach((it) => this.scope.destinations?.add(it));
    return selection;
  }

  /** The objects of a selector that leaves no choice among them. */
  all(source: Source<Selector>): Id[] {
    const selection = this.select(source);
    if (selection.count === selection.objects.length) return idsOf(selection);
    throw source.error(["any"], "no free choice can be made here; name the objects");
  }

  one(source: Source<Selector>): Id {
    const ids = idsOf(this.select(source));
    if (ids.length > 1) throw source.error([], `one object is needed here, and these match: ${quoteAll(ids)}`);
    return ids[0]!;
  }

  /** The value as a sequence of places to fill, each with the objects that may fill it. */
  slots(this: Clause<Selector>): Id[][] {
    const { value } = this.value;
    const tiers = isList(value) ? children({ ...this.value, value }) : [this.value];
    const slots = tiers.map((tier) => this.select(tier)).flatMap((selection) => {
      const ids = idsOf(selection);
      return selection.ordered ? ids.map((id) => [id]) : Array.from({ length: selection.count }, () => ids);
    });
    return atMostATableful(slots, this.value, "objects");
  }

  /** Coordinates, the regions of a name, or the objects of a selector: any of them will do. */
  places(source: Source<PlaceSpec>, crowd = 1): Place[] {
    const { value } = source, point = pointSchema.safeParse(value).data;
    if (point) return [{ region: atPoint(point), words: () => `at (${point.join(", ")})` }];
    if (isList(value)) {
      const places = children({ ...source, value }).flatMap((item) => this.places(item, crowd));
      return atMostATableful(places, source, "places");
    }
    const regions = typeof value === "string" ? regionsNamed(value) : [];
    if (regions.length > 0) {
      return regions.map((region) => ({
        region: inRegion(region, crowd),
        words: () => `${region.shape === "edge" ? "at" : "in"} the ${region.name}`,
      }));
    }
    if (typeof value === "string" && !findObject(this.scene, value)) throw source.error([], unknownRegion(value));
    return this.targets(source).objects.map(({ id, form }) => hostPlace(id, form === "solid" ? "on" : "in"));
  }

  /** The places of the modifier `at`, or just "anywhere" without it. */
  sites(this: Clause<unknown, { at?: PlaceSpec | undefined }>): (Place | undefined)[] {
    const at = childIfAny(this.entry, "at");
    return at ? this.places(at) : [undefined];
  }
}

function atMostATableful<T>(items: T[], source: Source, what: string): T[] {
  if (items.length <= LIMITS.objects) return items;
  throw source.error([], `more than the limit of ${LIMITS.objects} ${what}`);
}

export function hostPlace(host: Id, preposition: "in" | "on"): Place {
  return { region: within(host), words: (scene) => `${preposition} ${nameOf(scene, host)}` };
}
