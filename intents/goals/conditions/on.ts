import { children } from "../../input/parse.ts";
import { nameAll } from "../../option.ts";
import { type Id, loadOf, mayEnter, objectOf, type Scene, type SceneObject } from "../../scene.ts";
import { type Condition, type Goal, goalOf } from "../goal.ts";
import { restsCentredOn } from "../layout/layout.ts";
import { ON_TABLE } from "../placement/table.ts";
import { defineCondition, hostPlace, type Place } from "../selectors/clause.ts";
import { idsOf, type Selection } from "../selectors/selector.ts";
import { wayTo } from "./assign.ts";
import { type PairingClause, pairingSchema, pairSchema, send, toAnyTarget, withTargets } from "./pairing.ts";
import { stack } from "./stack.ts";

/** A top that is this many times as wide as an object has room for others beside it. */
const ROOMY = 2.5;

const TABLE: Place = { region: ON_TABLE, words: () => "on the table" };

export const onCondition = defineCondition({
  description: '[A, B]: each of A is on one of B, or on the "table". Towers form if B are too few.',
  value: pairSchema,
  modifiers: pairingSchema,
  ground(clause) {
    const [first, second] = children(clause.value);
    if (second.value === "table") return send(clause, clause.select(first), ({ id }) => [wayTo(id, TABLE)]);
    return withTargets(clause, (subjects, targets) => onTargets(clause, subjects, targets));
  },
});

function onTargets(clause: PairingClause, subjects: Selection, targets: readonly SceneObject[]): Goal {
  const hasRoom = (target: SceneObject) => subjects.objects.every((object) => hasRoomOn(target, object));
  const isPaired = clause.modifiers.one_each || clause.modifiers.mismatch;
  if (subjects.count > targets.length && !targets.some(hasRoom) && !isPaired) {
    const bases = basesAmong(targets, subjects), riders = idsOf(subjects).filter((id) => !bases.includes(id));
    return goalOf(towersOn(bases, riders, Math.min(subjects.count, riders.length)));
  }
  return toAnyTarget(clause, subjects, targets, ({ id }, target) => {
    const way = wayTo(id, hostPlace(target.id, target.form === "container" ? "in" : "on"));
    return hasRoom(target) ? way : { ...way, condition: stack([[target.id], [id]]) };
  });
}

/** A target that is itself to go on a target is no base, unless that leaves none. */
function basesAmong(targets: readonly SceneObject[], subjects: Selection): Id[] {
  const staying = targets.filter((target) => !subjects.objects.includes(target));
  return (staying.length > 0 ? staying : targets).map(({ id }) => id);
}

function hasRoomOn(target: SceneObject, object: SceneObject): boolean {
  if (target.form === "solid") return ROOMY * object.size[0] < Math.min(target.size[0], target.size[1]);
  return target.form === "zone" || mayEnter(object, target);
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
