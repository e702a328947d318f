import { leaderOf } from "../../arm/kinematics/forward.ts";
import { isMovable, type Urdf } from "../../arm/urdf/urdf.ts";
import { type JointState, ROS_TYPE, STANDARD_NAME } from "../../bridge/rosbridge/messages.ts";
import type { Controller, ServoJoint } from "../controllers/joints.ts";
import type { Driver, StateTopic } from "../drivers/driver.ts";
import type { Graph } from "../rosbridge/graph.ts";
import type { Topic } from "../rosbridge/topic.ts";
import type { Publisher } from "../stepper.ts";
import { headerOf, PeriodicPublisher } from "./publisher.ts";

/** What the publishers of joint states read. */
export interface JointSources {
  readonly description: Urdf;
  /** As the drivers read them. */
  readonly joints: readonly ServoJoint[];
  readonly fingers: ServoJoint;
  readonly gripper: Pick<Controller, "busy">;
}

/** Simulated seconds between messages in lock step, where only the state before a result matters. */
export const LOCK_STEP_PERIOD = 0.2;

/** Where lock step is held to a top speed, somebody watches, and gets this many messages in a real second. */
const WATCHED = 30;
/** While time stands still, a topic below this many Hz is repeated no faster than its rate. */
const SLOW = 5;
/** The fingers are under way this many steps into a goal. */
const UNDER_WAY = 6;

interface Row {
  readonly name: string;
  readonly position: number;
  readonly velocity: number | null;
  readonly effort: number | null;
}

/** `isPunctual` topics keep to their rate alone. The others are also sent before each result. */
export function jointStatePublishers(
  graph: Graph,
  { states, relay }: Driver,
  sensed: JointSources,
  { isLockStep, isPunctual, topSpeed }: { isLockStep: boolean; isPunctual: boolean; topSpeed: number },
): Publisher[] {
  const period = Math.min(LOCK_STEP_PERIOD, topSpeed / WATCHED);
  const publisherOf = (name: string, node: string, rate: () => number, rows: () => Row[] | undefined): Publisher => {
    const topic = graph.advertise(name, ROS_TYPE.jointState), now = () => graph.host.now();
    const read = (time = now()) => {
      const values = rows();
      return values && messageOf(values, time);
    };
    topic.nodes.add(node);
    if (isLockStep) return new PeriodicPublisher(topic, period, read, () => rate() < SLOW ? 1 / rate() : 0);
    return isPunctual ? new FixedRatePublisher(topic, rate, now, read) : new PeriodicPublisher(topic, 1 / rate(), read);
  };
  const goals = new GoalLog(sensed.gripper);
  const own = states.map(({ name, node, rate, of, rateBeforeGoals }) => {
    const read = readerOf(of, sensed);
    if (rateBeforeGoals === undefined) return publisherOf(name, node, () => rate, read);
    const rateNow = () => goals.hasHadOne ? rate : rateBeforeGoals;
    return publisherOf(name, node, rateNow, () => goals.isDue() ? read() : undefined);
  });
  if (!relay) return [goals, ...own, ...isLockStep ? [fingerStartOf(sensed, own)] : []];
  const relayed = relayOf(graph, relay.sources, sensed.description);
  return [goals, ...own, publisherOf(STANDARD_NAME.jointStates, "/joint_state_publisher", () => relay.rate, relayed)];
}

/** Sends one state early in each motion of the fingers. Without it they would seem to jump, at a velocity of nothing. */
function fingerStartOf({ gripper }: JointSources, feeds: readonly Publisher[]): Publisher {
  let steps = 0;
  const tick = (): void => {
    steps = gripper.busy ? steps + 1 : 0;
    if (steps === UNDER_WAY) feeds.forEach((feed) => feed.publish?.());
  };
  return { tick };
}

/** Mimics included. Sorted by name, so that no client can lean on the order of the chain. */
function readerOf(of: StateTopic["of"], { description, joints, fingers }: JointSources): () => Row[] {
  const chosen = joints.filter((joint) => of === "all" || (joint === fingers) === (of === "gripper"));
  const sources = description.joints.filter(isMovable).flatMap((each) => {
    const { leader, multiplier, offset } = leaderOf(description, each);
    const joint = chosen.find(({ name }) => name === leader.name);
    return joint ? [{ name: each.name, joint, multiplier, offset }] : [];
  }).sort((a, b) => a.name < b.name ? -1 : 1);
  return () =>
    sources.map(({ name, joint: { position, velocity, effort, name: leader }, multiplier, offset }) => ({
      name,
      position: position * multiplier + offset,
      velocity: Number.isNaN(velocity) ? null : velocity * multiplier,
      effort: name === leader ? effort : 0,
    }));
}

/** As ros/joint_state_publisher does: the last value heard of each joint, however old, or else a default. */
function relayOf(graph: Graph, sources: readonly string[], description: Urdf): () => Row[] {
  const rows = new Map(
    description.joints.filter(isMovable).map(({ name, lower, upper }): [string, Row] => [
      name,
      { name, position: lower > 0 || upper < 0 ? (lower + upper) / 2 : 0, velocity: 0, effort: 0 },
    ]),
  );
  for (const source of sources) {
    graph.topic(source, ROS_TYPE.jointState).subscribe((frame) => {
      const { name: names, position, velocity, effort }: JointState = JSON.parse(frame).msg;
      names.forEach((name, i) =>
        rows.set(name, { name, position: position[i] ?? NaN, velocity: velocity[i] ?? null, effort: effort[i] ?? null })
      );
    });
  }
  return () => [...rows.values()];
}

const messageOf = (rows: readonly Row[], time: number): JointState => ({
  header: headerOf(time),
  name: rows.map(({ name }) => name),
  position: rows.map(({ position }) => position),
  velocity: rows.map(({ velocity }) => velocity),
  effort: rows.map(({ effort }) => effort),
});

/** Publishes at its rate and at no other time. Faster than the physics, it gives one step's values several stamps. */
class FixedRatePublisher implements Publisher {
  #last = 0;

  constructor(
    private readonly topic: Topic,
    private readonly rate: () => number,
    private readonly now: () => number,
    private readonly read: (time: number) => unknown,
  ) {}

  tick(): void {
    while (this.#last + 1 / this.rate() <= this.now()) {
      this.#last += 1 / this.rate();
      const message = this.topic.hasSubscribers && this.read(this.#last);
      if (message) this.topic.publish(message);
    }
  }
}

/** For a topic that is silent between the gripper's goals. */
class GoalLog implements Publisher {
  hasHadOne = false;
  #isOwed = false;

  constructor(private readonly gripper: JointSources["gripper"]) {}

  /** Until the first goal, during each, and once after it. */
  isDue(): boolean {
    const isDue = !this.hasHadOne || this.#isOwed;
    this.#isOwed = this.gripper.busy;
    return isDue;
  }

  tick(): void {
    if (this.gripper.busy) this.hasHadOne = this.#isOwed = true;
  }
}
