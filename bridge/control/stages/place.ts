import { mayTurn } from "../../../arm/grasps/slip.ts";
import { endOf, splitAtLastRest } from "../../../arm/motion/spline.ts";
import type { PlannedStage, Trajectory } from "../../../arm/motion/trajectory.ts";
import { Fault } from "../../../intents/errors.ts";
import { bottomOf, footprintsMeet, planarDistance, topOf } from "../../../intents/geometry.ts";
import { leaning } from "../../../intents/guard.ts";
import { filledBy, nameOf } from "../../../intents/option.ts";
import { type Attempt, isRefusal, type Refusal } from "../../../intents/ports.ts";
import { containerOf, findObject, objectOf, type Scene, type SceneObject } from "../../../intents/scene.ts";
import { UNSEEN_LABEL } from "../../../perception/tracking/unseen.ts";
import type { Observation } from "../../state/estimator.ts";
import { type Execution, refused } from "./execution.ts";
import { newNeighbour, staleness } from "./staleness.ts";

type PlaceStage = Extract<PlannedStage, { type: "place" }>;

/** How far past an object's own box it can push another, once it has slid in the fingers. In metres. */
const SHOVE_DISTANCE = 0.03;
/** A tool this near to the line above its goal is on its way down, and a load may fall this far. In metres. */
const IN_COLUMN = 0.002, SHORT_FALL = 0.03;
const PUT_BACK_TRIES = 4;

/** Carries, lets go and retreats. It is the last stage, and gives the option's ending. */
export async function place(run: Execution, stage?: PlaceStage, { hasLooked = false } = {}): Promise<Attempt> {
  const { parts: { io: { arm }, estimator, motions, lostSight }, option, planned, signal } = run;
  const start = await run.observe(), { state, scene } = start;
  if (!state.grasp) return await run.giveUp({ result: "slipped" });
  if (estimator.grip.isTilted && option.supports.length > 0) return await putBack(run);
  const stillServes = state.grasp === stage?.grasp && motions.stillServes(stage.carry, start) &&
    !newNeighbour(planned, scene, option);
  const plan = staleness(planned, scene, option.supports) ??
    (stillServes ? stage : arm.planPlace({ ...state, grasp: state.grasp }, scene, option));
  if (isRefusal(plan)) return refused(plan);

  // A load that has turned on its way would be pressed into its place, so one that may is looked at above it.
  const halves = !hasLooked && mayTurn(state.grasp) ? splitAtLastRest(plan.carry) : undefined;
  const [across, down] = halves ?? [plan.carry];
  const lowered = await run.carry(across, start);
  if (!lowered.state.grasp) return await run.giveUp({ result: "slipped" });
  if (down && !lowered.refusal) {
    return await place(run, { ...plan, type: "place", grasp: state.grasp, carry: down }, { hasLooked: true });
  }
  const calledOff = lowered.hasSlid && isAllButIn(run, lowered, plan.carry) ? undefined : lowered.refusal;
  const stale = calledOff ? undefined : staleness(planned, lowered.scene, option.supports);
  if (stale) checkNotShoved(run, lowered.scene);
  if (estimator.grip.isTilted && option.supports.length > 0) return await putBack(run);
  const refusal = calledOff ?? stale ?? newNeighbour(scene, lowered.scene, option);
  if (refusal) {
    // The next plan must not rest on what the arm hides from here, nor begin down in a container.
    const isInDoubt = ({ id, label, sighting, form }: SceneObject) =>
      label === UNSEEN_LABEL ||
      (option.supports.includes(id) && (sighting === "inferred" || (form === "container" && lowered.hasSlid)));
    const mustLook = refusal.rule === "observation_age" || lowered.scene.objects.some(isInDoubt);
    return mustLook ? await run.giveUp(refused(refusal)) : refused(refusal);
  }

  await run.open(plan.release);
  lostSight.clear();
  await confirmRelease(run, await motions.withdraw(signal, plan.retreat, run.isLast));
  const { grasp, joints } = lowered.state;
  if (grasp.wall?.play) {
    const landed = findObject((await run.observe()).scene, option.object);
    if (landed) estimator.grip.handles.noteLanding(grasp, arm.heldPose(joints, grasp).position, landed);
  }
  // Setting aside a load that leans ends a grasp that failed.
  return { result: objectOf(planned, option.object).leans ? "slipped" : "released" };
}

/** Whether a load is seen just over its place in a container. If it has slid, lifting it out again is the greater risk. */
function isAllButIn(
  { parts: { io: { arm }, estimator }, option, planned }: Execution,
  now: Observation,
  carry: Trajectory,
): boolean {
  const seen = estimator.tracker.seenInHand, container = filledBy(now.scene, option);
  if (!seen || !container || container.unknownFill || topOf(seen) > topOf(container)) return false;
  const [here, there] = [arm.toolPose(now.state.joints), arm.toolPose(endOf(carry))];
  const fall = bottomOf(seen) - bottomOf({ pose: option.pose, size: objectOf(planned, option.object).size });
  return planarDistance(here.position, there.position) < IN_COLUMN &&
    fall <= Math.min(SHORT_FALL, arm.spec.rules?.max_drop ?? Infinity);
}

/** A load that leans would drag or tip what it is lowered onto. If it came from the table, it goes back there. */
async function putBack(run: Execution): Promise<Attempt> {
  const { option: { object }, planned } = run, { pose, supports, sighting } = objectOf(planned, object);
  if (sighting === "held" || supports.length > 0) return await run.giveUp(refused(leaning(planned, object)));
  run.option = { object, pose, supports };
  let attempt = await place(run);
  // A load that leans swings on, and each swing calls the carry off.
  for (let tries = 1; tries < PUT_BACK_TRIES && attempt.result === "refused"; tries++) attempt = await place(run);
  return attempt.result === "released" ? { result: "slipped" } : attempt;
}

/** A target that moved and is still beside an unseen load may have been pushed by it, and would be pushed again. */
function checkNotShoved({ parts: { estimator }, option: { object, supports } }: Execution, scene: Scene): void {
  const held = objectOf(scene, object);
  const beside = scene.objects.find((it) => supports.includes(it.id) && footprintsMeet(held, it, SHOVE_DISTANCE));
  if (estimator.tracker.seenInHand || !beside) return;
  estimator.grip.distrust();
  const [load, target] = [object, beside.id].map((id) => nameOf(scene, id));
  throw new Fault("gripper_closed", `As ${load} came down, ${target} moved: it may have slid in the fingers`);
}

/** Only a container, or what is seen to stand in front, excuses an object from being seen where it was put. */
async function confirmRelease(run: Execution, notHome: Refusal | undefined): Promise<void> {
  if (run.parts.io.profile.perception.sees_everything) return;
  const { scene } = await run.observe(), id = run.option.object, object = findObject(scene, id);
  if (object?.sighting !== "inferred" || containerOf(scene, object) || (object.occluded && !notHome)) return;
  if (notHome) {
    throw new Fault("invalid_start", `The arm hides ${nameOf(scene, id)}, and cannot go home: ${notHome.reason}`);
  }
  throw new Fault("perception_lost", `After it was put down, ${nameOf(scene, id)} was not seen again`);
}
