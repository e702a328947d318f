import type { Gripper } from "../../arm/grippers/gripper.ts";
import type { RobotClock } from "../../perception/camera/camera.ts";
import { toSeconds } from "../../system/ros.ts";
import type { RosbridgeConnection } from "../rosbridge/connection.ts";
import { type JointState, jointStateSchema, ROS_TYPE } from "../rosbridge/messages.ts";
import { ARM_STILLNESS, jointGap, JointTrack, type Stillness } from "./joint_track.ts";

/** A reading received longer ago than this says nothing of the present, in seconds of wall time. */
const FRESH_SECONDS = 0.3;
/** Of the gap between the fingers. Their drivers often poll them far more slowly than they publish. */
const GAP_STILLNESS: Stillness = { band: 0.001, speed: 0.005, seconds: 0.3 };

/** A topic whose stamps come faster than `aboveHz` is throttled to one message in so many milliseconds. */
const THROTTLE = { aboveHz: 120, milliseconds: 20 };
/** Long enough to have heard every publisher of a topic, in seconds on the robot's clock. */
const SURVEY_SECONDS = 0.5;

/** What some joints are doing now. */
export interface JointReading extends RobotClock {
  /** In the order asked for. */
  readonly positions: readonly number[];
  readonly atRest: boolean;
  /** A velocity says that one of them moves. Their positions may have overruled it. */
  readonly reportsMotion: boolean;
}

interface JointWatchOptions {
  readonly gripper?: Pick<Gripper, "joint"> & Partial<Gripper>;
  /** No topic is throttled before each of these has been heard of. */
  readonly needed?: readonly string[] | undefined;
  readonly onState?: () => void;
}

interface Source {
  readonly track: JointTrack;
  /** The place of its topic in the list. */
  readonly rank: number;
  /** Of the last message on that topic. */
  stamp: number;
  isFinger: boolean;
}

/**
 * The latest state of each joint, by name: messages may come in any order, from several publishers, with gaps.
 * A joint is read from the first topic that has given it, so a relay further down cannot stand in for a dead driver.
 */
export class JointWatch {
  readonly #sources = new Map<string, Source>();

  /** `wallClock` gives seconds. */
  constructor(
    private readonly wallClock: () => number = () => performance.now() / 1000,
    private readonly gripper?: JointWatchOptions["gripper"],
  ) {}

