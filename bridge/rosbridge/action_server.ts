import { z } from "zod";
import { Fault } from "../../intents/errors.ts";
import type { Timeout } from "../../system/waiters.ts";
import type { Profile } from "../profile/profile.ts";
import type { RosbridgeConnection } from "./connection.ts";
import { cancelServiceOf } from "./messages.ts";

/**
 * A request to cancel a goal that does not exist. It changes nothing, needs no rosapi, and shows that a real cancel
 * would get through. An id of all zeros would cancel every goal.
 */
const NO_SUCH_GOAL = { goal_info: { goal_id: { uuid: Array.from({ length: 16 }, () => 255) } } };

/** Whether an action has a server that a cancel would reach. */
export async function serves(ros: RosbridgeConnection, action: string, timeout: Timeout): Promise<boolean> {
  return (await ros.call(cancelServiceOf(action), NO_SUCH_GOAL, timeout)).served;
}

/** As {@linkcode serves}, at the start. ROS takes seconds to discover a server, and until then there seems to be none. */
export async function awaitServer(
  ros: RosbridgeConnection,
  action: string,
  timeouts: Profile["timeouts"],
  signal: AbortSignal,
): Promise<boolean> {
  const seconds = 0.2;
  for (let waited = 0; waited < timeouts.startup; waited += seconds) {
    if (await serves(ros, action, { seconds: timeouts.link, signal })) return true;
    await ros.until(() => false, { seconds, signal });
  }
  return false;
}

const names = z.array(z.string()).default([]);
const listSchema = z.object({
  controller: z.array(
    z.object({ name: z.string(), type: z.string(), claimed_interfaces: names, required_command_interfaces: names }),
  ),
});

/** A ros2_control controller, and the interfaces that it commands, such as `joint_1/position`. */
export interface ControllerInfo {
  readonly name: string;
  readonly type: string;
  readonly commands: readonly string[];
}

/** What the controller manager beside an action says of the controller that serves it, if it says anything. */
export async function controllerServing(
  ros: RosbridgeConnection,
  action: string,
  timeout: Timeout,
): Promise<ControllerInfo | undefined> {
  const parts = action.split("/"), namespace = parts.slice(0, -2).join("/");
  try {
    const reply = await ros.call(`${namespace}/controller_manager/list_controllers`, {}, timeout);
    const listed = reply.served ? listSchema.safeParse(reply.values).data?.controller : undefined;
    const found = listed?.find(({ name }) => name === parts.at(-2));
    return found && { ...found, commands: [...found.claimed_interfaces, ...found.required_command_interfaces] };
  } catch (error) {
    // A bridge is silent about a service that its globs forbid.
    if (error instanceof Fault && !ros.lost.aborted) return undefined;
    throw error;
  }
}
