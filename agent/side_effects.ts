import type { Left } from "../intents/goals/partial.ts";
import type { Guard } from "../intents/guard.ts";
import {
  argumentsOf,
  displacement,
  nameAll,
  nameOf,
  type Option,
  POSITION_TOLERANCE,
  toppled,
} from "../intents/option.ts";
import { containerOf, findObject, heldObject, type Scene, type SceneObject } from "../intents/scene.ts";
import type { Result } from "./events.ts";

type Ending = Pick<Result, "status" | "reason" | "left">;

/** What a task did, between its first look and its last. */
interface Course {
  readonly before: Scene;
  readonly after: Scene;
  readonly begun: readonly Option[];
}

/**
 * An ending that also tells what was seen to happen unplanned. What toppled, and what moved though nothing may move it,
 * is `left`, and makes the task `partial` at best. Anything else that moved is only named: a person may have moved it.
 */
export function withSideEffects<T extends Ending>(ending: T, course: Course, guard: Guard): T {
  const { before, after } = course, fallen = toppled(before, after), held = heldObject(after);
  const moved = strays(course).filter(({ id }) => !fallen.includes(id));
  const howFar = ({ id }: SceneObject) => `has moved ${(100 * displacement(before, after, id)!).toFixed(0)} cm`;
  const isProtected = (it: SceneObject) =>
    ["fixed", "never_move"].includes(guard.forbidsMoving(before, it)?.rule ?? "");
  const remarks = [
    ...fallen.length > 0 ? [`${nameAll(before, fallen)} toppled`] : [],
    ...moved.map((it) => `${nameOf(before, it.id)} ${howFar(it)}, which was not planned`),
    ...held && course.begun.length > 0 ? [`the gripper still holds ${nameOf(after, held.id)}`] : [],
  ];
  if (remarks.length === 0) return ending;

  const harmed: Left[] = [
    ...fallen.map((id) => ({ id, reason: "it toppled, and the arm cannot stand things upright" })),
    ...moved.filter(isProtected).map((it) => ({ id: it.id, reason: `it ${howFar(it)}, and must not be moved` })),
  ];
  const told = { ...ending, reason: [ending.reason, ...remarks].filter(Boolean).join("; ") };
  if (harmed.length === 0) return told;
  const left = [...ending.left?.filter(({ id }) => harmed.every((it) => it.id !== id)) ?? [], ...harmed];
  return { ...told, status: ending.status === "done" ? "partial" : ending.status, left };
}

/** What is seen to have moved while the arm worked, in no option of its own. Things may shift within a container. */
function strays({ before, after, begun }: Course): SceneObject[] {
  if (begun.length === 0) return [];
  const meant = new Set(begun.flatMap((option) => [...argumentsOf(option), ...option.disturbs ?? []]));
  return before.objects.filter((then) => {
    const now = findObject(after, then.id), container = containerOf(before, then);
    if (meant.has(then.id) || then.sighting !== "seen" || now?.sighting !== "seen") return false;
    if (container && container.id === containerOf(after, now)?.id) return false;
    return displacement(before, after, then.id)! > POSITION_TOLERANCE;
  });
}
