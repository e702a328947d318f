import { placed } from "../../../intents/conditions/assign.ts";
import { stack } from "../../../intents/conditions/stack.ts";
import { type Condition, type Goal, goalOf } from "../../../intents/goal.ts";
import { loadOf, type Scene, type SceneObject } from "../../../intents/scene.ts";
import { ON_TABLE } from "../../../intents/spots/table.ts";
import { type PddlProblem, towersOf } from "./pddl.ts";

const SIDE = 0.04, SPACING = 0.15;

/** The problem's towers in a row, on a table with room for all. */
export function sceneOf(problem: PddlProblem): Scene {
  const objects = towersOf(problem).flatMap((tower, column) =>
    tower.map((id, level): SceneObject => ({
      id,
      label: "block",
      form: "solid",
      size: [SIDE, SIDE, SIDE],
      pose: { position: [0, column * SPACING, (level + 0.5) * SIDE], yaw: 0 },
      supports: tower.slice(Math.max(0, level - 1), level),
      sighting: "seen",
      seenAt: 0,
    }))
  );
  const width = SPACING * (objects.length + 4);
  return { table: { height: 0, area: { min: [0, 0], max: [width, width] } }, objects, time: 0 };
}

export function goalOfProblem({ goal }: PddlProblem): Goal {
  const onTable = (id: string) => placed(id, { spot: ON_TABLE, words: () => "on the table" });
  const clear = (id: string): Condition => ({
    objects: [id],
    holds: (scene) => loadOf(scene, id).length === 0,
    layOut(draft) {
      const wantedOn = (block: string) => goal.find(([predicate, upper]) => predicate === "on" && upper === block)?.[2];
      if (goal.some(([predicate, , lower]) => predicate === "on" && lower === id)) {
        draft.refuse(`${id} cannot be both clear and covered`);
      }
      for (const load of loadOf(draft.scene, id)) if (wantedOn(load.id) === undefined) onTable(load.id).layOut(draft);
    },
    describe: () => `${id} clear`,
  });
  return goalOf(...goal.flatMap(([predicate, a = "", b = ""]) => {
    if (predicate === "on") return stack([[b], [a]]);
    return predicate === "ontable" ? onTable(a) : predicate === "clear" ? clear(a) : [];
  }));
}
