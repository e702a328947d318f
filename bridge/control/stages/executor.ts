import { failureOf } from "../../../arm/grasps/failures.ts";
import { endOf } from "../../../arm/motion/spline.ts";
import { legsOf, planStages } from "../../../arm/motion/stages.ts";
import { largeSwingsOf } from "../../../arm/motion/swings.ts";
import type { PlannedStage } from "../../../arm/motion/trajectory.ts";
import type { Option } from "../../../intents/option.ts";
import { type Attempt, isRefusal } from "../../../intents/ports.ts";
import type { Scene } from "../../../intents/scene.ts";
import { isShut } from "../../grippers/client.ts";
import { Execution, type ExecutorParts, refused } from "./execution.ts";
import { pick } from "./pick.ts";
import { place } from "./place.ts";
import { push } from "./push.ts";
import { loaded, staleness } from "./staleness.ts";

/** Carries out the stages of any skill's option. Each is checked on a fresh look, and judged by what is measured after it. */
export async function execute(
  parts: ExecutorParts,
  option: Option,
  planned: Scene,
  signal: AbortSignal,
  isLast: boolean,
): Promise<Attempt> {
  const { io: { arm }, estimator, motions, hand } = parts, { state, scene } = await motions.prepare(signal);
  const involved = [option.object, ...option.supports, ...option.disturbs ?? []];
  const stale = staleness(planned, scene, state.grasp ? option.supports : involved);
  const stages = stale ?? (state.grasp ? undefined : loaded(scene, option.object)) ??
    planStages(arm, state, scene, option);
  // The plan was checked, and its swings approved, from home. If it fails or swings from here, go home first.
  const mayDiffer = () => isRefusal(stages) || largeSwingsOf(arm.chain, stages.flatMap(legsOf)).length > 0;
  if (estimator.lookout.isOccupied && mayDiffer()) {
    await motions.finishRetreat(signal);
    return await execute(parts, option, planned, signal, isLast);
  }
  if (isRefusal(stages)) return refused(stages);

  estimator.grip.lastStyle = undefined;
  const run = new Execution(parts, option, scene, signal, isLast);
  // What was found in the hand after a restart may only be touched by the fingers, so it is grasped anew.
  if (state.grasp && isShut(arm.spec.gripper, await hand.close(signal), state.grasp)) {
    return await run.giveUp({ result: "slipped" });
  }
  const attempt = await runInTurn(run, stages), picked = stages.find((stage) => stage.type === "pick");
  estimator.grip.lastStyle = picked?.grasp.style;
  // The next plan may need what the arm hides from here.
  if (attempt.result === "refused" && estimator.isViewBlocked && estimator.belief.occluded.size > 0) {
    await motions.withdraw(signal);
  }
  if (picked && (attempt.result === "missed" || attempt.result === "slipped")) {
    estimator.belief.noteFailure(option.object, failureOf(picked.grasp, arm.toolPose(endOf(picked.approach))));
  }
  return attempt;
}

async function runInTurn(run: Execution, stages: readonly PlannedStage[]): Promise<Attempt> {
  for (const stage of stages) {
    if (stage.type === "place") return await place(run, stage);
    if (stage.type === "push") return await push(run, stage);
    const ending = await (stage.type === "pick" ? pick(run, stage) : move(run, stage));
    if (ending) return ending;
  }
  await run.parts.motions.withdraw(run.signal);
  return { result: "released" };
}

/** Goes to a pose, with or without a load. Gives the option's ending, unless the arm got there. */
async function move(run: Execution, { to, trajectory }: PlannedStage & { type: "move" }): Promise<Attempt | undefined> {
  const { io: { arm }, motions } = run.parts, start = await run.observe();
  const leg = motions.stillServes(trajectory, start) ? trajectory : arm.planMove(start.state, start.scene, to);
  if (isRefusal(leg)) return await run.giveUp(refused(leg));
  const end = start.state.grasp ? await run.carry(leg, start) : undefined;
  if (end && !end.state.grasp) return await run.giveUp({ result: "slipped" });
  const refusal = end ? end.refusal : await run.approach(leg, start);
  return refusal && await run.giveUp(refused(refusal));
}
