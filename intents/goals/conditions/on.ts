import { footprintArea } from "../../geometry.ts";
import { children } from "../../input/parse.ts";
import { nameAll } from "../../option.ts";
import { type Id, loadOf, mayEnter, objectOf, type Scene, type SceneObject } from "../../scene.ts";
import { type Condition, type Goal, goalOf } from "../goal.ts";
import { restsCentredOn } from "../layout/layout.ts";
import { ELBOW_ROOM, isSurface } from "../placement/hosts.ts";
import { ON_TABLE } from "../placement/table.ts";
import { defineCondition, hostPlace, type Place } from "../selectors/clause.ts";
import { idsOf, type Selection } from "../selectors/selector.ts";
import { wayTo } from "./assign.ts";
import { type PairingClause, pairingSchema, pairSchema, send, toAnyTarget, withTargets } from "./pairing.ts";
import { stack } from "./stack.ts";

/** Objects that would cover no more than this share of a small top stand side by side on it. */
const SHARE = 0.65;

const TABLE: Place = { region: ON_TABLE, words: () => "on the table" };

export const onCondition = defineCondition({
  description: '[A, B]: each of A is on one of B, or on the "table". Towers form if B are small and too few.',
  value: pairSchema,
  modifiers: pairingSchema,
  ground(clause) {
    const [first, second] = children(clause.value);
    if (second.value === "table") return send(clause, clause.subjects(first), ({ id }) => [wayTo(id, TABLE)]);
    return withTargets(clause, (subjects, targets) => onTargets(clause, subjects, targets));
  },
});

function onTargets(clause: PairingClause, subjects: Selection, targets: readonly SceneObject[]): Goal {
  const isCrowd = subjects.count > targets.length, guests = subjects.objects.filter((it) => !targets.includes(it));
  const hasRoom = (target: SceneObject) =>
    subjects.objects.some((object) => hasRoomOn(target, object)) || (isCrowd && fitInARow(target, guests));
  const isPaired = clause.modifiers.one_each || clause.modifiers.mismatch;
  if (isCrowd && !targets.some(hasRoom) && !isPaired) {
    const bases = basesAmong(targets, subjects), riders = idsOf(subjects).filter((id) => !bases.includes(id));
    return goalOf(towersOn(bases, riders, Math.min(subjects.count, riders.length)));
  }
  return toAnyTarget(clause, subjects, targets, ({ id }, target) => {
    const { region, words } = hostPlace(target.id, target.form === "container" ? "in" : "on");
    const way = wayTo(id, { region: { ...region, oneLayer: true }, words });
    return hasRoom(target) ? way : { ...way, condition: stack([[target.id], [id]]) };
  });
}

/** A target that is itself to go on a target is no base, unless that leaves none. */
function basesAmong(targets: readonly SceneObject[], subjects: Selection): Id[] {
  const staying = targets.filter((target) => !subjects.objects.includes(target));
  return (staying.length > 0 ? staying : targets).map(({ id }) => id);
}

function hasRoomOn(target: SceneObject, object: SceneObject): boolean {
  if (target.form === "solid") return isSurface(target, object);
  return target.form === "zone" || (target !== object && mayEnter(object, target));
}

function fitInARow(top: SceneObject, objects: readonly SceneObject[]): boolean {
  const sum = (of: (object: SceneObject) => number) => objects.reduce((sum, object) => sum + of(object), 0);
  const length = sum(({ size }) => Math.min(size[0], size[1]) + ELBOW_ROOM) - ELBOW_ROOM;
  return top.form === "solid" && objects.length > 1 && length <= Math.max(top.size[0], top.size[1]) &&
    sum(footprintArea) <= SHARE * footprintArea(top);
}

/** `count` of some objects, in towers on bases that each bear only one directly. */
function towersOn(bases: readonly Id[], riders: readonly Id[], count: number): Condition {
  if (bases.length === 1) return stack([bases, ...Array.from({ length: count }, () => riders)]);

  function ridersAbove(scene: Scene, under: SceneObject): number {
    const rider = loadOf(scene, under.id).find((load) => riders.includes(load.id) && restsCentredOn(load, [under]));
    return rider ? 1 + ridersAbove(scene, rider) : 0;
  }

  return {
    objects: [...bases, ...riders],
    holds: (scene) => bases.reduce((sum, id) => sum + ridersAbove(scene, objectOf(scene, id)), 0) >= count,
    layOut(builder) {
      const isOn = (id: Id, under: Id) => objectOf(builder.scene, id).supports.includes(under);
      // The tower that was added to last is at the end, so the first is among the lowest.
      let tops = builder.shuffle(bases), left = riders;
      for (let n = 0; n < count; n++) {
        const stands = (top: Id) => left.some((id) => isOn(id, top));
        const top = builder.choose(tops, stands, (top) => top === tops[0])!;
        const rider = builder.choose(left, (id) => isOn(id, top), (id) => builder.suits(id, top))!;
        builder.restOn(rider, [top]);
        tops = [...tops.filter((id) => id !== top), rider];
        left = left.filter((id) => id !== rider);
      }
    },
    describe(scene) {
      const which = count < riders.length ? `any ${count} of ` : "";
      return `${which}${nameAll(scene, riders)} in towers on ${nameAll(scene, bases)}`;
    },
  };
}
