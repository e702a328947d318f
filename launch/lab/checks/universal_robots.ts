import { z } from "zod";
import { isOfAnother, namespaceOf } from "../arms.ts";
import { topicsOfType } from "../graph.ts";
import { type Check, type CheckContext, failed, ok, warning } from "./check.ts";
import { ownersOf } from "./parts.ts";

const SAFETY_MODE = "ur_dashboard_msgs/msg/SafetyMode";
const STATUS_CONTROLLER = "/io_and_status_controller";

/** The safety modes of ur_dashboard_msgs in which a UR moves: normal and reduced. */
const SAFE_MODES = [1, 2];
const SAFETY_STOPS: Readonly<Record<number, string>> = {
  3: "a protective stop",
  4: "recovery mode",
  5: "a safeguard stop",
  6: "an emergency stop",
  7: "an emergency stop",
  8: "a safety violation",
  9: "a safety fault",
  12: "a safeguard stop",
  13: "a stop by the enabling device",
};
/** A robot mode. */
const RUNNING = 7;

/** A UR that is stopped still publishes joint states and may take goals, but it does not move. */
export const universalRobots: Check = async (context) => {
  const { graph } = context;
  const { own, others } = ownersOf(context);
  const controller = [
    ...topicsOfType(graph, SAFETY_MODE).map((topic) => topic.replace(/\/safety_mode$/, "")),
    ...graph.controllers.map(({ name }) => name).filter((name) => name.endsWith(STATUS_CONTROLLER)),
  ].find((name) => !isOfAnother(name, own, others));
  if (controller === undefined) return undefined;
  const { safety, mode, program, scaling } = await statusOf(context, controller);

  if (safety !== undefined && !SAFE_MODES.includes(safety)) {
    const state = SAFETY_STOPS[safety] ?? `safety mode ${safety}`;
    return failed(`The UR is in ${state}. Find the cause, clear it on the pendant, and play the program again.`);
  }
  if (mode !== undefined && mode !== RUNNING) {
    return failed(`The UR is not running (robot mode ${mode}). Power it on and release its brakes on the pendant.`);
  }
  if (program === false) return failed("The UR's External Control program is not playing. Play it on the pendant.");
  if (scaling === 0) {
    return failed("The UR's speed scaling is 0 %. Raise the slider, and check that it is not paused.");
  }
  if (safety === undefined) {
    return warning(`${controller}/safety_mode is silent. Look at the pendant before you run.`);
  }
  return ok(
    `No safety stop is set${scaling === undefined ? "" : `, and its speed scaling is ${scaling.toFixed(0)} %`}.`,
  );
};

async function statusOf({ ros, io, signal }: CheckContext, controller: string) {
  const status: { safety?: number; mode?: number; program?: boolean; scaling?: number } = {};
  const latched = (name: string, type: string) => ({ name: `${controller}/${name}`, type, latched: true });
  const withMode = z.object({ mode: z.int() });
  ros.subscribe(latched("safety_mode", SAFETY_MODE), withMode, ({ mode }) => status.safety = mode);
  ros.subscribe(latched("robot_mode", "ur_dashboard_msgs/msg/RobotMode"), withMode, ({ mode }) => status.mode = mode);
  const running = latched("robot_program_running", "std_msgs/msg/Bool");
  ros.subscribe(running, z.object({ data: z.boolean() }), ({ data }) => status.program = data);
  // Two arms under one controller manager have a prefix before each controller's name.
  const prefix = /^(.*)io_and_status_controller$/.exec(controller)?.[1] ?? `${namespaceOf(controller)}/`;
  const scaling = { name: `${prefix}speed_scaling_state_broadcaster/speed_scaling`, type: "std_msgs/msg/Float64" };
  ros.subscribe(scaling, z.object({ data: z.number() }), ({ data }) => status.scaling = data);
  await ros.until(() => Object.keys(status).length === 4, { seconds: io.profile.timeouts.link, signal });
  return status;
}
