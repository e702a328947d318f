import { planarDistance, type Point } from "../../geometry.ts";
import { nameAll } from "../../option.ts";
import { type Id, objectOf, type Scene, type SceneObject } from "../../scene.ts";
import { type Condition, goalOf } from "../goal.ts";
import type { LayoutBuilder } from "../layout/builder.ts";
import { closeTo } from "../placement/beside.ts";
import { defineCondition } from "../selectors/clause.ts";
import { selectorSchema } from "../selectors/description.ts";

/** Two objects are linked when their centres are this close horizontally, in metres. */
const LINK_DISTANCE = 0.12;

/** One object can link two others that are this close, and leave itself some choice of place. */
const BRIDGE_DISTANCE = 2 * LINK_DISTANCE - 0.02;

/** The connected groups among some items. */
export function groupsOf<T>(items: readonly T[], pointOf: (item: T) => Point): T[][] {
  return items.reduce((groups: T[][], item) => {
    const linked = groups.filter((group) =>
      group.some((other) => planarDistance(pointOf(item), pointOf(other)) <= LINK_DISTANCE + 1e-9)
    );
    return [...groups.filter((group) => !linked.includes(group)), [...linked.flat(), item]];
  }, []);
}

/** The objects form one connected group: the paper's goal. */
export function together(ids: readonly Id[]): Condition {
  const groupsIn = (scene: Scene) => groupsOf(ids.map((id) => objectOf(scene, id)), ({ pose }) => pose.position);
  return {
    objects: ids,
    holds: (scene) => groupsIn(scene).length === 1,
    layOut: (builder) => gather(builder, groupsIn(builder.scene)),
    describe: (scene) => `${nameAll(scene, ids)} together`,
  };
}

export const togetherCondition = defineCondition({
  description: "The objects form one group, two being linked when their centres are within 12 cm.",
  value: selectorSchema,
  ground: (clause) => goalOf(together(clause.all(clause.value))),
});

/** Keeps one group, and brings the other objects to it one by one, as bridges to further groups where they can be. */
function gather(builder: LayoutBuilder, groups: readonly SceneObject[][]): void {
  const largest = Math.max(...groups.map((group) => group.length));
  const kept = builder.choose(groups, (group) => group.length === largest) ?? [];
  const standing = [...kept], members = kept.map(({ id }) => id);
  let outside = groups.filter((group) => group !== kept);
  while (outside.length > 0) {
    const smallest = Math.min(...outside.map((group) => group.length));
    const source = builder.choose(outside, (group) => group.length === smallest)!;
    outside = outside.filter((group) => group !== source);
    for (const mover of builder.shuffle(source)) {
      const spans = outside.flatMap((group) =>
        group.flatMap((far) => standing.filter((near) => canBridge(near, far)).map((near) => ({ group, near, far })))
      );
      const span = builder.choose([undefined, ...spans], Boolean);
      const anchors = span ? [span.near.id, span.far.id] : [builder.choose(members)!];
      builder.confine(mover.id, closeTo(anchors, LINK_DISTANCE));
      members.push(mover.id, ...span?.group.map(({ id }) => id) ?? []);
      standing.push(...span?.group ?? []);
      outside = outside.filter((group) => group !== span?.group);
    }
  }
}

const canBridge = (a: SceneObject, b: SceneObject): boolean =>
  planarDistance(a.pose.position, b.pose.position) <= BRIDGE_DISTANCE;
