import { describeGoal, type Goal, isDone, remaining } from "../intents/goals/goal.ts";
import { describeOption, intendedScene } from "../intents/option.ts";
import type { Robot } from "../intents/ports.ts";
import type { Scene } from "../intents/scene.ts";
import type { ActOptions } from "./act.ts";
import { unconfirmedEnding } from "./confirmation.ts";
import type { Result, StepInWords } from "./events.ts";
import { describeLeft } from "./planner.ts";

export interface PreviewOptions extends Pick<ActOptions, "planner" | "guard" | "emit" | "signal"> {
  readonly robot: Pick<Robot, "identity" | "observe" | "swings">;
}

/** `act` up to the plan. Nothing moves: the result's steps and scene are what is planned. */
export async function preview(
  goal: Goal | ((first: Scene) => Goal),
  options: PreviewOptions,
): Promise<Result<StepInWords>> {
  const result = await foresee(goal, options);
  options.emit?.({ type: "ended", result: { ...result, steps: [], scene: undefined } });
  return result;
}

async function foresee(
  wanted: Goal | ((first: Scene) => Goal),
  { robot, planner, guard, emit, signal }: PreviewOptions,
): Promise<Result<StepInWords>> {
  let scene = await robot.observe(signal), goal = typeof wanted === "function" ? wanted(scene) : wanted;
  guard.requireKnownNames(scene);
  emit?.({ type: "observed", scene });
  emit?.({ type: "started", robot: robot.identity, goal, words: describeGoal(goal, scene) });
  const nothing = { steps: [], guardRefusals: 0, scene }, unconfirmed = unconfirmedEnding(goal, scene);
  if (unconfirmed) return { ...nothing, ...unconfirmed };
  goal = remaining(goal, scene);
  if (isDone(goal, scene)) return { ...nothing, status: "done" };

  emit?.({ type: "thinking", surprises: [] });
  const plan = await planner.plan(scene, goal, signal);
  if ("status" in plan) return { ...nothing, ...plan };
  emit?.({ type: "planned", plan: { ...plan, swings: robot.swings?.of(plan.steps) ?? [] } });
  const steps = plan.steps.map(({ option }) => {
    const words = describeOption(scene, option);
    scene = intendedScene(scene, option);
    goal = remaining(goal, scene);
    return { option, words };
  });
  if (isDone(goal, scene)) return { ...nothing, status: "done", steps, scene };
  if (plan.left) {
    return { ...nothing, status: "partial", reason: describeLeft(scene, plan.left), left: plan.left, steps, scene };
  }
  const reason = "this method plans one move at a time, and its next move does not reach the goal";
  return { ...nothing, status: "failed", reason, steps, scene };
}
