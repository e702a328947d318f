import { z } from "zod";
import { nameAll, nameOf } from "../../option.ts";
import type { Id } from "../../scene.ts";
import { apartFrom, nextTo, type Side, toSideOf } from "../placement/beside.ts";
import { midway } from "../placement/points.ts";
import type { ConditionReader, Place } from "../selectors/clause.ts";
import { wayTo } from "./assign.ts";
import { PAIRING, send, toAnyTarget, toEveryTarget, withTargets } from "./pairing.ts";

const placeNextTo = (id: Id): Place => ({ region: nextTo(id), words: (scene) => `next to ${nameOf(scene, id)}` });

export const nearReader: ConditionReader = {
  modifiers: PAIRING,
  read: (clause) =>
    withTargets(clause, (subjects, targets) => {
      return toAnyTarget(clause, subjects, targets, ({ id }, target) => wayTo(id, placeNextTo(target.id)));
    }),
};

export const apartReader: ConditionReader = {
  modifiers: ["gap"],
  read(clause) {
    const gap = clause.modifier("gap", z.number().positive());
    return toEveryTarget(clause, "away from", (targets) => apartFrom(targets, gap));
  },
};

export function sideReader(side: Side): ConditionReader {
  const words = side.replaceAll("_", " ");
  return { read: (clause) => toEveryTarget(clause, words, (targets) => toSideOf(targets, side, "squarely")) };
}

export const betweenReader: ConditionReader = {
  read(clause) {
    const [first, ...ends] = clause.items("objects", "one end", "the other end");
    const anchors = ends.map((end) => clause.one(end));
    if (anchors[0] === anchors[1]) throw clause.value.error([], "the two ends must be different objects");
    const place: Place = { region: midway(anchors), words: (scene) => `between ${nameAll(scene, anchors)}` };
    return send(clause, clause.select(first), ({ id }) => anchors.includes(id) ? [] : [wayTo(id, place)]);
  },
};
