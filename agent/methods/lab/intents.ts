import { type LabSkills, sentenceOf } from "../../../intents/lab_skills.ts";
import { objectOf } from "../../../intents/scene.ts";
import { ZETA } from "../../experience/beliefs.ts";
import { noun } from "../../models/questions.ts";
import type { FoundPlan, Planner } from "../../planner.ts";

type PlannedStep = FoundPlan["steps"][number];

/** The probability that the user's own intents allow a call, which is given in words. */
type Allows = (call: string, signal: AbortSignal) => Promise<number>;

/** Doubts each planned call that seems to go against the user's intents, so that only a person can approve it. */
export function heedingIntents(planner: Planner, { skills }: LabSkills, allows: Allows): Planner {
  async function judged(step: PlannedStep, signal: AbortSignal): Promise<PlannedStep> {
    const { scene, option: { call } } = step;
    if (!call) return step;
    const skill = skills.find(({ name }) => name === call.skill)!;
    const words = sentenceOf(skill, (parameter) => noun(objectOf(scene, call.arguments[parameter]!).label));
    const affordance = await allows(words, signal);
    return affordance < 1 - ZETA ? { ...step, belief: { words, affordance }, doubted: true } : step;
  }

  return {
    ...planner,
    async plan(scene, goal, signal) {
      const found = await planner.plan(scene, goal, signal);
      if (!("steps" in found)) return found;
      return { ...found, steps: await Array.fromAsync(found.steps, (step) => judged(step, signal)) };
    },
  };
}
