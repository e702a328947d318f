import { z } from "zod";
import { colourOf } from "../catalogue.ts";
import type { Point } from "../geometry.ts";
import { anyOf, type Condition, type Goal, goalOf } from "../goal.ts";
import { type Clause, type ConditionReader, hostPlace, type Place, pointSchema } from "../language/clause.ts";
import { idsOf, type Selection } from "../language/selector.ts";
import type { Spot } from "../layout.ts";
import { nameAll, nameOf } from "../option.ts";
import { parse, quoteAll, type Source } from "../parse.ts";
import { type Id, mayEnter, type SceneObject } from "../scene.ts";
import { apartFrom, nextTo, type Side, toSideOf } from "../spots/beside.ts";
import { outside } from "../spots/hosts.ts";
import { atPoint, midway, offsetFrom } from "../spots/points.ts";
import { ON_TABLE } from "../spots/table.ts";
import { assign, placed, type Way, wayTo } from "./assign.ts";
import { stack } from "./stack.ts";

const PAIRING = ["one_each", "mismatch"];

/** Sends the selected objects each along one of its ways. An object is never its own destination. */
function send(clause: Clause, subjects: Selection, waysOf: (subject: SceneObject) => Way[]): Goal {
  const ways = new Map(
    subjects.objects.map((object) => [object.id, waysOf(object)] as const).filter(([, ways]) => ways.length > 0),
  );
  if (ways.size === 0) throw clause.value.error([], "no object has a destination other than itself that it may go to");
  const oneEach = clause.modifier("one_each", z.boolean()) ?? false;
  return goalOf(...assign({ ways, count: Math.min(subjects.count, ways.size), oneEach }));
}

/** Reads `[objects, targets]`. With `any: 1` on the targets, one of them is chosen for all the objects. */
function withTargets(
  clause: Clause,
  read: (subjects: Selection, targets: readonly SceneObject[], source: Source) => Goal,
): Goal {
  const [first, second] = clause.items("objects", "targets");
  const subjects = clause.select(first), { objects, count } = clause.select(second);
  if (count === objects.length) return read(subjects, objects, second);
  if (count > 1) throw second.error(["any"], "of several targets, only one can be chosen");
  return anyOf(objects.map((target) => read(subjects, [target], second)));
}

/** A relation that holds when an object has it to any one of the targets. */
function toAnyTarget(
  clause: Clause,
  subjects: Selection,
  targets: readonly SceneObject[],
  way: (subject: SceneObject, target: SceneObject) => Way,
): Goal {
  const mismatch = clause.modifier("mismatch", z.literal("colour")) !== undefined;
  const pairs = (subject: SceneObject, target: SceneObject) =>
    target !== subject && !(mismatch && colourOf(subject.label) === colourOf(target.label));
  const stranded = subjects.objects.find((subject) =>
    !targets.includes(subject) && !targets.some((target) => pairs(subject, target))
  );
  if (stranded && subjects.count === subjects.objects.length) {
    throw clause.value.error([], `${nameOf(clause.scene, stranded.id)} has no destination of another colour`);
  }
  return send(
    clause,
    subjects,
    (subject) => targets.filter((target) => pairs(subject, target)).map((target) => way(subject, target)),
  );
}

/** A relation that holds when an object has it to all of the targets. */
function toEveryTarget(words: string, spotOf: (targets: readonly Id[]) => Spot): ConditionReader {
  return {
    read: (clause) =>
      withTargets(clause, (subjects, targets) =>
        send(clause, subjects, ({ id }) => {
          // Two objects that are each other's targets would each wait for the other, so only the later one does.
          const later = idsOf(subjects).slice(idsOf(subjects).indexOf(id));
          const others = targets.map((target) => target.id).filter((target) => !later.includes(target));
          return others.length === 0
            ? []
            : [wayTo(id, { spot: spotOf(others), words: (scene) => `${words} ${nameAll(scene, others)}` })];
        })),
  };
}

export const insideReader: ConditionReader = {
  modifiers: PAIRING,
  read: (clause) =>
    withTargets(clause, (subjects, targets, source) => {
      const solid = targets.find(({ form }) => form === "solid");
      if (!solid) return toAnyTarget(clause, subjects, targets, ({ id }, host) => wayTo(id, hostPlace(host.id, "in")));
      const hosts = quoteAll(clause.scene.objects.filter(({ form }) => form !== "solid").map(({ id }) => id)) || "none";
      throw source.error(
        [],
        `${quoteAll([solid.id])} is no container or zone; use "on". Containers and zones: ${hosts}`,
      );
    }),
};

