import { z } from "zod";
import { children } from "../../input/parse.ts";
import { nameAll, nameOf } from "../../option.ts";
import type { SceneObject } from "../../scene.ts";
import { rounded } from "../../units.ts";
import { apartFrom, nextTo, type Side, toSideOf } from "../placement/beside.ts";
import { midway } from "../placement/points.ts";
import { defineCondition, type Place, tupleOf } from "../selectors/clause.ts";
import { selectorSchema } from "../selectors/description.ts";
import { wayTo } from "./assign.ts";
import { pairingSchema, pairSchema, send, toAnyTarget, toEveryTarget, withTargets } from "./pairing.ts";

const wayBeside = ({ id }: SceneObject, { id: target }: SceneObject) =>
  wayTo(id, { region: nextTo(target), words: (scene) => `next to ${nameOf(scene, target)}` });

export const nearCondition = defineCondition({
  description: "[A, B]: each of A is beside one of B, with a gap of at most 6 cm.",
  value: pairSchema,
  modifiers: pairingSchema,
  ground: (clause) => withTargets(clause, (subjects, targets) => toAnyTarget(clause, subjects, targets, wayBeside)),
});

export const apartCondition = defineCondition({
  description: "[A, B]: each of A keeps a gap to all of B. [A, A] spreads them out.",
  value: pairSchema,
  modifiers: z.object({ gap: z.number().positive().optional().describe("The least gap in metres; by default 0.15.") }),
  ground: (clause) => {
    const { gap } = clause.modifiers, words = gap ? `at least ${rounded(100 * gap)} cm away from` : "away from";
    return toEveryTarget(clause, words, (targets) => apartFrom(targets, gap));
  },
});

export function sideCondition(side: Side) {
  const words = side.replaceAll("_", " ");
  return defineCondition({
    description: `[A, B]: each of A is ${words} all of B, within 45°, as seen from the robot.`,
    value: pairSchema,
    ground: (clause) => toEveryTarget(clause, words, (targets) => toSideOf(targets, side, "squarely")),
  });
}

export const betweenCondition = defineCondition({
  description: "[A, B, C]: each of A is on the line between the objects B and C.",
  value: tupleOf("objects, one end, the other end", selectorSchema, selectorSchema, selectorSchema),
  ground(clause) {
    const [first, ...ends] = children(clause.value);
    const anchors = ends.map((end) => clause.one(end));
    if (anchors[0] === anchors[1]) throw clause.value.error([], "the two ends must be different objects");
    const place: Place = { region: midway(anchors), words: (scene) => `between ${nameAll(scene, anchors)}` };
    return send(clause, clause.subjects(first), ({ id }) => anchors.includes(id) ? [] : [wayTo(id, place)]);
  },
});
