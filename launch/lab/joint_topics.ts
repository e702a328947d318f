/** Tells a driver's own joint states from a relay of them, which restamps old values and invents those it never heard. */
import { z } from "zod";
import type { RosbridgeConnection } from "../../bridge/rosbridge/connection.ts";
import { jointStateSchema, ROS_TYPE, STANDARD_NAME } from "../../bridge/rosbridge/messages.ts";
import { jointGap } from "../../bridge/state/joint_track.ts";
import { JointWatch } from "../../bridge/state/joint_watch.ts";
import type { Timeout } from "../../system/waiters.ts";
import { namespaceOf } from "./arms.ts";
import { type RosGraph, serviceCaller, topicsOfType } from "./graph.ts";

/** Readings of a joint at rest that differ by more than this disagree, in rad or m. */
const AGREEMENT = 0.004;
/** The lowest rate that a run needs, in Hz, less a margin for messages that a short wait misses. */
const LEAST_RATE = 3.3;
/** A topic with fewer joints than this is no arm's. */
const ARM_JOINTS = 5;

/** What one topic has said so far. */
export class JointTopic {
  readonly watch = new JointWatch();
  /** Empty where rosapi does not tell. */
  nodes: readonly string[] = [];
  readonly #counts = new Map<string, number>();
  readonly #since = performance.now();

  constructor(ros: RosbridgeConnection, readonly name: string, private readonly graph: RosGraph) {
    ros.subscribe({ name, type: ROS_TYPE.jointState }, jointStateSchema, (state) => {
      // Publishers that contradict each other need not agree on the time either.
      this.watch.take({ ...state, header: { ...state.header, stamp: { sec: 0, nanosec: 0 } } });
      for (const joint of state.name) this.#counts.set(joint, this.countOf(joint) + 1);
    });
  }

  /** The namespace of its robot: the nearest that has a description or a controller. */
  get robot(): string {
    const names = [...this.graph.topics.keys()].filter((name) => name.endsWith(STANDARD_NAME.description));
    const namespaces = [...names, ...this.graph.controllers.map(({ name }) => name)].map(namespaceOf);
    return namespaces.filter((it) => this.name.startsWith(`${it}/`)).sort((a, b) => b.length - a.length)[0] ?? "";
  }

  countOf(joint: string): number {
    return this.#counts.get(joint) ?? 0;
  }

  givesOften(joint: string): boolean {
    return this.countOf(joint) >= LEAST_RATE * (performance.now() - this.#since) / 1000;
  }

  /** The joints for which both topics give a position, and the positions differ. */
  disagreements(other: JointTopic, joints: readonly string[] = this.watch.names): string[] {
    const [mine, theirs] = [this.watch.lastHeard(joints), other.watch.lastHeard(joints)];
    return joints.filter((_, index) => jointGap(mine[index]!, theirs[index]!) > AGREEMENT);
  }
}

/** Subscribes to some topics, and to all of the graph's joint states. */
export function hearJointTopics(ros: RosbridgeConnection, graph: RosGraph, names: readonly string[]): JointTopic[] {
  // Commands for joints are of the same type as their states.
  const listed = topicsOfType(graph, ROS_TYPE.jointState).filter((name) => name.endsWith("joint_states"));
  return [...new Set([...names, ...listed])].map((name) => new JointTopic(ros, name, graph));
}

export async function askWhoPublishes(ros: RosbridgeConnection, topics: JointTopic[], timeout: Timeout): Promise<void> {
  const schema = z.object({ publishers: z.array(z.string()) }), ask = serviceCaller(ros, timeout);
  await Promise.all(topics.map(async (topic) => {
    topic.nodes = (await ask("/rosapi/publishers", schema, { topic: topic.name }))?.publishers ?? [];
  }));
}

/** By its publisher's name, or else because it is its robot's main topic and repeats what others give. */
export function isRelay(topic: JointTopic, all: readonly JointTopic[]): boolean {
  const { nodes, name, robot, watch } = topic;
  if (nodes.length > 0 && nodes.every((node) => node.includes("joint_state_publisher"))) return true;
  if (nodes.some((node) => node.includes("broadcaster")) || name !== robot + STANDARD_NAME.jointStates) return false;
  return fellowsOf(topic, all).some((other) =>
    other.watch.names.some((joint) => watch.names.includes(joint)) &&
    (other.watch.names.length < ARM_JOINTS || topic.disagreements(other).length === 0)
  );
}

/** The other topics of the same robot. */
export const fellowsOf = (topic: JointTopic, all: readonly JointTopic[]): JointTopic[] =>
  all.filter((other) => other !== topic && other.robot === topic.robot);

/** The topic that a driver itself gives a joint on, if a relay passes it on from one. */
export function sourceOf(joint: string, relay: JointTopic, all: readonly JointTopic[]): JointTopic | undefined {
  return fellowsOf(relay, all).find((other) => other.countOf(joint) > 0 && !isRelay(other, all));
}

/** By topic, the positions that are best read there. A relay keeps a joint whose driver gives it too seldom. */
export function positionsByTopic(all: readonly JointTopic[]): Map<string, Record<string, number>> {
  const relays = all.filter((topic) => isRelay(topic, all));
  const isBest = (topic: JointTopic, joint: string): boolean =>
    relays.includes(topic)
      ? !sourceOf(joint, topic, all)?.givesOften(joint)
      : topic.givesOften(joint) || !relays.some((it) => it.robot === topic.robot && it.countOf(joint) > 0);
  return new Map(all.map((topic) => [
    topic.name,
    Object.fromEntries(Object.entries(topic.watch.positions).filter(([joint]) => isBest(topic, joint))),
  ]));
}