  static on(
    ros: RosbridgeConnection,
    topics: readonly string[],
    { gripper, needed = [], onState }: JointWatchOptions = {},
  ): JointWatch {
    const watch = new JointWatch(undefined, gripper);
    [...new Set(topics)].forEach((topic, rank) => {
      const take = (state: JointState) => {
        watch.take(state, rank);
        onState?.();
      };
      followJointTopic(ros, topic, take, () => needed.every((name) => watch.#sources.has(name)));
    });
    return watch;
  }

  get names(): string[] {
    return [...this.#sources.keys()];
  }

  take(state: JointState, rank = 0): void {
    const receivedAt = this.wallClock(), time = toSeconds(state.header.stamp);
    const areFingers = this.#isOfFingers(state, rank);
    state.name.forEach((name, index) => {
      const position = state.position[index], source = this.#sources.get(name);
      if (position === null || position === undefined) return;
      const sample = { position, velocity: state.velocity[index], time, receivedAt };
      const isFinger = areFingers || name === this.gripper?.joint;
      if (!source || rank < source.rank) {
        const track = new JointTrack(sample, this.#stillnessOf(name));
        this.#sources.set(name, { track, rank, stamp: time, isFinger });
      } else if (rank === source.rank && time >= source.stamp) {
        Object.assign(source, { stamp: time, isFinger }).track.take(sample);
      } else if (rank > source.rank && source.isFinger) {
        // Some drivers tell of the fingers only while they move. A relay may say that they have stayed, and no more.
        const { last } = source.track;
        if (jointGap(position, last.position) > 1e-6) return;
        source.track.take({ ...last, time: Math.max(time, last.time), receivedAt });
      }
    });
  }

  /** The state of some joints, unless one of them has not been heard of just now. */
  fresh(names: readonly string[]): JointReading | undefined {
    const oldest = this.wallClock() - FRESH_SECONDS;
    const tracks = names.flatMap((name) => this.#trackOf(name) ?? []).filter(({ last }) => last.receivedAt >= oldest);
    if (tracks.length === 0 || tracks.length < names.length) return undefined;
    return {
      positions: tracks.map(({ last }) => last.position),
      atRest: tracks.every(({ atRest }) => atRest),
      reportsMotion: tracks.some(({ reportsMotion }) => reportsMotion),
      time: Math.max(...tracks.map(({ last }) => last.time)),
      stillSince: Math.max(...tracks.map(({ stillSince }) => stillSince)),
      clockPaused: tracks.every(({ clockPaused }) => clockPaused),
    };
  }

  /** Whether no other topic can take some joints over. */
  areFromFirstTopic(names: readonly string[]): boolean {
    return names.every((name) => this.#sources.get(name)?.rank === 0);
  }

  /** Whether a joint was ever seen to move. */
  hasMoved(name: string): boolean {
    return (this.#trackOf(name)?.stillSince ?? -Infinity) > -Infinity;
  }

  /** In words, if the readings of one of some joints jump to and fro as no joint can. */
  contradictionAmong(names: readonly string[]): string | undefined {
    const name = names.find((name) => this.#trackOf(name)?.alternation);
    if (name === undefined) return undefined;
    const [a, b] = this.#trackOf(name)!.alternation!.toSorted((a, b) => a - b).map((value) => value.toFixed(3));
    return `two publishers contradict each other: ${JSON.stringify(name)} jumps between ${a} and ${b}`;
  }

  /** In words, if the readings of one of some joints shake too much to tell when it rests. */
  jitterAmong(names: readonly string[]): string | undefined {
    const name = names.find((name) => this.#trackOf(name)?.jitter);
    const spread = name && this.#trackOf(name)!.jitter!.toFixed(3);
    return spread &&
      `${JSON.stringify(name)} shakes by ${spread} rad, so it is never at rest. Check its encoder and gains`;
  }

  /** The last positions heard of some joints, however long ago. NaN for one that was never heard of. */
  lastHeard(names: readonly string[]): number[] {
    return names.map((name) => this.#trackOf(name)?.last.position ?? NaN);
  }

  /** The positions that came within some seconds of the latest. A busy process thus ages none of them. */
  recent(seconds: number): Record<string, number> {
    const samples = [...this.#sources].map(([name, { track }]) => ({ name, ...track.last }));
    const oldest = Math.max(...samples.map(({ receivedAt }) => receivedAt)) - seconds;
    return Object.fromEntries(samples.filter((it) => it.receivedAt >= oldest).map((it) => [it.name, it.position]));
  }

  /** The last position heard of each joint, however long ago. */
  get positions(): Record<string, number> {
    return Object.fromEntries([...this.#sources].map(([name, { track }]) => [name, track.last.position]));
  }

  #trackOf(name: string): JointTrack | undefined {
    return this.#sources.get(name)?.track;
  }

  /** Whether a message is the gripper's own, on a topic whose other messages are of other joints. */
  #isOfFingers({ name: names }: JointState, rank: number): boolean {
    return this.gripper !== undefined && names.includes(this.gripper.joint) &&
      [...this.#sources].some(([name, source]) => source.rank === rank && !names.includes(name));
  }

  #stillnessOf(name: string): Stillness {
    if (name !== this.gripper?.joint || !this.gripper.widths) return ARM_STILLNESS;
    const { widths } = this.gripper, { band, speed, seconds } = GAP_STILLNESS;
    const [[shut, least], [open, most]] = [widths[0]!, widths.at(-1)!], perGap = Math.abs(open - shut) / (most - least);
    return { band: band * perGap, speed: speed * perGap, seconds };
  }
}

/** The most by which any joint differs between two poses. */
export const largestGap = (a: readonly number[], b: readonly number[]): number =>
  Math.max(...a.map((value, index) => Math.abs(value - (b[index] ?? Infinity))));

/**
 * Subscribes to joint states, and has rosbridge drop what a fast driver sends beyond need. It drops messages whoever
 * sent them, so a topic is left whole if they differ in their joints, or until `isComplete` says that none is lacking.
 */
function followJointTopic(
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
      if (progress.stamps / seconds > THROTTLE.aboveHz) ros.throttle(name, THROTTLE.milliseconds);
    }
  });
}