export const onReader: ConditionReader = {
  modifiers: PAIRING,
  read(clause) {
    const [first, second] = clause.items("objects", "targets");
    if (second.value === "table") {
      return send(
        clause,
        clause.select(first),
        ({ id }) => [wayTo(id, { spot: ON_TABLE, words: () => "on the table" })],
      );
    }
    return withTargets(clause, (subjects, targets) => {
      const hasRoom = (target: SceneObject) =>
        target.form === "zone" ||
        subjects.objects.every((object) =>
          target.form === "container"
            ? mayEnter(object, target)
            : 2.5 * object.size[0] < Math.min(target.size[0], target.size[1])
        );
      const [only] = targets, riders = idsOf(subjects).filter((id) => id !== only!.id);
      if (targets.length === 1 && !hasRoom(only!) && Math.min(subjects.count, riders.length) > 1) {
        return goalOf(stack([[only!.id], ...riders.slice(0, subjects.count).map(() => riders)]));
      }
      return toAnyTarget(clause, subjects, targets, ({ id }, target) => {
        const way = wayTo(id, hostPlace(target.id, target.form === "container" ? "in" : "on"));
        return hasRoom(target) ? way : { ...way, condition: stack([[target.id], [id]]) };
      });
    });
  },
};

export const nearReader: ConditionReader = {
  modifiers: PAIRING,
  read: (clause) =>
    withTargets(
      clause,
      (subjects, targets) =>
        toAnyTarget(clause, subjects, targets, ({ id }, target) =>
          wayTo(id, {
            spot: nextTo(target.id),
            words: (scene) => `next to ${nameOf(scene, target.id)}`,
          })),
    ),
};

export const apartReader: ConditionReader = {
  modifiers: ["gap"],
  read(clause) {
    const gap = clause.modifier("gap", z.number().positive());
    return toEveryTarget("away from", (targets) => apartFrom(targets, gap)).read(clause);
  },
};

export const outsideReader: ConditionReader = toEveryTarget("not in or on", outside);

export function sideReader(side: Side): ConditionReader {
  return toEveryTarget(side.replaceAll("_", " "), (targets) => toSideOf(targets, side, "squarely"));
}

export const placeReader: ConditionReader = {
  modifiers: ["one_each"],
  read(clause) {
    const [first, second] = clause.items("objects", "region or [x, y]"), subjects = clause.select(first);
    const places = clause.places(second, clause.modifier("one_each", z.boolean()) ? 1 : subjects.count);
    return send(clause, subjects, ({ id }) => places.map((place) => wayTo(id, place)));
  },
};

export const betweenReader: ConditionReader = {
  read(clause) {
    const [first, ...ends] = clause.items("objects", "one end", "the other end");
    const anchors = ends.map((end) => clause.one(end));
    const place: Place = { spot: midway(anchors), words: (scene) => `between ${nameAll(scene, anchors)}` };
    return send(clause, clause.select(first), ({ id }) => anchors.includes(id) ? [] : [wayTo(id, place)]);
  },
};

function describeShift([dx, dy]: Point): string {
  const part = (length: number, plus: string, minus: string) =>
    length === 0 ? [] : [`${Number(Math.abs(100 * length).toFixed(1))} cm ${length > 0 ? plus : minus}`];
  return [...part(dx, "toward the top", "toward the bottom"), ...part(dy, "to the left", "to the right")].join(" and ");
}

export const offsetReader: ConditionReader = {
  read(clause) {
    const [first, second, third] = clause.items("object", "reference", "[dx, dy]");
    const anchor = clause.one(second), offset = parse(pointSchema, third);
    const place: Place = {
      spot: offsetFrom(anchor, offset),
      words: (scene) => `${describeShift(offset)} of ${nameOf(scene, anchor)}`,
    };
    return send(clause, clause.select(first), ({ id }) => [wayTo(id, place)]);
  },
};

export const shiftReader: ConditionReader = {
  read(clause) {
    const [first, second] = clause.items("objects", "[dx, dy]"), offset = parse(pointSchema, second);
    const subjects = clause.select(first);
    return send(clause, subjects, ({ id, supports, pose: { position: [x, y] } }) => {
      const way = wayTo(id, {
        spot: atPoint([x + offset[0], y + offset[1]]),
        words: () => `moved ${describeShift(offset)}`,
      });
      // A tower that is moved whole stays a tower.
      const rides = supports.length === 1 && idsOf(subjects).includes(supports[0]!);
      return [rides ? { ...way, condition: stack([supports, [id]]) } : way];
    });
  },
};

/** The condition that an object is in a container or on a zone. */
export const inside = (id: Id, host: Id): Condition => placed(id, hostPlace(host, "in"));
