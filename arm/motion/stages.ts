import { nameOf, type Option } from "../../intents/option.ts";
import { isRefusal, type Refusal } from "../../intents/ports.ts";
import type { Scene } from "../../intents/scene.ts";
import { PICK_AND_PLACE } from "../../intents/stages.ts";
import type { MotionPlanner } from "./planner.ts";
import { planPush } from "./push.ts";
import { endOf } from "./spline.ts";
import type { ArmState, OptionPlan, PlannedStage, Trajectory } from "./trajectory.ts";

const OUT_OF_ORDER: Refusal = {
  rule: "stages",
  reason: "its stages must pick the object once, and place it last, or else end with one push",
};

/** The motions of a stage, but for the retreat after it. */
export function legsOf(stage: PlannedStage): Trajectory[] {
  if (stage.type === "push") return [stage.approach, stage.stroke];
  return [stage.type === "pick" ? stage.approach : stage.type === "move" ? stage.trajectory : stage.carry];
}

/** Plans each stage of an option that is left, given what the hand holds, from where the one before it ends. */
export function planStages(
  arm: MotionPlanner,
  start: ArmState,
  scene: Scene,
  option: Option,
): PlannedStage[] | Refusal {
  const { stages = PICK_AND_PLACE } = option, pick = stages.findIndex(({ type }) => type === "pick");
  if (start.grasp && (start.grasp.object !== option.object || pick < 0)) {
    return { rule: "hand", reason: `the hand still holds ${nameOf(scene, start.grasp.object)}` };
  }
  const planned: PlannedStage[] = [];
  let state = start;
  /** A grasp is chosen for the place that it leads to, so the way there is planned with it. */
  let direct: OptionPlan | undefined;
  const ahead = stages.slice(start.grasp ? pick + 1 : 0);
  for (const stage of ahead) {
    const { grasp } = state;
    if (stage.type === "move") {
      const trajectory = arm.planMove(state, scene, stage.to);
      if (isRefusal(trajectory)) return trajectory;
      planned.push({ ...stage, trajectory });
      [state, direct] = [{ ...state, joints: endOf(trajectory) }, undefined];
    } else if (stage.type === "pick" && !grasp) {
      const plan = arm.planOption(state, scene, option);
      if (isRefusal(plan)) return plan;
      planned.push({ ...stage, ...plan });
      [state, direct] = [{ joints: endOf(plan.approach), width: plan.grasp.width, grasp: plan.grasp }, plan];
    } else if (stage.type === "place" && grasp && planned.length === ahead.length - 1) {
      const plan = direct ?? arm.planPlace({ ...state, grasp }, scene, option);
      return isRefusal(plan) ? plan : [...planned, { ...plan, ...stage, grasp }];
    } else if (stage.type === "push" && pick < 0 && planned.length === ahead.length - 1) {
      const plan = planPush(arm, state, scene, option);
      return isRefusal(plan) ? plan : [...planned, { ...stage, ...plan }];
    } else return OUT_OF_ORDER;
  }
  return state.grasp ? OUT_OF_ORDER : planned;
}
