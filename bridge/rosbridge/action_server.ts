import type { Patience } from "../../system/waiters.ts";
import type { Profile } from "../profile/profile.ts";
import type { Link } from "./connection.ts";
import { cancelServiceOf } from "./messages.ts";

/**
 * A request to cancel a goal that does not exist. It changes nothing, needs no rosapi, and shows that a real cancel
 * would get through. An id of all zeros would cancel every goal.
 */
const NO_SUCH_GOAL = { goal_info: { goal_id: { uuid: Array.from({ length: 16 }, () => 255) } } };

/** Between tries to find a server, in seconds. */
const PAUSE = 0.2;

/** Whether an action has a server that a cancel would reach. */
export async function serves(link: Link, action: string, patience: Patience): Promise<boolean> {
  return (await link.call(cancelServiceOf(action), NO_SUCH_GOAL, patience)).served;
}

/** As {@linkcode serves}, at the start. ROS takes seconds to discover a server, and until then there seems to be none. */
export async function awaitServer(
  link: Link,
  action: string,
  timeouts: Profile["timeouts"],
  signal: AbortSignal,
): Promise<boolean> {
  for (let waited = 0; waited < timeouts.startup; waited += PAUSE) {
    if (await serves(link, action, { seconds: timeouts.link, signal })) return true;
    await link.until(() => false, { seconds: PAUSE, signal });
  }
  return false;
}
