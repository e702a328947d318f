import { z } from "zod";
import { isInArea, planarDistance, type Point, pointInArea, radiusOf, toBase } from "../../geometry.ts";
import { type Id, objectOf, type Scene, type SceneObject } from "../../scene.ts";
import { rounded } from "../../units.ts";
import { anyOf, type Condition, type Goal, goalOf } from "../goal.ts";
import type { LayoutBuilder } from "../layout/builder.ts";
import { centreOf, type PlacementRegion, restsCentredOn } from "../layout/layout.ts";
import { atPoint } from "../placement/points.ts";
import { type Clause, NothingMatches, type Place, placeSchema } from "../selectors/clause.ts";
import type { Selector } from "../selectors/description.ts";
import { describeSlots, fill, objectsIn, type Slots } from "./slots.ts";

/** Objects in fixed places relative to each other. */
export interface Formation {
  readonly name: string;
  /** For the first slots: places on the table, in metres, with their mean at the origin. */
  readonly points: readonly Point[];
  /** For the other slots: the earlier slots that each rests across. */
  readonly spans?: readonly (readonly number[])[];
  /** The turns about the vertical that it may have. */
  readonly turns: readonly number[];
}

/** How far an object may be from its point, in metres. */
const TOLERANCE = 0.012;

/** The gap between neighbours in a flat shape, in metres. */
export const GAP = 0.025;

/** The modifiers that `shapeGoal` and `spacingOf` read. */
export const shapeSchema = z.object({
  at: placeSchema.optional().describe("Where the tower or the shape stands, or has its centre."),
  spacing: z.number().positive().optional().describe("Centre to centre, in metres; by default, gaps of 2.5 cm."),
});

type ShapeClause = Clause<Selector, z.infer<typeof shapeSchema>>;

/** Objects that form a shape, at any of the places that a clause gives with `at`. */
export function shapeGoal(clause: ShapeClause, shape: Formation, slots: Slots): Goal {
  const sites = clause.sites(), hosts = sites.flatMap((place) => place?.region.host ?? []);
  if (hosts.every((id) => objectOf(clause.scene, id).form === "zone")) {
    const { spacing } = clause.modifiers, spaced = spacing ? `, with centres ${rounded(100 * spacing)} cm apart` : "";
    return anyOf(sites.map((place) => goalOf(inShape(shape, slots, place, spaced))));
  }
  throw clause.entry.error(["at"], `a ${shape.name} stands on the table or on a zone, not in or on another object`);
}

const pointsAt = ({ points }: Formation, [x, y]: Point, yaw: number): Point[] =>
  points.map((point) => toBase({ position: [x, y, 0], yaw }, point));

/** The centre that a shape has when one of its points is at a given place. */
function centreWith(point: Point, [x, y]: Point, yaw: number): Point {
  return toBase({ position: [x, y, 0], yaw }, [-point[0], -point[1]]);
}

