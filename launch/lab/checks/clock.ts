import { clockSchema, ROS_TYPE, STANDARD_NAME } from "../../../bridge/rosbridge/messages.ts";
import { type Check, type CheckContext, failed, type Finding, ok, warning } from "./check.ts";

/** Simulated time is what tells a simulator from hardware, and hardware's stamps must run. */
export const clock: Check = (context) => context.io.profile.hardware ? ofHardware(context) : ofSimulator(context);

async function ofHardware({ io, graph, signal }: CheckContext): Promise<Finding> {
  if (graph.isBuiltInSimulator) {
    return warning("The profile says hardware, but this is afford's simulator. Give it a name that no real arm has.");
  }
  const { arm, timeouts } = io.profile, first = io.armNow()?.time ?? 0;
  const hasRun = () => {
    const now = io.armNow();
    return now && !now.clockPaused && now.time > first;
  };
  if (await io.ros.until(hasRun, { seconds: timeouts.link, signal })) return ok("The joint states are live.");
  return failed(
    `The stamps on ${arm.joint_states.join(" and ")} have stood still for ${timeouts.link} s, so the topic is stale. ` +
      "Check the driver's connection to the arm, and that use_sim_time is off.",
  );
}

async function ofSimulator({ io: { profile }, ros, signal }: CheckContext): Promise<Finding> {
  let heard = false;
  ros.subscribe({ name: STANDARD_NAME.clock, type: ROS_TYPE.clock }, clockSchema, () => heard = true);
  if (await ros.until(() => heard, { seconds: profile.timeouts.startup, signal })) {
    return ok("It runs on simulated time.");
  }
  return failed(
    `The profile says \`hardware: false\`, but nothing publishes ${STANDARD_NAME.clock}, so this may be a real arm. ` +
      "Check the url. If it is right, bridge the simulator's clock, or set `hardware: true`.",
  );
}
