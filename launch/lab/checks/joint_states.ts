import { clockSchema, ROS_TYPE, STANDARD_NAME } from "../../../bridge/rosbridge/messages.ts";
import { quoteAll } from "../../../intents/errors.ts";
import { askWhoPublishes, fellowsOf, hearJointTopics, isRelay, type JointTopic, sourceOf } from "../joint_topics.ts";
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

/** Enough for a few messages of the slowest stock driver, in seconds. */
const LISTENING = 0.7;

/** Every motion and every stop is judged by the joint states, so they must be the driver's and nobody else's. */
export const jointStates: Check = async (context) => {
  const { ros, graph, signal, io: { profile: { arm, timeouts } } } = context;
  const all = hearJointTopics(ros, graph, arm.joint_states), timeout = { seconds: timeouts.link, signal };
  const listed = all.filter(({ name }) => arm.joint_states.includes(name));
  await Promise.all([
    graph.topics.size > 0 && askWhoPublishes(ros, all, timeout),
    ros.until(() => false, { seconds: LISTENING, signal }),
  ]);
  await ros.until(() => jointsOf(context).every((joint) => readFrom(joint, listed)), timeout);
  const findings = [contradiction, disagreement, relayed].flatMap((find) => find(context, listed, all) ?? []);
  return findings.find(({ verdict }) => verdict === "failed") ?? findings[0] ??
    ok(`Nothing contradicts ${arm.joint_states.join(" or ")}.`);
};

type Search = (context: CheckContext, listed: readonly JointTopic[], all: readonly JointTopic[]) => Finding | undefined;

const jointsOf = ({ io: { arm, profile } }: CheckContext): string[] => [...arm.jointNames, profile.gripper.joint];

const readFrom = (joint: string, listed: readonly JointTopic[]): JointTopic | undefined =>
  listed.find((topic) => topic.countOf(joint) > 0);

const contradiction: Search = (context, listed) => {
  for (const { name, nodes, watch } of listed) {
    const what = watch.contradictionAmong(jointsOf(context));
    if (!what) continue;
    const who = nodes.length > 1
      ? `It is published by ${nodes.join(" and ")}.`
      : `\`ros2 topic info -v ${name}\` names them.`;
    return failed(`On ${name}, ${what}. ${who} Stop the one that is not the robot's driver.`);
  }
  return undefined;
};

const disagreement: Search = (context, listed, all) => {
  // Topics show a moving joint at different moments.
  const still = jointsOf(context).filter((joint) => !all.some((topic) => topic.watch.hasMoved(joint)));
  const findings = listed.flatMap((topic) =>
    [...new Set([...listed, ...fellowsOf(topic, all)])].flatMap((other) => {
      const [joint] = other === topic ? [] : topic.disagreements(other, still);
      if (joint === undefined || (!listed.includes(other) && isRelay(other, all))) return [];
      const [mine, theirs] = [topic, other].map(({ watch }) => watch.lastHeard([joint])[0]!.toFixed(3));
      const what = `${topic.name} and ${other.name} disagree about ${quoteAll([joint])}: ${mine} and ${theirs}.`;
      const relay = [topic, other].find((it) => isRelay(it, all));
      if (relay) return failed(`${what} ${relay.name} is only a relay. ${cure(context, listed, all)}`);
      return (listed.includes(other) ? failed : warning)(`${what} Keep only the driver's own in arm.joint_states.`);
    })
  );
  return findings.find(({ verdict }) => verdict === "failed") ?? findings[0];
};

const relayed: Search = (context, listed, all) => {
  const { arm, profile } = context.io;
  const joint = arm.jointNames.find((name) => listed.some((it) => it === readFrom(name, listed) && isRelay(it, all)));
  if (joint === undefined) return undefined;
  const relay = readFrom(joint, listed)!, others = fellowsOf(relay, all).map(({ name }) => name);
  const what = `The arm is read from ${relay.name}, a relay that would go on publishing if the driver died.`;
  const verdict = profile.hardware ? failed : warning;
  if (sourceOf(joint, relay, all)) return verdict(`${what} ${cure(context, listed, all)}`);
  if (others.length === 0) return warning(`${what} Put the driver's own topic first in arm.joint_states.`);
  return verdict(
    `${what} It may have: nothing tells of the arm on ${others.join(" or ")}. Check that the driver runs.`,
  );
};

function cure(context: CheckContext, listed: readonly JointTopic[], all: readonly JointTopic[]): string {
  const topics = jointsOf(context).flatMap((joint) => {
    const topic = readFrom(joint, listed), source = topic && isRelay(topic, all) && sourceOf(joint, topic, all);
    return source && source.givesOften(joint) ? source : topic ?? [];
  });
  const names = [...new Set(topics)].sort((a, b) => Number(isRelay(a, all)) - Number(isRelay(b, all)));
  return `Set arm.joint_states to [${names.map(({ name }) => name).join(", ")}].`;
}
