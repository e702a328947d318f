import { z } from "zod";
import type { Point } from "../../geometry.ts";
import { LIMITS } from "../../input/limits.ts";
import { child, parse, quoteAll, type Source } from "../../input/parse.ts";
import { nameOf } from "../../option.ts";
import { findObject, type Id, type Scene } from "../../scene.ts";
import type { Goal } from "../goal.ts";
import type { PlacementRegion } from "../layout/layout.ts";
import { within } from "../placement/hosts.ts";
import { atPoint } from "../placement/points.ts";
import { inRegion, readRegions, regionsNamed } from "./regions.ts";
import { idsOf, type Scope, select, type Selection } from "./selector.ts";

/** How one key of the goal language is read. */
export interface ConditionReader {
  /** The keys that may stand beside it. */
  readonly modifiers?: readonly string[];
  read(clause: Clause): Goal;
}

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

export const pointSchema: z.ZodType<Point> = z.tuple([z.number(), z.number()], "expected [x, y] in metres");

/** One key of a goal, with its value and its modifiers, and the means to read them. */
export class Clause {
  readonly scene: Scene;
  readonly value: Source;

  constructor(readonly entry: Source, key: string, readonly scope: Scope) {
    this.scene = scope.scene;
    this.value = child(entry, key);
  }

  /** The items of a value that must be a list of just these. */
  items<const T extends readonly string[]>(...roles: T): { [K in keyof T]: Source } {
    const { value } = this.value;
    if (!Array.isArray(value) || value.length !== roles.length) {
      throw this.value.error([], `expected [${roles.join(", ")}]; several objects go in a list of their own`);
    }
    return roles.map((_, i) => child(this.value, i)) as { [K in keyof T]: Source };
  }

  has(modifier: string): boolean {
    return child(this.entry, modifier).value !== undefined;
  }

  modifier<T>(key: string, schema: z.ZodType<T>): T | undefined {
    return parse(schema.optional(), child(this.entry, key));
  }

  select(source: Source): Selection {
    const selection = select(source, this.scope);
    if (selection.count === 0) throw new NothingMatches(source, this.scene);
    return selection;
  }

  /** The objects of a selector that leaves no choice among them. */
  all(source: Source): Id[] {
    const selection = this.select(source);
    if (selection.count === selection.objects.length) return idsOf(selection);
    throw source.error(["any"], "no free choice can be made here; name the objects");
  }

  one(source: Source): Id {
    const ids = idsOf(this.select(source));
    if (ids.length > 1) throw source.error([], `one object is needed here, and these match: ${quoteAll(ids)}`);
    return ids[0]!;
  }

  /** The value as a sequence of places to fill, each with the objects that may fill it. */
  slots(): Id[][] {
    const { value } = this.value;
    const tiers = Array.isArray(value) ? value.map((_, i) => child(this.value, i)) : [this.value];
    const slots = tiers.map((tier) => this.select(tier)).flatMap((selection) => {
      const ids = idsOf(selection);
      return selection.ordered ? ids.map((id) => [id]) : Array.from({ length: selection.count }, () => ids);
    });
    return atMostATableful(slots, this.value, "objects");
  }

  /** Coordinates, the regions of a name, or the objects of a selector: any of them will do. */
  places(source: Source, crowd = 1): Place[] {
    const { value } = source;
    if (Array.isArray(value) && value.length === 2 && value.every((n) => typeof n === "number")) {
      return [{ region: atPoint(parse(pointSchema, source)), words: () => `at (${value.join(", ")})` }];
    }
    if (Array.isArray(value) && value.length === 0) throw source.error([], "expected at least one place");
    if (Array.isArray(value)) {
      return atMostATableful(value.flatMap((_, i) => this.places(child(source, i), crowd)), source, "places");
    }
    if (typeof value === "string" && (regionsNamed(value).length > 0 || !findObject(this.scene, value))) {
      return readRegions(source).map((region) => ({
        region: inRegion(region, crowd),
        words: () => `${region.shape === "edge" ? "at" : "in"} the ${region.name}`,
      }));
    }
    return this.select(source).objects.map(({ id, form }) => hostPlace(id, form === "solid" ? "on" : "in"));
  }

  /** The places of the modifier `at`, or just "anywhere" without it. */
  sites(): (Place | undefined)[] {
    return this.has("at") ? this.places(child(this.entry, "at")) : [undefined];
  }
}

function atMostATableful<T>(items: T[], source: Source, what: string): T[] {
  if (items.length <= LIMITS.objects) return items;
  throw source.error([], `more than the limit of ${LIMITS.objects} ${what}`);
}

export function hostPlace(host: Id, preposition: "in" | "on"): Place {
  return { region: within(host), words: (scene) => `${preposition} ${nameOf(scene, host)}` };
}
