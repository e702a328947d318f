/** Finds the arms behind one rosbridge, and which topics and actions belong to each. */
import type { Joint, Urdf } from "../../arm/urdf/urdf.ts";
import { fingerprintOf } from "../../bridge/profile/arm_spec.ts";
import { ROS_TYPE } from "../../bridge/rosbridge/messages.ts";
import { controllerOf, jointsOf, type RosGraph, topicsOfType } from "./graph.ts";
import { FEWEST_JOINTS, GRIPPER_WORDS, lastJointsOf, MOST_JOINTS, pathTo } from "./urdf_arms.ts";

export interface PublishedUrdf {
  readonly topic: string;
  readonly urdf: Urdf;
}

/** What tells one arm's names from another's. */
export interface Owner {
  /** Empty for the root. */
  readonly namespace: string;
  /** The words that all of its joints have in their names, such as "left". */
  readonly words: ReadonlySet<string>;
}

export interface FoundArm extends Owner {
  readonly description: PublishedUrdf;
  /** From base to tip, without a rail or a torso that something else drives. */
  readonly joints: readonly Joint[];
  /** The FollowJointTrajectory actions that may drive it. */
  readonly actions: readonly string[];
}

/** One arm, and the others beside it. */
export interface Arms {
  readonly own: FoundArm;
  readonly others: readonly FoundArm[];
}

export const TRAJECTORY = "/follow_joint_trajectory";

export const namespaceOf = (name: string): string => name.slice(0, name.lastIndexOf("/"));
export const isWithin = (name: string, namespace: string): boolean => `${name}/`.startsWith(`${namespace}/`);
const wordsOf = (name: string): string[] => name.toLowerCase().split(/[^a-z\d]+/).filter(Boolean);

/** Positive if a name suggests the first of two arms, and negative if the second. A namespace says more than a word. */
export function leaningOf(name: string, a: Owner, b: Owner): number {
  const depth = ({ namespace }: Owner): number => isWithin(name, namespace) ? namespace.length : 0;
  const wordsFor = ({ namespace, words }: Owner) => new Set([...wordsOf(namespace), ...words]);
  const count = (owner: Owner): number => wordsFor(owner).intersection(new Set(wordsOf(name))).size;
  return depth(a) - depth(b) || count(a) - count(b);
}

export const isOfAnother = (name: string, own: Owner, others: readonly Owner[]): boolean =>
  others.some((other) => leaningOf(name, own, other) < 0);

/** Drops other arms' names. Names that are surely this arm's come first, and then those in its namespace. */
export function ownFirst(names: readonly string[], { own, others }: Arms): string[] {
  const merit = (name: string): number =>
    2 * others.filter((other) => leaningOf(name, own, other) > 0).length + Number(isWithin(name, own.namespace));
  return names.filter((name) => !isOfAnother(name, own, others)).sort((a, b) => merit(b) - merit(a));
}

/** The joints of an action's controller, if known. A chained controller prefixes each with the next one's name. */
export function drivenBy(graph: RosGraph, action: string | undefined, urdf?: Urdf): string[] {
  const controller = action === undefined ? undefined : controllerOf(graph, action);
  return (controller ? jointsOf(controller) : []).map((name) =>
    urdf?.joints.find((joint) => joint.name === name)?.name ??
      urdf?.joints.find((joint) => name.endsWith(`/${joint.name}`))?.name ?? name
  );
}

export function isGripperTrajectory(graph: RosGraph, action: string): boolean {
  const joints = drivenBy(graph, action);
  return action.endsWith(TRAJECTORY) &&
    (joints.length > 0
      ? joints.length <= 2 || joints.every((name) => GRIPPER_WORDS.test(name))
      : /grip|hand|finger/i.test(action));
}

export const armActionsIn = (graph: RosGraph): string[] =>
  graph.actions.filter((action) => action.endsWith(TRAJECTORY) && !isGripperTrajectory(graph, action));

/** The namespace of an action's robot, if it also has a controller, joint states or a description. */
export function robotNamespaceOf(graph: RosGraph, action: string): string | undefined {
  const namespace = namespaceOf(namespaceOf(action));
  const topics = [...topicsOfType(graph, ROS_TYPE.jointState), ...descriptionTopicsIn(graph)];
  return controllerOf(graph, action) || topics.some((topic) => namespaceOf(topic) === namespace)
    ? namespace
    : undefined;
}

