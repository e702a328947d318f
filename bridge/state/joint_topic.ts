import { toSeconds } from "../../system/ros.ts";
import type { RosbridgeConnection } from "../rosbridge/connection.ts";
import { type JointState, jointStateSchema, ROS_TYPE } from "../rosbridge/messages.ts";

/** Between the messages of a throttled topic, in milliseconds. */
const THROTTLE_MS = 20;
/** A topic is throttled if its stamps come faster than this, in Hz. */
const FAST = 120;
/** Long enough to have heard every publisher of a topic, in seconds on the robot's clock. */
const SURVEY_SECONDS = 0.5;

/**
 * Subscribes to joint states, and has rosbridge drop what a fast driver sends beyond need. It drops messages whoever
 * sent them, so a topic is left whole if they differ in their joints, or until `isComplete` says that none is lacking.
 */
export function followJointTopic(
  ros: RosbridgeConnection,
  name: string,
  listener: (state: JointState) => void,
  isComplete: () => boolean,
): void {
  let progress: { readonly joints: string; since: number; until: number; stamps: number } | undefined;
  let isSettled = false;
  ros.subscribe({ name, type: ROS_TYPE.jointState }, jointStateSchema, (state) => {
    listener(state);
    if (isSettled) return;
    const time = toSeconds(state.header.stamp), joints = state.name.toSorted().join();
    progress ??= { joints, since: time, until: time, stamps: 0 };
    if (time > progress.until) Object.assign(progress, { until: time, stamps: progress.stamps + 1 });
    const seconds = progress.until - progress.since;
    if (joints !== progress.joints) isSettled = true;
    else if (seconds >= SURVEY_SECONDS && isComplete()) {
      isSettled = true;
      if (progress.stamps / seconds > FAST) ros.throttle(name, THROTTLE_MS);
    }
  });
}
