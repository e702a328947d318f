import { unwrap } from "../../arm/kinematics/transform.ts";

/** What counts as rest for one joint, in its own units. */
export interface Stillness {
  /** It is still while it stays within this of one value. */
  readonly band: number;
  /** A measured velocity below this is rest. */
  readonly speed: number;
  /** How long it must have been still, where no velocity is measured. */
  readonly seconds: number;
}

export const ARM_STILLNESS: Stillness = { band: 0.002, speed: 0.02, seconds: 0.1 };

/** What one message says of one joint. `time` is on the robot's clock, and `receivedAt` on the wall's, in seconds. */
export interface Sample {
  readonly position: number;
  readonly velocity: number | null | undefined;
  readonly time: number;
  readonly receivedAt: number;
}

/** A stamp that is still being sent after this long is that of a paused clock, and no mere duplicate. In wall seconds. */
const PAUSE_SECONDS = 0.05;
/** How long positions must stand still to overrule a velocity that says otherwise, in seconds. */
const OVERRULING_SECONDS = 0.3;
/** How many of its latest stops are kept. */
const STOPS = 6;

/** Some drivers report a joint within one turn, so that at half a turn its reading flips between the two ends. */
export const jointGap = (a: number, b: number): number => Math.abs(unwrap(a - b));

/** One joint over time. Its positions say whether it is at rest. A velocity that agrees with them only says so sooner. */
export class JointTrack {
  last: Sample;
  /** When the last stamp came first, on the wall clock. */
  #stampSince: number;
  /** The first sample within each band that it has been in, latest last. */
  #stops: Sample[];
  #hasChanged = false;
  /** It was seen to move while its velocity said that it did not. */
  #isBelied = false;

  constructor(first: Sample, private readonly stillness: Stillness) {
    this.last = first;
    this.#stampSince = first.receivedAt;
    this.#stops = [first];
  }

  /** On the robot's clock. -Infinity if it was never seen to move. */
  get stillSince(): number {
    return this.#stops.length > 1 ? this.#stop.time : -Infinity;
  }

  get clockPaused(): boolean {
    return this.last.receivedAt - this.#stampSince >= PAUSE_SECONDS;
  }

  get atRest(): boolean {
    const { velocity, time, receivedAt } = this.last, stillFor = time - this.#stop.time + 1e-9;
    const pausedFor = receivedAt - Math.max(this.#stampSince, this.#stop.receivedAt);
    if (this.reportsMotion) return Math.max(stillFor, pausedFor) >= OVERRULING_SECONDS;
    // Drivers that do not measure velocity report nothing, NaN, or exactly zero.
    if (velocity ? !this.#isBelied : velocity === 0 && !this.#hasChanged) return true;
    return stillFor >= this.stillness.seconds || pausedFor >= PAUSE_SECONDS;
  }

  /** Whether its velocity says that it moves, whatever its positions do. */
  get reportsMotion(): boolean {
    return this.#saysMoving(this.last);
  }

  /** The two values that its readings jump between, as they do when two publishers contradict each other. */
  get alternation(): readonly [number, number] | undefined {
    const stops = this.#stops.map(({ position }) => position), { band } = this.stillness;
    if (stops.length < STOPS || jointGap(stops[0]!, stops[1]!) < 5 * band) return undefined;
    return stops.every((stop, index) => jointGap(stop, stops[index % 2]!) <= band) ? [stops[0]!, stops[1]!] : undefined;
  }

  /** How far apart its readings lie, if they go to and fro about one place and so never come to rest. */
  get jitter(): number | undefined {
    const stops = this.#stops.map(({ position }) => position), spread = Math.max(...stops) - Math.min(...stops);
    return stops.length === STOPS && spread < (STOPS - 1) * this.stillness.band ? spread : undefined;
  }

  take(sample: Sample): void {
    const last = this.last, { band, speed } = this.stillness, step = jointGap(sample.position, last.position);
    const hasLeft = jointGap(sample.position, this.#stop.position) > band;
    if (this.#saysMoving(sample)) this.#isBelied = false;
    else if (hasLeft && !this.#saysMoving(last) && step > 2 * speed * (sample.time - last.time)) this.#isBelied = true;
    if (hasLeft) this.#stops = [...this.#stops, sample].slice(-STOPS);
    if (sample.time !== last.time) this.#stampSince = sample.receivedAt;
    this.#hasChanged ||= step > 0;
    this.last = sample;
  }

  get #stop(): Sample {
    return this.#stops.at(-1)!;
  }

  #saysMoving({ velocity }: Sample): boolean {
    return Math.abs(velocity ?? 0) >= this.stillness.speed;
  }
}
