import { z } from "zod";
import { quoteAll } from "../../errors.ts";
import { children } from "../../input/parse.ts";
import { nameAll } from "../../option.ts";
import { type Id, objectOf, type Scene } from "../../scene.ts";
import { type Condition, goalOf } from "../goal.ts";
import { apartFrom, nextTo } from "../placement/beside.ts";
import { defineCondition } from "../selectors/clause.ts";
import { type Selector, selectorSchema } from "../selectors/description.ts";

/** The least gap between objects of two clusters, in metres. It is more than that between neighbours. */
const SEPARATION = 0.075;

/** Objects in tight clusters that are clearly apart. */
function groups(clusters: readonly (readonly Id[])[]): Condition {
  const before = (index: number) => clusters.slice(0, index).flat();
  const name = clusters.length > 1 ? "separate groups" : "a group";

  function isTight(scene: Scene, ids: readonly Id[]): boolean {
    const reached = new Set(ids.slice(0, 1));
    for (const id of reached) {
      for (const other of ids) if (nextTo(id).accepts(scene, objectOf(scene, other), 0)) reached.add(other);
    }
    return reached.size === ids.length;
  }

  return {
    objects: clusters.flat(),
    holds: (scene) =>
      clusters.every((ids, index) =>
        isTight(scene, ids) &&
        ids.every((id) => apartFrom(before(index), SEPARATION).accepts(scene, objectOf(scene, id), 0))
      ),
    layOut(builder) {
      const laid: Id[] = [];
      for (const cluster of builder.shuffle(clusters)) {
        const ids = builder.shuffle(cluster), others = [...laid];
        ids.forEach((id, i) => {
          if (i > 0) builder.confine(id, nextTo(builder.choose(ids.slice(0, i))!));
          if (others.length > 0) builder.confine(id, apartFrom(others, SEPARATION));
        });
        laid.push(...ids);
      }
    },
    describe: (scene) => `${name}: ${clusters.map((ids) => nameAll(scene, ids)).join("; ")}`,
  };
}

export const groupsCondition = defineCondition<readonly Selector[]>({
  description: "[A, B, …]: each is a cluster with gaps of at most 6 cm, and the clusters are at least 7.5 cm apart.",
  value: z.array(selectorSchema).min(1),
  ground(clause) {
    const clusters = children(clause.value).map((item) => clause.all(item));
    const twice = clusters.flat().find((id, i, all) => all.indexOf(id) < i);
    if (twice !== undefined) throw clause.value.error([], `${quoteAll([twice])} is in two groups`);
    return goalOf(groups(clusters));
  },
});
