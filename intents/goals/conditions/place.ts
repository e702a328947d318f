import { z } from "zod";
import type { Point } from "../../geometry.ts";
import { parse } from "../../input/parse.ts";
import { nameOf } from "../../option.ts";
import { atPoint, offsetFrom } from "../placement/points.ts";
import { type ConditionReader, type Place, pointSchema } from "../selectors/clause.ts";
import { idsOf } from "../selectors/selector.ts";
import { wayTo } from "./assign.ts";
import { send } from "./pairing.ts";
import { stack } from "./stack.ts";

export const placeReader: ConditionReader = {
  modifiers: ["one_each"],
  read(clause) {
    const [first, second] = clause.items("objects", "region or [x, y]"), subjects = clause.select(first);
    const places = clause.places(second, clause.modifier("one_each", z.boolean()) ? 1 : subjects.count);
    return send(clause, subjects, ({ id }) => places.map((place) => wayTo(id, place)));
  },
};

export const offsetReader: ConditionReader = {
  read(clause) {
    const [first, second, third] = clause.items("object", "reference", "[dx, dy]");
    const anchor = clause.one(second), offset = parse(pointSchema, third);
    const place: Place = {
      region: offsetFrom(anchor, offset),
      words: (scene) => `${describeShift(offset)} of ${nameOf(scene, anchor)}`,
    };
    return send(clause, clause.select(first), ({ id }) => id === anchor ? [] : [wayTo(id, place)]);
  },
};

export const shiftReader: ConditionReader = {
  read(clause) {
    const [first, second] = clause.items("objects", "[dx, dy]"), offset = parse(pointSchema, second);
    const subjects = clause.select(first);
    return send(clause, subjects, ({ id, supports, pose: { position: [x, y] } }) => {
      const way = wayTo(id, {
        region: atPoint([x + offset[0], y + offset[1]]),
        words: () => `moved ${describeShift(offset)}`,
      });
      // A tower that is moved whole stays a tower.
      const rides = supports.length === 1 && idsOf(subjects).includes(supports[0]!);
      return [rides ? { ...way, condition: stack([supports, [id]]) } : way];
    });
  },
};

function describeShift([dx, dy]: Point): string {
  const part = (length: number, plus: string, minus: string) =>
    length === 0 ? [] : [`${Number(Math.abs(100 * length).toFixed(1))} cm ${length > 0 ? plus : minus}`];
  return [...part(dx, "toward the top", "toward the bottom"), ...part(dy, "to the left", "to the right")].join(" and ");
}
