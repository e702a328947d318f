/** A description also covers objects that the camera makes out only after the task has begun. */
import { InputError } from "../intents/errors.ts";
import { topOf } from "../intents/geometry.ts";
import { type Goal, objectsNamedBy } from "../intents/goals/goal.ts";
import type { Left } from "../intents/goals/partial.ts";
import type { GoalSpec } from "../intents/goals/spec.ts";
import { findObject, isNameless, mayBeSheet, type Scene, type SceneObject, withSupports } from "../intents/scene.ts";
import type { ActLoop, Ending } from "./act.ts";
import { describeLeft } from "./planner.ts";

/** A task, with its goal as that was grounded in its first scene. */
interface Begun {
  readonly spec: GoalSpec | undefined;
  readonly goal: Goal;
  readonly scene: Scene;
  goalIn(scene: Scene): Goal | undefined | Promise<Goal | undefined>;
  announce(goal: Goal): Goal;
}

/** How often a task goes on with what has come into view. */
const ROUNDS = 4;
/** What is taller than this is no thing on the table, but a wall or a screen. In metres. */
const TALLEST = 0.3;

/** Whether a goal has a description that narrows nothing down, but for exceptions. */
function asksForEverything(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (Array.isArray(value)) return value.some(asksForEverything);
  const entries = Object.entries(value).filter(([key, it]) => key !== "except" && !(key === "on" && it === "table"));
  return entries.length === 0 || entries.some(([, it]) => asksForEverything(it));
}

const isReached = ({ status }: Ending): boolean => status === "done" || status === "partial";

/**
 * Goes on with the objects that were hidden, or taken for a part of another, and that the goal would have named. What
 * cannot be done so, or cannot be made out, is `left`.
 */
export async function withUnaccounted(first: Ending, loop: ActLoop, begun: Begun): Promise<Ending> {
  let ending = first, task = begun, wider = await widened(task, loop.scene!);
  // A goal with stages is not run again, since its earlier stages would be undone and repeated.
  for (let round = 0; wider?.goal.every(({ length }) => length === 1) && isReached(ending) && round < ROUNDS; round++) {
    task = wider;
    ending = await loop.run(task.announce(task.goal), loop.scene!);
    wider = await widened(task, loop.scene!);
  }
  if (!isReached(ending)) return ending;

  const scene = loop.scene!, named = objectsNamedBy(task.goal), late = wider ? objectsNamedBy(wider.goal) : [];
  const reasonFor = (object: SceneObject): string | undefined => {
    if (named.includes(object.id)) return undefined;
    if (late.includes(object.id)) return "it came into view only after the task had begun";
    const isOnTable = object.supports.length === 0 && topOf(object) < scene.table.height + TALLEST;
    if (!isOnTable || !asksForEverything(task.spec) || !loop.options.guard.reach.covers(object.pose.position)) {
      return undefined;
    }
    if (isNameless(object)) return "the camera cannot make out what it is";
    return mayBeSheet(object) ? "it may be a sheet of paper, and not a mark" : undefined;
  };
  const more = scene.objects.flatMap((object): Left[] => {
    const reason = reasonFor(object);
    return reason ? [{ id: object.id, reason }] : [];
  });
  if (more.length === 0) return ending;
  const reason = [ending.reason, describeLeft(scene, more)].filter(Boolean).join("; ");
  return { ...ending, status: "partial", reason, left: [...ending.left ?? [], ...more] };
}

/** The task as it would have begun with what pictures have shown since, if its goal would then name any of that. */
async function widened(task: Begun, now: Scene): Promise<Begun | undefined> {
  const found = now.objects.filter(({ id, colour, sighting }) =>
    colour && sighting === "seen" && !findObject(task.scene, id)
  );
  if (found.length === 0) return undefined;
  const scene = { ...task.scene, objects: withSupports([...task.scene.objects, ...found]) };
  try {
    const goal = await task.goalIn(scene);
    if (!goal) return undefined;
    // "The leftmost" meant the one that was, even if another now is.
    const named = objectsNamedBy(goal), keepsAll = objectsNamedBy(task.goal).every((id) => named.includes(id));
    return keepsAll && found.some(({ id }) => named.includes(id)) ? { ...task, scene, goal } : undefined;
  } catch (error) {
    // A name that fitted one object may now fit two. It meant the first.
    if (!(error instanceof InputError)) throw error;
  }
}
