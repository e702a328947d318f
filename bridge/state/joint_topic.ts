import type { Link } from "../rosbridge/connection.ts";
import { type JointState, jointStateSchema, ROS_TYPE, toSeconds } from "../rosbridge/messages.ts";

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
  link: Link,
  name: string,
  listener: (state: JointState) => void,
  isComplete: () => boolean,
): void {
  let survey: { readonly joints: string; since: number; until: number; stamps: number } | undefined;
  let isSettled = false;
  link.subscribe({ name, type: ROS_TYPE.jointState }, jointStateSchema, (state) => {
    listener(state);
    if (isSettled) return;
    const time = toSeconds(state.header.stamp), joints = state.name.toSorted().join();
    survey ??= { joints, since: time, until: time, stamps: 0 };
    if (time > survey.until) Object.assign(survey, { until: time, stamps: survey.stamps + 1 });
    const seconds = survey.until - survey.since;
    if (joints !== survey.joints) isSettled = true;
    else if (seconds >= SURVEY_SECONDS && isComplete()) {
      isSettled = true;
      if (survey.stamps / seconds > FAST) link.throttle(name, THROTTLE_MS);
    }
  });
}
