import type { Link } from "./link.ts";
import { type JointState, jointStateSchema, ROS_TYPE, toSeconds } from "./messages.ts";

/** Slower than this is at rest, in rad/s or m/s. Real drivers report a little noise. */
const REST_SPEED = 0.02;
/** A joint that stays within this of one value is still, in rad or m. */
const STILL_BAND = 0.002;
/** A reading received longer ago than this says nothing of the present, in seconds of wall time. */
const FRESH_SECONDS = 0.3;
/** A stamp that is still being sent after this long is that of a paused clock, and no mere duplicate. In wall seconds. */
const PAUSE_SECONDS = 0.05;

interface Reading {
  readonly position: number;
  /** Unknown until a driver that reports no velocity has reported twice. */
  readonly speed: number | undefined;
  /** On the robot's clock. */
  readonly time: number;
  /** When a reading with this stamp came first, and when last, on the wall clock. */
  readonly firstReceivedAt: number;
  readonly receivedAt: number;
  readonly still: { readonly position: number; readonly since: number };
}

/** What some joints are doing now. */
export interface Joints {
  /** In the order asked for. */
  readonly positions: readonly number[];
  readonly atRest: boolean;
  /** Seconds on the robot's clock. */
  readonly time: number;
  /** When the last of them stopped, on the robot's clock. -Infinity if none was ever seen to move. */
  readonly stillSince: number;
  /** The robot's clock stands still, as a simulator's does in lock step. */
  readonly clockPaused: boolean;
}

/** The latest state of each joint, by name: messages may come in any order, from several publishers, with gaps. */
export class JointWatch {
  readonly #readings = new Map<string, Reading>();

  /** `wallClock` gives seconds. */
  constructor(private readonly wallClock: () => number = () => performance.now() / 1000) {}

  static on(link: Link, topics: readonly string[], onState?: () => void): JointWatch {
    const watch = new JointWatch();
    for (const name of topics) {
      link.subscribe({ name, type: ROS_TYPE.jointState }, jointStateSchema, (state) => {
        watch.take(state);
        onState?.();
      });
    }
    return watch;
  }

  get names(): string[] {
    return [...this.#readings.keys()];
  }

  take(state: JointState): void {
    const receivedAt = this.wallClock();
    const time = toSeconds(state.header.stamp);
    state.name.forEach((name, index) => {
      const position = state.position[index], last = this.#readings.get(name);
      if (position === null || position === undefined || (last && time < last.time)) return;
      this.#readings.set(name, readingOf({ position, velocity: state.velocity[index], time, receivedAt }, last));
    });
  }

  /** The state of some joints, unless one of them has not been heard of just now. */
  fresh(names: readonly string[]): Joints | undefined {
    const oldest = this.wallClock() - FRESH_SECONDS;
    const readings = names.flatMap((name) => this.#readings.get(name) ?? []).filter((r) => r.receivedAt >= oldest);
    if (readings.length === 0 || readings.length < names.length) return undefined;
    return {
      positions: readings.map(({ position }) => position),
      atRest: readings.every(({ speed }) => speed !== undefined && speed < REST_SPEED),
      time: Math.max(...readings.map(({ time }) => time)),
      stillSince: Math.max(...readings.map(({ still }) => still.since)),
      clockPaused: readings.every(({ firstReceivedAt, receivedAt }) => receivedAt - firstReceivedAt >= PAUSE_SECONDS),
    };
  }

  /** The last positions heard of some joints, however long ago. NaN for one that was never heard of. */
  lastHeard(names: readonly string[]): number[] {
    return names.map((name) => this.#readings.get(name)?.position ?? NaN);
  }

  /** The positions that came within some seconds of the latest. A busy process thus ages none of them. */
  recent(seconds: number): Record<string, number> {
    const readings = [...this.#readings], oldest = Math.max(...readings.map(([, it]) => it.receivedAt)) - seconds;
    return Object.fromEntries(
      readings.filter(([, it]) => it.receivedAt >= oldest).map(([name, it]) => [name, it.position]),
    );
  }

  /** The last position heard of each joint, however long ago. */
  get positions(): Record<string, number> {
    return Object.fromEntries([...this.#readings].map(([name, { position }]) => [name, position]));
  }
}

/** What one message says of one joint. */
interface Sample extends Pick<Reading, "position" | "time" | "receivedAt"> {
  readonly velocity: number | null | undefined;
}

function readingOf(sample: Sample, last: Reading | undefined): Reading {
  const { position, time, receivedAt } = sample;
  // The same message may come by two topics, or twice by one. It says nothing new, unless it keeps coming.
  if (last?.time === time && last.position === position && receivedAt - last.firstReceivedAt < PAUSE_SECONDS) {
    return { ...last, receivedAt };
  }
  const firstReceivedAt = last?.time === time ? last.firstReceivedAt : receivedAt;
  const stayed = last && Math.abs(position - last.still.position) <= STILL_BAND;
  const still = stayed ? last.still : { position, since: last ? time : -Infinity };
  return { position, speed: speedOf(sample, last), time, firstReceivedAt, receivedAt, still };
}

function speedOf(now: Sample, last: Reading | undefined): number | undefined {
  // Drivers that do not measure velocity report nothing, NaN, or exactly zero.
  if (now.velocity) return Math.abs(now.velocity);
  if (!last) return now.velocity ?? undefined;
  const moved = Math.abs(now.position - last.position);
  return moved === 0 ? 0 : moved / (now.time - last.time);
}

/** The most by which any joint differs between two poses. */
export const largestGap = (a: readonly number[], b: readonly number[]): number =>
  Math.max(...a.map((value, index) => Math.abs(value - (b[index] ?? Infinity))));
