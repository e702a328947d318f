import { jointsBelow } from "../../../arm/urdf/urdf.ts";
import type { Profile } from "../../../bridge/profile/profile.ts";
import { ROS_TYPE } from "../../../bridge/rosbridge/messages.ts";
import { JointWatch } from "../../../bridge/state/joint_watch.ts";
import { quoteAll } from "../../../intents/errors.ts";
import { sourceOf } from "../../../perception/registry.ts";
import { armActionsIn, armsIn, drivenBy, isOfAnother, isWithin, type Owner, robotNamespaceOf } from "../arms.ts";
import { type RosGraph, tfTopicsIn, wrongTypeOf } from "../graph.ts";
import { unlikeParallel } from "../urdf_arms.ts";
import { type Check, type CheckContext, failed, ok, warning } from "./check.ts";

/** The arm that the profile's controller drives, and the others behind the same rosbridge. */
export function ownersOf({ io: { arm, profile }, graph }: CheckContext) {
  const namespace = robotNamespaceOf(graph, profile.arm.action) ?? "";
  const inUrdf = armsIn(graph, [{ topic: profile.arm.description, urdf: arm.urdf }]);
  const isOwn = ({ joints }: typeof inUrdf[number]) => joints.some(({ name }) => name === arm.jointNames.at(-1));
  const found = inUrdf.find(isOwn), beside = inUrdf.filter((other) => !isOwn(other)), words = found?.words ?? new Set();
  const namespaces = new Set(armActionsIn(graph).flatMap((action) => robotNamespaceOf(graph, action) ?? []));
  const robots = [...namespaces].filter((it) => it !== namespace && !beside.some((other) => other.namespace === it))
    .map((other): Owner => ({ namespace: other, words }));
  return { own: { namespace, words }, joints: found?.joints ?? [], beside, robots, others: [...beside, ...robots] };
}

/** With two arms, one's controller may be given the other's URDF, joint states or gripper, and nothing else objects. */
export const parts: Check = async (context) => {
  const { profile } = context.io, { others, robots } = ownersOf(context);
  const clashes = [...clashesInUrdf(context), ...others.length > 0 ? await clashesOfNames(context) : []];
  if (clashes.length > 0) {
    return failed(
      `The profile's parts are not all of one arm: ${clashes.join("; ")}. Correct them, or write the profile anew ` +
        "with `afford init --arm`.",
    );
  }
  if (others.length === 0) return undefined;
  const isListed = profile.obstacles.length > 0 || profile.rules.keep_out || profile.rules.workspace;
  if (robots.length === 0 || isListed) return ok(`All are of the arm that ${profile.arm.action} drives.`);
  return warning(
    `The robot under ${robots.map(({ namespace }) => namespace || "/").join(" and ")} is not in this URDF, so it is ` +
      "not avoided. If it is within reach, give its room as a keep_out box.",
  );
};

function clashesInUrdf(context: CheckContext): string[] {
  const { io: { arm: { urdf, chain, jointNames }, profile: { arm, gripper, tip } }, graph } = context;
  const beyond = jointsBelow(urdf.joints, chain.stages.at(-1)!.joint.child).map(({ name }) => name);
  const { joints, beside } = ownersOf(context), driven = drivenBy(graph, gripper.action, urdf);
  const isElsewhere = urdf.joints.some(({ name }) => name === gripper.joint) && !beyond.includes(gripper.joint);
  const skipped = joints.filter(({ name, child }) =>
    beyond.includes(name) && jointsBelow(urdf.joints, child).some((joint) => joint.name === gripper.joint)
  );
  const drives = drivenBy(graph, arm.action, urdf);
  return [
    isElsewhere && `gripper.joint "${gripper.joint}" is not on the arm that ends in "${tip}"`,
    skipped.length > 0 && `${quoteAll(skipped.map(({ name }) => name))} turns between the tip "${tip}" and the gripper`,
    driven.length > 0 && !driven.some((name) => name === gripper.joint || (!isElsewhere && beyond.includes(name))) &&
    `gripper.action ${gripper.action} drives ${quoteAll(driven)}, but gripper.joint is "${gripper.joint}"`,
    beside.length > 0 && drives.length > 0 && !jointNames.some((name) => drives.includes(name)) &&
    `arm.action ${arm.action} drives another arm than the one that ends in "${tip}"`,
  ].filter((clash) => clash !== false);
}

