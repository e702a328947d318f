import type { Timeout } from "../../system/waiters.ts";
import type { Profile } from "../profile/profile.ts";
import type { RosbridgeConnection } from "./connection.ts";
import { cancelServiceOf } from "./messages.ts";

/**
 * A request to cancel a goal that does not exist. It changes nothing, needs no rosapi, and shows that a real cancel
 * would get through. An id of all zeros would cancel every goal.
 */
const NO_SUCH_GOAL = { goal_info: { goal_id: { uuid: Array.from({ length: 16 }, () => 255) } } };

/** Between tries to find a server, in seconds. */
const PAUSE = 0.2;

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
  for (let waited = 0; waited < timeouts.startup; waited += PAUSE) {
    if (await serves(ros, action, { seconds: timeouts.link, signal })) return true;
    await ros.until(() => false, { seconds: PAUSE, signal });
  }
  return false;
}
