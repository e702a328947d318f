import type { Scene } from "../../../intents/scene.ts";
import type { Task } from "./trial.ts";

/** How far from the middle of its support, and from its top, a block of a stack may be. In metres. */
const OFF = { across: 0.02, up: 0.004 };

const idsOf = (task: Task) => "stack" in task ? task.stack : task.inside;

/** Whether a goal holds on the true table. It is worked out here, so that it shares no mistake with the agent. */
export function holds(goal: readonly Task[], { objects }: Scene): boolean {
  return goal.every((task) => {
    const members = idsOf(task).map((id) => objects.find((object) => object.id === id));
    return members.slice(1).every((second, index) => {
      const first = members[index];
      if (!first || !second || first.sighting === "held" || second.sighting === "held") return false;
      const [dx, dy, dz] = second.pose.position.map((value, axis) => value - first.pose.position[axis]!);
      const apart = Math.hypot(dx!, dy!);
      if ("inside" in task) return apart < second.size[0] / 2;
      return apart < OFF.across && Math.abs(dz! - (first.size[2] + second.size[2]) / 2) < OFF.up;
    });
  });
}

/** Whether all that a goal names is still there, and none of it lies under something that must never be moved. */
export function isPossible(goal: readonly Task[], { objects }: Scene, immovable: readonly string[] = []): boolean {
  const pinned = objects.filter(({ id }) => immovable.includes(id)).flatMap(({ supports }) => supports);
  return goal.flatMap(idsOf).every((id) => objects.some((object) => object.id === id) && !pinned.includes(id));
}
