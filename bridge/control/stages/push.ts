import { minWidthOf } from "../../../arm/grippers/gripper.ts";
import { backedOff, planStroke, pushLinesOf, withoutPushed } from "../../../arm/motion/push.ts";
import type { PlannedStage } from "../../../arm/motion/trajectory.ts";
import { Fault } from "../../../intents/errors.ts";
import { nameOf } from "../../../intents/option.ts";
import { type Attempt, isRefusal, type Refusal } from "../../../intents/ports.ts";
import { pushedBy, pushedScene, pushOf, unnamedIn } from "../../../intents/pushing.ts";
import { PushMonitor } from "../../safety/push_monitor.ts";
import type { Observation } from "../../state/estimator.ts";
import { type Execution, refused } from "./execution.ts";
import { staleness } from "./staleness.ts";

type PushStage = Extract<PlannedStage, { type: "push" }>;

/** Fingers that have backed this far off an object may rise beside it, in metres. */
const LEAST_GAP = 0.004;

/** Shuts the fingers, comes down behind the object, pushes, and backs away. It is the last stage, and gives the ending. */
export async function push(run: Execution, stage: PushStage): Promise<Attempt> {
  const { parts: { io, estimator, motions }, option, planned, signal } = run, { arm } = io, named = pushedBy(option);
  const changed = ({ scene }: Observation) =>
    staleness(planned, scene, named) ?? unnamedIn(scene, pushOf(scene, option), option);

  const ending = await run.openAndApproach(minWidthOf(arm.spec.gripper), stage.approach, named, changed);
  if (ending) return ending;

  const start = await run.observe(), around = withoutPushed(start.scene, stage.push);
  const lines = changed(start) ?? pushLinesOf(arm.model, start.scene, stage.push);
  const stroke = isRefusal(lines) ? lines : planStroke(arm.model, start.state.joints, stage.to, around);
  if (isRefusal(stroke)) return await run.giveUp(refused(stroke));
  const monitor = new PushMonitor(io, stage.push, stage.to.position), leg = { ...start, scene: around };
  const ended = await motions.follow(stroke, leg, signal, () => monitor.stalled(), monitor);

  // The arm may hide what it has pushed, and a look-alike may now stand where that stood.
  const { joints } = await io.atRest(signal), travelled = monitor.travelAt(joints);
  for (const object of pushedScene(planned, stage.push, travelled).objects) {
    if (!planned.objects.includes(object)) estimator.belief.shift(object.id, object.pose);
  }
  await backOff(run, stage, monitor, Math.max(0, travelled));
  // What the object itself did to end the push is an outcome, and is learnt from.
  return await run.giveUp(ended && ended.rule !== "push" ? refused(ended) : { result: "released" });
}

/** Fingers that rose while they touch the object would tip it. They go back the way that they came, or a part of it. */
async function backOff(run: Execution, { to, push, runUp }: PushStage, monitor: PushMonitor, travelled: number) {
  const { parts: { io, motions }, signal } = run;
  let blocked: Refusal | undefined;
  for (const gap of [runUp, LEAST_GAP]) {
    const start = await run.observe(), position = backedOff(to.position, push, push.length - travelled + gap);
    if (monitor.travelAt(start.state.joints) <= travelled - gap) return;
    const back = planStroke(io.arm.model, start.state.joints, { ...to, position }, withoutPushed(start.scene, push));
    blocked = isRefusal(back) ? back : await motions.follow(back, start, signal);
    if (!blocked) return;
  }
  const name = nameOf(run.planned, run.option.object);
  throw new Fault("invalid_start", `The fingers cannot back away from ${name}: ${blocked!.reason}`);
}