/** Objects that form a shape on the table, with its centre at a place if one is given. */
function inShape(shape: Formation, slots: Slots, place: Place | undefined, spaced: string): Condition {
  const { points, spans = [], turns } = shape;

  function standsAt(scene: Scene, centre: Point, turn: number): boolean {
    const found: SceneObject[] = [], targets = pointsAt(shape, centre, turn);
    const fits = (slot: number, object: SceneObject) =>
      slot < points.length
        ? object.supports.length === 0 && planarDistance(object.pose.position, targets[slot]!) <= TOLERANCE
        : restsCentredOn(object, spans[slot - points.length]!.map((under) => found[under]!));
    for (const [slot, ids] of slots.entries()) {
      const object = ids.map((id) => objectOf(scene, id)).find((one) => !found.includes(one) && fits(slot, one));
      if (!object) return false;
      found.push(object);
    }
    if (!place) return true;
    const [x, y] = centreOf(found.slice(0, points.length));
    const middle = { ...found[0]!, pose: { position: [x, y, 0] as const, yaw: turn } };
    // In a corner, a long shape can have only its end.
    const parts = place.region.anchors.length === 0 ? [middle, ...found] : [middle];
    return parts.some((part) => place.region.accepts(scene, part, 0));
  }

  /** At the place; or else such that one object is where another condition wants it, or can stay; or anywhere. */
  function chooseCentre(builder: LayoutBuilder, turn: number): Point {
    const { scene, rng } = builder, slot = builder.choose([...points.keys()])!;
    const object = objectOf(scene, builder.choose(slots[slot]!)!);
    const pointIn = (region: PlacementRegion) => region.propose(scene, object, rng, rng() ** 2 * 20).point;
    if (place) return pointIn(place.region);
    const wanted = builder.regionsOf(object.id).find(({ bounds }) => bounds);
    if (wanted) return centreWith(points[slot]!, pointIn(wanted), turn);
    return rng() < 0.5 ? centreWith(points[slot]!, object.pose.position, turn) : pointInArea(scene.table.area, 0, rng);
  }

  return {
    objects: [...objectsIn(slots), ...place?.region.anchors ?? []],
    holds: (scene) =>
      slots[0]!.some((id) =>
        turns.some((turn) => standsAt(scene, centreWith(points[0]!, objectOf(scene, id).pose.position, turn), turn))
      ),
    layOut(builder) {
      const { scene } = builder, turn = builder.choose(turns)!;
      const inset = Math.max(...objectsIn(slots).map((id) => radiusOf(objectOf(scene, id))));
      const targets = shiftedInto(scene, pointsAt(shape, chooseCentre(builder, turn), turn), inset);
      if (!targets) return builder.refuse(`the ${shape.name} does not fit on the table`);
      const isThere = (id: Id, target?: Point) =>
        !!target && planarDistance(objectOf(scene, id).pose.position, target) < inset;
      const chosen = fill(slots, builder, ({ length }) => [
        (id) => isThere(id, targets[length]),
        (id) => !targets.some((target) => isThere(id, target)),
      ]);
      chosen?.forEach((id, slot) => {
        const target = targets[slot];
        if (target) builder.confine(id, atPoint(target, spans.length > 0 ? { yaw: turn } : { likelyYaw: turn }));
        else builder.restOn(id, spans[slot - points.length]!.map((under) => chosen[under]!));
      });
    },
    describe: (scene) =>
      `a ${shape.name}${place ? ` ${place.words(scene)}` : ""} of ${describeSlots(scene, slots)}${spaced}`,
  };
}

/** The points, all moved by the least that brings them onto the table. */
function shiftedInto({ table: { area } }: Scene, points: readonly Point[], inset: number): Point[] | undefined {
  const shift = (axis: 0 | 1) => {
    const along = points.map((point) => point[axis]);
    return Math.max(0, area.min[axis] + inset - Math.min(...along)) +
      Math.min(0, area.max[axis] - inset - Math.max(...along));
  };
  const shifted = points.map(([x, y]): Point => [x + shift(0), y + shift(1)]);
  return shifted.every((point) => isInArea(area, point)) ? shifted : undefined;
}

export const line = (count: number, spacing: number): Point[] =>
  Array.from({ length: count }, (_, i) => [(i - (count - 1) / 2) * spacing, 0]);

export const widthOf = ({ scene }: Clause, slots: Slots): number =>
  Math.max(...objectsIn(slots).flatMap((id) => objectOf(scene, id).size.slice(0, 2)));

export function spacingOf(clause: ShapeClause, slots: Slots): number {
  const width = widthOf(clause, slots), { spacing = width + GAP } = clause.modifiers;
  if (spacing < width) throw clause.entry.error(["spacing"], "the objects would overlap");
  return spacing;
}

export function slotsOf(clause: Clause<Selector>, least: number): Slots {
  const slots = clause.slots();
  if (slots.length >= least) return slots;
  const isOneOfManyGroups = clause.scope.among.length < clause.scene.objects.length;
  if (isOneOfManyGroups) throw new NothingMatches(clause.value, clause.scene);
  throw clause.value.error([], `at least ${least} objects are needed, and there are ${slots.length}`);
}