export const descriptionTopicsIn = (graph: RosGraph): string[] =>
  topicsOfType(graph, ROS_TYPE.string).filter((name) => name.endsWith("robot_description"))
    .sort((a, b) => a.length - b.length);

/** Each kinematic chain in the descriptions, once for each namespace that it is driven from. */
export function armsIn(graph: RosGraph, descriptions: readonly PublishedUrdf[]): FoundArm[] {
  const series = descriptions.flatMap((description) => seriesIn(graph, description));
  const actions = armActionsIn(graph).map((action) => ({ action, drives: seriesOf(graph, action, series) }));
  const arms = series.flatMap((each): FoundArm[] => {
    const own = actions.filter(({ drives }) => drives.includes(each)).map(({ action }) => action);
    const groups = Map.groupBy(own, (action) => robotNamespaceOf(graph, action) ?? each.namespace);
    return own.length === 0 ? [each] : [...groups].map(([namespace, actions]) => ({ ...each, namespace, actions }));
  }).map((arm) => ({ ...arm, joints: withoutCarriers(graph, arm, series) }));
  // A description that is only passed on under another name is no second arm.
  const isCopy = (arm: FoundArm): boolean =>
    arm.actions.length === 0 && arms.some((other) => other.actions.length > 0 && isAlike(arm, other));
  return arms.filter((arm) => !isCopy(arm));
}

function seriesIn(graph: RosGraph, description: PublishedUrdf): FoundArm[] {
  const { topic, urdf } = description, driven = graph.controllers.map(({ name }) => drivenBy(graph, `${name}/`, urdf));
  return lastJointsOf(urdf, driven).map((last) => {
    const joints = pathTo(urdf, last), names = joints.slice(-FEWEST_JOINTS).map(({ name }) => new Set(wordsOf(name)));
    const words = names.reduce((a, b) => a.intersection(b));
    return { description, joints, words, namespace: namespaceOf(topic), actions: [] };
  });
}

const isAlike = (a: FoundArm, b: FoundArm): boolean =>
  a.joints.at(-1)!.name === b.joints.at(-1)!.name &&
  fingerprintOf(a.description.urdf) === fingerprintOf(b.description.urdf);

/** What an action may drive: by its controller's joints, then by the nearest description, then by its name. */
function seriesOf(graph: RosGraph, action: string, series: readonly FoundArm[]): FoundArm[] {
  const fitting = series.filter(({ joints, description }) => {
    const driven = drivenBy(graph, action, description.urdf);
    return driven.length === 0 || joints.slice(-FEWEST_JOINTS).some(({ name }) => driven.includes(name));
  });
  const above = fitting.filter(({ namespace }) => isWithin(action, namespace));
  const depth = Math.max(...above.map(({ namespace }) => namespace.length));
  const nearest = above.length > 0 ? above.filter(({ namespace }) => namespace.length === depth) : fitting;
  const distinct = nearest.filter((each) => nearest.find((other) => isAlike(each, other)) === each);
  const isTold = drivenBy(graph, action).length > 0;
  return isTold ? distinct : distinct.filter((each) => !isOfAnother(action, each, distinct));
}

/** A leading joint is left out if it is one too many, or is a rail or a torso that the arm's controller does not drive. */
function withoutCarriers(graph: RosGraph, arm: FoundArm, series: readonly FoundArm[]): Joint[] {
  const { joints, description: { urdf } } = arm, driven = arm.actions.flatMap((it) => drivenBy(graph, it, urdf));
  const elsewhere = graph.actions.filter((it) => !arm.actions.includes(it) && isWithin(it, arm.namespace))
    .flatMap((it) => drivenBy(graph, it, urdf));
  const isShared = (joint: Joint): boolean =>
    series.filter((each) => each.description === arm.description && each.joints.includes(joint)).length > 1;
  const carries = (joint: Joint, index: number): boolean =>
    joints.length - index > MOST_JOINTS ||
    (joints.length - index > FEWEST_JOINTS && !driven.includes(joint.name) &&
      (joint.type === "prismatic" || isShared(joint) || (driven.length > 0 && elsewhere.includes(joint.name))));
  return joints.slice(joints.findLastIndex(carries) + 1);
}
