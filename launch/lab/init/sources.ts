/** Picks the chosen arm's joint states, TF and tags out of all that was heard. */
import { otherJointsOf } from "../../../arm/collision/cell.ts";
import type { Chain } from "../../../arm/kinematics/forward.ts";
import { ROS_TYPE, STANDARD_NAME } from "../../../bridge/rosbridge/messages.ts";
import { InputError, quoteAll } from "../../../intents/errors.ts";
import { frameName } from "../../../perception/camera/tf.ts";
import { type Arms, type FoundArm, isOfAnother, isWithin, namespaceOf, ownFirst } from "../arms.ts";
import { wrongTypeOf } from "../graph.ts";
import type { Discovery } from "./discovery.ts";

export interface Reading {
  readonly joint: string;
  readonly topic: string;
  readonly position: number;
}

/** What was heard of joints, the likeliest source first. Another robot's joints may have the same names as these. */
export function readingsIn({ jointStates, arms }: Discovery): Reading[] {
  const { own, others } = arms, rivals = others.filter((other) => sharesNames(own, other));
  const near = (topic: string): number => isWithin(own.namespace, namespaceOf(topic)) ? topic.length : 0;
  const topics = [...jointStates.keys()].sort((a, b) => near(b) - near(a));
  const likely = ownFirst(topics, arms);
  const rest = topics.filter((it) => !likely.includes(it) && !isOfAnother(it, own, rivals));
  return [...likely, ...rest].flatMap((topic) =>
    Object.entries(jointStates.get(topic)!).map(([joint, position]) => ({ joint, topic, position }))
  );
}

const sharesNames = (a: FoundArm, b: FoundArm): boolean =>
  (a.description !== b.description || a.joints.at(-1) === b.joints.at(-1)) &&
  a.description.urdf.joints.some(({ name }) => b.joints.some((joint) => joint.name === name));

/** Each joint's position, and the topic that it is best heard on. Throws an `InputError` if some were silent. */
export function readingsOf(found: Discovery, joints: readonly string[]): Reading[] {
  const heard = readingsIn(found), readingOf = (joint: string) => heard.find((reading) => reading.joint === joint);
  const silent = joints.filter((joint) => !readingOf(joint));
  if (silent.length === 0) return joints.flatMap((joint) => readingOf(joint) ?? []);
  const { graph, jointStates, arms } = found, usual = arms.own.namespace + STANDARD_NAME.jointStates;
  const topics = new Set([usual, ...ownFirst([...jointStates.keys()], arms)]);
  const names = [...new Set(heard.map(({ joint }) => joint))];
  throw new InputError(
    `No position came for ${quoteAll(silent)} on ${[...topics].join(" or ")}. ` +
      (names.length > 0 ? `Joints heard of: ${quoteAll(names)}. ` : "") +
      (wrongTypeOf(graph, usual, ROS_TYPE.jointState) ??
        "Start the robot's driver and its joint_state_broadcaster, and run this again."),
  );
}

/** The URDF's other joints. A topic that would report the arm's own a second time is taken last. */
export function otherReadingsOf(found: Discovery, chain: Chain, chosen: readonly string[]) {
  const { parked, free } = otherJointsOf(found.description.urdf, chain), heard = readingsIn(found);
  const cost = ({ topic }: Reading): number =>
    chosen.includes(topic) ? 0 : chain.joints.some(({ name }) => name in found.jointStates.get(topic)!) ? 2 : 1;
  heard.sort((a, b) => cost(a) - cost(b));
  return [...parked, ...free].map((joint) => ({
    joint: joint.name,
    isParked: parked.includes(joint),
    reading: heard.find((reading) => reading.joint === joint.name),
  }));
}

export interface Tf {
  readonly topics: readonly string[];
  /** What TF may put before the names of the arm's links, the likeliest first. */
  readonly prefixes: readonly string[];
  /** Frames at the ends of the tree that come and go, and are no part of any robot: tags, most likely. */
  readonly looseFrames: readonly string[];
}

/** Topics that have the arm's links a second time are left out: those are another robot's, or a copy. */
export function tfOf({ frames, arms }: Discovery): Tf {
  const topics = ownFirst([...frames.keys()], arms).filter((topic) => frames.get(topic)!.length > 0);
  const prefixesOn = (topic: string): string[] => prefixesOf(arms.own, frames.get(topic)!.map(({ frame }) => frame));
  const main = topics.find((topic) => prefixesOn(topic).length > 0);
  const chosen = topics.filter((topic) => topic === main || prefixesOn(topic).length === 0);
  const edges = chosen.flatMap((topic) => frames.get(topic)!), children = edges.map(({ frame }) => frame);
  const links = [arms.own, ...arms.others].flatMap((arm) =>
    ["", ...prefixesOf(arm, children)].flatMap((prefix) =>
      arm.description.urdf.links.map(({ name }) => prefix + frameName(name))
    )
  );
  // A frame that has children is a camera or a mount, and no tag.
  const loose = new Set(children).difference(new Set([...links, ...edges.map(({ parent }) => parent)]));
  return {
    topics: chosen.length > 0 ? chosen : ownFirst([...frames.keys()], arms).slice(0, 1),
    prefixes: likeliestOf(main === undefined ? [] : prefixesOn(main), arms),
    looseFrames: [...loose].sort(new Intl.Collator("en", { numeric: true }).compare),
  };
}

function prefixesOf({ joints, description: { urdf } }: FoundArm, frames: readonly string[]): string[] {
  const links = joints.map(({ child }) => frameName(child)), [first = ""] = links;
  return [...new Set(frames)].filter((frame) => frame.endsWith(first)).map((frame) => frame.slice(0, -first.length))
    .filter((prefix) => prefix === "" || !urdf.links.some(({ name }) => name === prefix + first))
    .filter((prefix) => links.every((link) => frames.includes(prefix + link)));
}

/** Drops the prefixes whose names show them to be another arm's, and puts the likeliest first. */
function likeliestOf(prefixes: readonly string[], { own, others }: Arms): string[] {
  const named = prefixes.filter((prefix) => !isOfAnother(`/${prefix}`, own, others));
  const sure = named.filter((prefix) =>
    others.length > 0 && others.every((other) => isOfAnother(`/${prefix}`, other, [own]))
  );
  return sure.length > 0 ? sure : named.sort((a, b) => a.length - b.length);
}
