/** "Everything" means what is on the table, and not only what the camera had made out when the task began. */
import { topOf } from "../intents/geometry.ts";
import { type Goal, objectsNamedBy } from "../intents/goals/goal.ts";
import type { Left } from "../intents/goals/partial.ts";
import type { GoalSpec } from "../intents/goals/spec.ts";
import type { Reach } from "../intents/ports.ts";
import { findObject, isNameless, type Scene, type SceneObject } from "../intents/scene.ts";
import type { Result } from "./events.ts";
import { describeLeft } from "./planner.ts";

/** What is taller than this is no thing on the table, but a wall or a screen. In metres. */
const TALLEST = 0.3;

/** Whether a goal has a description that narrows nothing down, but for exceptions. */
function asksForEverything(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (Array.isArray(value)) return value.some(asksForEverything);
  const entries = Object.entries(value).filter(([key, it]) => key !== "except" && !(key === "on" && it === "table"));
  return entries.length === 0 || entries.some(([, it]) => asksForEverything(it));
}

/** An ending that is `partial` if a goal for everything has passed over something on the table. */
export function withUnaccounted<T extends Pick<Result, "status" | "reason" | "left">>(
  ending: T,
  task: { readonly spec: GoalSpec | undefined; readonly goal: Goal; readonly before: Scene; readonly after: Scene },
  reach: Reach,
): T {
  const { spec, goal, before, after } = task, named = objectsNamedBy(goal);
  if ((ending.status !== "done" && ending.status !== "partial") || !asksForEverything(spec)) return ending;
  const reasonFor = (object: SceneObject): string | undefined => {
    if (isNameless(object)) return "the camera cannot make out what it is";
    if (object.fixed || named.includes(object.id)) return undefined;
    if (!findObject(before, object.id)) return "it came into view only after the task had begun";
    return object.form === "zone" && object.colour ? "it may be a sheet of paper, and not a mark" : undefined;
  };
  const more = after.objects.flatMap((object): Left[] => {
    const isOnTable = object.supports.length === 0 && topOf(object) < after.table.height + TALLEST;
    const reason = isOnTable && reach.covers(object.pose.position) && reasonFor(object);
    return reason ? [{ id: object.id, reason }] : [];
  });
  if (more.length === 0) return ending;
  const reason = [ending.reason, describeLeft(after, more)].filter(Boolean).join("; ");
  return { ...ending, status: "partial", reason, left: [...ending.left ?? [], ...more] };
}
