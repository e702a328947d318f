import type { Point } from "../../geometry.ts";
import { children } from "../../input/parse.ts";
import { nameOf } from "../../option.ts";
import type { Scene } from "../../scene.ts";
import { atPoint, offsetFrom } from "../placement/points.ts";
import { defineCondition, placeSchema, pointSchema, tupleOf } from "../selectors/clause.ts";
import { selectorSchema } from "../selectors/description.ts";
import { idsOf } from "../selectors/selector.ts";
import { wayTo } from "./assign.ts";
import { pairingSchema, send } from "./pairing.ts";
import { stack } from "./stack.ts";

export const placeCondition = defineCondition({
  description: "[A, PLACE]: each of A is at the place.",
  value: tupleOf("objects, region or [x, y]", selectorSchema, placeSchema),
  modifiers: pairingSchema.pick({ one_each: true }),
  ground(clause) {
    const [first, second] = children(clause.value), subjects = clause.subjects(first);
    const places = clause.places(second, clause.modifiers.one_each ? 1 : subjects.count);
    return send(clause, subjects, ({ id }) => places.map((place) => wayTo(id, place)));
  },
});

export const offsetCondition = defineCondition({
  description: "[A, B, [dx, dy]]: A is at that offset from the object B, in metres.",
  value: tupleOf("object, reference, [dx, dy]", selectorSchema, selectorSchema, pointSchema),
  ground(clause) {
    const [first, second, { value: offset }] = children(clause.value), anchor = clause.one(second);
    const words = (scene: Scene) => `${describeShift(offset)} of ${nameOf(scene, anchor)}`;
    const place = { region: offsetFrom(anchor, offset), words };
    return send(clause, clause.subjects(first), ({ id }) => id === anchor ? [] : [wayTo(id, place)]);
  },
});

export const shiftCondition = defineCondition({
  description: "[A, [dx, dy]]: each of A is that far from where it is now, in metres.",
  value: tupleOf("objects, [dx, dy]", selectorSchema, pointSchema),
  ground(clause) {
    const [first, { value: offset }] = children(clause.value), subjects = clause.subjects(first);
    return send(clause, subjects, ({ id, supports, pose: { position: [x, y] } }) => {
      const region = atPoint([x + offset[0], y + offset[1]]);
      const way = wayTo(id, { region, words: () => `moved ${describeShift(offset)}` });
      // A tower that is moved whole stays a tower.
      const rides = supports.length === 1 && idsOf(subjects).includes(supports[0]!);
      return [rides ? { ...way, condition: stack([supports, [id]]) } : way];
    });
  },
});

function describeShift([dx, dy]: Point): string {
  const part = (length: number, plus: string, minus: string) =>
    length === 0 ? [] : [`${Number(Math.abs(100 * length).toFixed(1))} cm ${length > 0 ? plus : minus}`];
  return [...part(dx, "toward the top", "toward the bottom"), ...part(dy, "to the left", "to the right")].join(" and ");
}
