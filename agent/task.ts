import { InputError } from "../intents/errors.ts";
import type { Goal } from "../intents/goals/goal.ts";
import { groundGoal } from "../intents/goals/ground.ts";
import { type GoalSpec, parseGoal } from "../intents/goals/spec.ts";
import { type Source, sourceOf } from "../intents/input/parse.ts";
import type { Scene } from "../intents/scene.ts";
import { type ActLoop, declined, type Ending } from "./act.ts";
import { readInstruction } from "./language/instruction.ts";
import type { Preference, Preferences } from "./language/preferences.ts";
import type { Turn } from "./language/turn.ts";
import type { ModelClient } from "./models/client.ts";

/** What an agent is asked for: a goal, the words for one, or a goal that is code. */
export type Task =
  | { readonly goal: GoalSpec }
  | { readonly instruction: string }
  | { readonly goal?: GoalSpec; ground(scene: Scene): Goal };

/** What a task comes to, on the table as it was first seen. */
export type Interpretation =
  & (Ending | { readonly spec: GoalSpec | undefined; ground(scene: Scene): Goal })
  & {
    readonly turn?: Omit<Turn, "before" | "after">;
    readonly preferences?: readonly Preference[];
    readonly note?: string | undefined;
    /** For an instruction, whose `ground` knows only the objects that were in view when it was read. */
    readonly goalIn?: (scene: Scene) => Promise<Goal | undefined>;
  };

export type Interpreter = (scene: Scene, loop: ActLoop) => Interpretation | Promise<Interpretation>;

/** A task from a user's YAML, whose errors keep pointing at its lines. */
export function taskOf(source: Source): Extract<Task, { ground: unknown }> {
  const parsed = parseGoal(source);
  return { goal: parsed.value, ground: (scene) => groundGoal(parsed, scene) };
}

/** Refuses a task that would be wrong on any table, before the arm has to move to see one. */
export async function interpreterOf(
  task: Task,
  llm: ModelClient | undefined,
  history: readonly Turn[],
  stored: Preferences,
): Promise<Interpreter> {
  if (typeof task !== "object" || task === null || ("instruction" in task) === ("goal" in task || "ground" in task)) {
    throw new InputError('A task is either { goal } or { instruction }, such as { goal: { stack: ["a", "b"] } }.', {
      code: "invalid_goal",
    });
  }
  if (!("instruction" in task)) {
    const { goal: spec, ground } = "ground" in task ? task : taskOf(sourceOf(task.goal, "goal"));
    return () => ({ spec, ground });
  }

  if (typeof task.instruction !== "string") {
    throw new InputError('An instruction is text, such as "stack the blocks".', { code: "invalid_goal" });
  }
  if (!llm) {
    throw new InputError("Only a language model can read an instruction. Name one, or give a goal.", {
      code: "model_unavailable",
    });
  }
  const text = readInstruction(task.instruction), { understand } = await import("./language/understand.ts");
  const known = await stored.list();
  return async (scene, loop) => {
    const { robot, intents, signal } = loop.options;
    loop.options.emit({ type: "heard", instruction: text });
    const understood = await understand(text, {
      scene,
      history,
      lab: robot.labSkills,
      preferences: known,
      intents,
      llm,
      signal,
    });
    const { turn } = understood;
    if (understood.type === "answer") return { status: "answered", answer: understood.answer, turn };
    if (understood.type === "declined") return { ...declined(understood.reason), turn };
    // The model took a while, and no goal may be called done on a picture from before that.
    await loop.observe();
    const { spec, goal, goalIn, preferences, note } = understood;
    return { spec, ground: () => goal, goalIn, turn, preferences, note };
  };
}
