import { z } from "zod";
import { isInArea, planarDistance, type Point, pointAround, pointInArea, radiusOf, toBase } from "../geometry.ts";
import { anyOf, type Condition, type Goal, goalOf } from "../goal.ts";
import { type Clause, type ConditionReader, NothingMatches, type Place, pointSchema } from "../language/clause.ts";
import { centreOf, type Draft, restsCentredOn } from "../layout.ts";
import { nameOf } from "../option.ts";
import { child } from "../parse.ts";
import { type Id, objectOf, type Scene, type SceneObject } from "../scene.ts";
import { atPoint, offsetFrom } from "../spots/points.ts";
import { describeSlots, fill, objectsIn, type Slots, without } from "./slots.ts";

/** Objects in fixed places relative to each other. */
export interface Shape {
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

const pointsAt = ({ points }: Shape, [x, y]: Point, yaw: number): Point[] =>
  points.map((point) => toBase({ position: [x, y, 0], yaw }, point));

/** The centre that a shape has when one of its points is at a given place. */
function centreWith(point: Point, [x, y]: Point, yaw: number): Point {
  return toBase({ position: [x, y, 0], yaw }, [-point[0], -point[1]]);
}

/** Objects that form a shape on the table, with its centre at a place if one is given. */
export function figure(shape: Shape, slots: Slots, place?: Place): Condition {
  const { points, spans = [], turns } = shape;

  function standsAt(scene: Scene, centre: Point, turn: number): boolean {
    const found: SceneObject[] = [], targets = pointsAt(shape, centre, turn);
    const fits = (slot: number, object: SceneObject) =>
      slot < points.length
        ? object.supports.length === 0 && planarDistance(object.pose.position, targets[slot]!) <= TOLERANCE
        : restsCentredOn(object, spans[slot - points.length]!.map((under) => found[under]!));
    const complete = slots.every((ids, slot) => {
      const object = ids.map((id) => objectOf(scene, id)).find((object) =>
        !found.includes(object) && fits(slot, object)
      );
      return object && found.push(object);
    });
    if (!complete || !place) return complete;
    // In a corner, a long figure can have only its end.
    const [x, y] = centreOf(found.slice(0, points.length));
    const middle = { ...found[0]!, pose: { position: [x, y, 0] as const, yaw: turn } };
    return [middle, ...place.spot.anchors.length === 0 ? found : []].some((object) =>
      place.spot.accepts(scene, object, 0)
    );
  }

  /** At the place; or else such that one object can stay, or anywhere. */
  function chooseCentre(draft: Draft, turn: number): Point {
    const { scene, rng } = draft, slot = draft.choose([...points.keys()])!;
    const object = objectOf(scene, draft.choose(slots[slot]!)!);
    if (place) return place.spot.propose(scene, object, rng, rng() ** 2 * 20).point;
    return rng() < 0.5 ? centreWith(points[slot]!, object.pose.position, turn) : pointInArea(scene.table.area, 0, rng);
  }

  return {
    objects: [...objectsIn(slots), ...place?.spot.anchors ?? []],
    holds: (scene) =>
      slots[0]!.some((id) =>
        turns.some((turn) => standsAt(scene, centreWith(points[0]!, objectOf(scene, id).pose.position, turn), turn))
      ),
    layOut(draft) {
      const { scene } = draft, turn = draft.choose(turns)!;
      const inset = Math.max(...objectsIn(slots).map((id) => radiusOf(objectOf(scene, id))));
      const targets = shiftedInto(scene, pointsAt(shape, chooseCentre(draft, turn), turn), inset);
      if (!targets) return draft.refuse(`the ${shape.name} does not fit on the table`);
      const isThere = (id: Id, target?: Point) =>
        !!target && planarDistance(objectOf(scene, id).pose.position, target) < inset;
      const chosen = fill(slots, draft, ({ length }) => [
        (id) => isThere(id, targets[length]),
        (id) => !targets.some((target) => isThere(id, target)),
      ]);
      chosen?.forEach((id, slot) => {
        if (slot < points.length) {
          draft.confine(id, atPoint(targets[slot]!, spans.length > 0 ? { yaw: turn } : { likelyYaw: turn }));
        } else draft.restOn(id, spans[slot - points.length]!.map((under) => chosen[under]!));
      });
    },
    describe: (scene) => `a ${shape.name}${place ? ` ${place.words(scene)}` : ""} of ${describeSlots(scene, slots)}`,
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

/** Each direction's turn of a row whose first object is at its own -x end. */
const DIRECTIONS = {
  "left to right": [-Math.PI / 2],
  "right to left": [Math.PI / 2],
  "top to bottom": [Math.PI],
  "bottom to top": [0],
  "diagonal": [-Math.PI * 3 / 4, Math.PI * 3 / 4],
};

/** The gap between neighbours in a flat figure, and in a pyramid, in metres. */
const GAP = 0.025, PYRAMID_GAP = 0.006;

const line = (count: number, spacing: number): Point[] =>
  Array.from({ length: count }, (_, i) => [(i - (count - 1) / 2) * spacing, 0]);

const circle = (count: number, radius: number): Point[] =>
  Array.from(
    { length: count },
    (_, i) => pointAround([0, 0], radius, (count === 4 ? -Math.PI / 4 : 0) - 2 * Math.PI * i / count),
  );

const widthOf = ({ scene }: Clause, slots: Slots): number =>
  Math.max(...objectsIn(slots).flatMap((id) => objectOf(scene, id).size.slice(0, 2)));

const spacingOf = (clause: Clause, slots: Slots): number =>
  clause.modifier("spacing", z.number().min(widthOf(clause, slots), "the objects would overlap")) ??
    widthOf(clause, slots) + GAP;

function atLeast(count: number, clause: Clause): Slots {
  const slots = clause.slots();
  const isOneOfManyGroups = clause.scope.among.length < clause.scene.objects.length;
  if (slots.length < count && isOneOfManyGroups) throw new NothingMatches(clause.value, clause.scene);
  if (slots.length < count) {
    throw clause.value.error([], `at least ${count} objects are needed, and there are ${slots.length}`);
  }
  return slots;
}

function sited(clause: Clause, shape: Shape, slots: Slots): Goal {
  return anyOf(
    clause.sites().map((place) => {
      const host = place?.spot.host;
      if (host === undefined || objectOf(clause.scene, host).form === "zone") {
        return goalOf(figure(shape, slots, place));
      }
      throw clause.entry.error(
        ["at"],
        `a ${shape.name} stands on the table or on a zone, and not in or on another object`,
      );
    }),
  );
}

export const rowReader: ConditionReader = {
  modifiers: ["at", "direction", "spacing"],
  read(clause) {
    const slots = atLeast(2, clause);
    const direction = clause.modifier("direction", z.enum(Object.keys(DIRECTIONS) as (keyof typeof DIRECTIONS)[])) ??
      (clause.sites().every((place) => /^(left|right) edge$/.test(place?.spot.key ?? ""))
        ? "top to bottom"
        : "left to right");
    const points = line(slots.length, spacingOf(clause, slots));
    return sited(clause, { name: `row (${direction})`, points, turns: DIRECTIONS[direction] }, slots);
  },
};

export const polygonReader: ConditionReader = {
  modifiers: ["at", "around", "spacing"],
  read(clause) {
    const around = child(clause.entry, "around");
    const hub = around.value === undefined ? undefined : objectOf(clause.scene, clause.one(around));
    const slots = without(hub?.id, atLeast(hub ? 2 : 3, clause));
    const radius = (spacingOf(clause, slots) + GAP / 2) / (2 * Math.sin(Math.PI / Math.max(2, slots.length)));
    if (!hub) {
      return sited(clause, { name: "regular polygon", points: circle(slots.length, radius), turns: [0] }, slots);
    }

    const clear = (hub.round ? hub.size[0] / 2 : radiusOf(hub)) + widthOf(clause, slots);
    return goalOf(ring(hub.id, circle(slots.length, Math.max(radius, clear)), slots));
  },
};

/** Objects at offsets from one that stays in their middle. */
function ring(hub: Id, offsets: readonly Point[], slots: Slots): Condition {
  const spots = offsets.map((offset) => offsetFrom(hub, offset));
  const isAt = (scene: Scene, id: Id, slot: number) => spots[slot]!.accepts(scene, objectOf(scene, id), 0);
  return {
    objects: [hub, ...objectsIn(slots)],
    holds: (scene) => slots.every((ids, slot) => ids.some((id) => isAt(scene, id, slot))),
    layOut: (draft) =>
      fill(slots, draft, ({ length }) => [(id) => isAt(draft.scene, id, length)])?.forEach((id, slot) =>
        draft.confine(id, spots[slot]!)
      ),
    describe: (scene) => `a ring around ${nameOf(scene, hub)} of ${describeSlots(scene, slots)}`,
  };
}

export const figureReader: ConditionReader = {
  modifiers: ["at", "points", "spacing"],
  read(clause) {
    const slots = atLeast(2, clause), spacing = spacingOf(clause, slots);
    const cells = clause.modifier(
      "points",
      z.array(pointSchema).length(slots.length, `give one point for each of the ${slots.length} objects`),
    );
    if (!cells) throw clause.entry.error([], '"figure" needs "points": one [x, y] on a grid for each object');
    const mean = (axis: 0 | 1) => cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length;
    const points = cells.map(([x, y]): Point => [(x - mean(0)) * spacing, (y - mean(1)) * spacing]);
    return sited(clause, { name: "figure", points, turns: [0] }, slots);
  },
};

export const pyramidReader: ConditionReader = {
  modifiers: ["at"],
  read(clause) {
    const slots = clause.slots(), base = (Math.sqrt(8 * slots.length + 1) - 1) / 2;
    if (!Number.isInteger(base) || base < 2) {
      throw clause.value.error([], `a pyramid takes 3, 6 or 10 objects, and there are ${slots.length}`);
    }
    const spans: number[][] = [];
    for (let width = base, first = 0; width > 1; first += width--) {
      for (let i = 1; i < width; i++) spans.push([first + i - 1, first + i]);
    }
    const points = line(base, widthOf(clause, slots.slice(0, base)) + PYRAMID_GAP);
    return sited(clause, { name: "pyramid", points, spans, turns: [-Math.PI / 2, 0] }, slots);
  },
};
