import type { PlannedStage } from "../../../arm/motion/trajectory.ts";
import { type Attempt, isRefusal } from "../../../intents/ports.ts";
import { type Execution, refused } from "./execution.ts";

/** Goes to a pose, with or without a load. Gives the option's ending, unless the arm got there. */
export async function move(
  run: Execution,
  { to, trajectory }: Extract<PlannedStage, { type: "move" }>,
): Promise<Attempt | undefined> {
  const { io: { arm }, motions } = run.parts, start = await run.observe();
  const leg = motions.stillServes(trajectory, start) ? trajectory : arm.planMove(start.state, start.scene, to);
  if (isRefusal(leg)) return await run.giveUp(refused(leg));
  const end = start.state.grasp ? await run.carry(leg, start) : undefined;
  if (end && !end.state.grasp) return await run.giveUp({ result: "slipped" });
  const refusal = end ? end.refusal : await run.approach(leg, start);
  return refusal && await run.giveUp(refused(refusal));
}