async function clashesOfNames(context: CheckContext): Promise<string[]> {
  const { graph, io: { profile: { arm, gripper, perception } } } = context, { own, beside, robots } = ownersOf(context);
  // A name in the root namespace is another robot's only if this robot has the same name in its own namespace.
  const isRobots = (name: string): boolean =>
    isOfAnother(name, own, robots) ||
    (robots.some(({ namespace }) => namespace === "") && !isWithin(name, own.namespace) &&
      [...graph.topics.keys(), ...graph.actions].some((other) => isWithin(other, own.namespace + name)));
  const isAnothers = (name: string): boolean => isRobots(name) || isOfAnother(name, own, beside);
  // Where a controller tells its joints, those say more than its name.
  const isStrange = (action: string): boolean =>
    drivenBy(graph, action).length > 0 ? isRobots(action) : isAnothers(action);
  const reporting = await topicsOfOwnJoints(context, arm.joint_states.filter(isRobots));
  const strays = Object.entries({
    "arm.description": [arm.description].filter(isRobots),
    "arm.joint_states": reporting,
    "gripper.action": [gripper.action].filter(isStrange),
    "perception.tf": perception.tf.filter((topic) => isOfAnother(topic, own, robots)),
    "perception.frame_prefix": [perception.frame_prefix].filter((prefix) => isOfAnother(`/${prefix}`, own, robots)),
  }).flatMap(([key, names]) =>
    names.map((name) => `${key} ${name} belongs to another arm than arm.action ${arm.action}`)
  );
  return isStrange(arm.action) ? [`arm.action ${arm.action} is named for another arm than the tip`, ...strays] : strays;
}

/** Filters topics to those that report the joints of the profile's arm or gripper. */
async function topicsOfOwnJoints({ ros, io, signal }: CheckContext, topics: readonly string[]): Promise<string[]> {
  const { arm, profile } = io, own = [...arm.jointNames, profile.gripper.joint];
  const watches = topics.map((topic) => JointWatch.on(ros, [topic]));
  await ros.until(() => watches.every(({ names }) => names.length > 0), { seconds: profile.timeouts.link, signal });
  return topics.filter((_, index) => watches[index]!.names.some((name) => own.includes(name)));
}

export const fingers: Check = ({ io: { arm, profile: { gripper } }, graph }) => {
  const driven = drivenBy(graph, gripper.action);
  if (driven.length > 2) {
    return failed(
      `${gripper.action} drives ${quoteAll(driven)}, but afford commands one joint of a parallel gripper. ` +
        "Give it a controller for such a joint, or correct gripper.action.",
    );
  }
  const unlike = gripper.preset ? undefined : unlikeParallel(arm.urdf, arm.chain.joints.at(-1)!);
  return unlike ? warning(`${unlike} Check that gripper.finger and gripper.hand hold them at every gap.`) : undefined;
};

/** A subscription to a topic of another type is silently never served. */
export function wrongTypesIn(graph: RosGraph, profile: Profile): string | undefined {
  const { arm } = profile;
  return [
    wrongTypeOf(graph, arm.description, ROS_TYPE.string),
    ...arm.joint_states.map((topic) => wrongTypeOf(graph, topic, ROS_TYPE.jointState)),
    ...sourceOf(profile).topics.map(({ name, type }) => wrongTypeOf(graph, name, type)),
  ].filter(Boolean).join(" ") || undefined;
}

export const topics: Check = (context) => {
  const { graph, io: { profile, camera }, observation } = context, wrong = wrongTypesIn(graph, profile);
  if (wrong) return failed(wrong);
  const isBlind = observation instanceof Error ||
    (camera.source.topics.some(({ type }) => type === ROS_TYPE.tf) &&
      observation.scene.objects.every(({ fixed }) => fixed));
  const { own, others } = ownersOf(context);
  const unread = tfTopicsIn(graph).filter((it) => !profile.perception.tf.includes(it) && !isOfAnother(it, own, others));
  if (!isBlind || unread.length === 0) return undefined;
  return warning(`TF is also published on ${unread.join(" and ")}. If the camera's is there, set perception.tf.`);
};
