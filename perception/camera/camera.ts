import { z } from "zod";
import { compose, type Transform } from "../../arm/kinematics/transform.ts";
import { Fault } from "../../intents/errors.ts";
import { distance, type Vec3 } from "../../intents/geometry.ts";
import type { Detection, DetectionFrame, FramesWanted } from "../detection.ts";
import { sourceOf } from "../registry.ts";
import type { ChosenSource, PerceptionPort, SourceChecks, SourceContext } from "../source.ts";
import { Heartbeat } from "./heartbeat.ts";
import { isWhole, keyOf, placed } from "./placement.ts";
import { linkFrameOf, TfTree, transformOf } from "./tf.ts";
import { Flaws, validated, type ValidDetection } from "./validation.ts";

/** Frames are kept for this many times `perception.frames`. */
export const KEPT_OBSERVATIONS = 3;
/** An observation that has `perception.frames` waits for more until it has lasted this long. In seconds, as are the rest. */
const LONGEST_OBSERVATION = 1.5;
/** An observation uses no frame that was taken longer than this before it began. */
const OLDEST = 0.5;
/** A frame that is stamped this far ahead of the joints is not kept. */
const FAR_AHEAD = 60;
/** This long without a frame, from a live source that is silent when empty, means that nothing is in sight. */
const EMPTY_SILENCE = 1.5;
/** A source that has sent nothing for this long has stopped, even if the robot's clock has too. By the wall clock. */
const HEARD_WITHIN = 1;
/** By how much the stamps of frames and of TF may differ for one moment. */
const SKEW = 0.1;
/** A camera that has moved further than this rides on the arm. In metres. */
const MOVED = 0.01;

/** The robot's clock, as the stamps of the arm's joints give it. */
export interface RobotClock {
  readonly time: number;
  /** When the last of the joints stopped. -Infinity if none was ever seen to move. */
  readonly stillSince: number;
  /** It stands still, as a simulator's does in lock step. */
  readonly clockPaused: boolean;
}

type ValidFrame = DetectionFrame<ValidDetection>;

/** Checks the frames of the profile's source, keeps the latest, and gives them in the base frame. */
export class Camera {
  readonly source: ChosenSource;
  readonly flaws = new Flaws();
  checks: SourceChecks = {};
  readonly #tf = new TfTree(() => this.clock()?.time);
  /** Frames that show nothing count too. */
  readonly heartbeat = new Heartbeat();
  readonly #base: string;
  readonly #correction: Transform;
  /** The source's topics, for messages. */
  readonly topic: string;
  #followsTf = false;
  /** The latest few, oldest first, for `inMotion`. It is another array whenever one has come. */
  frames: readonly ValidFrame[] = [];
  #heardAt = -Infinity;
  #lastClock = -Infinity;
  #lastStamp: number | undefined;
  #hasPlacedOne = false;
  readonly #everWhole = new Set<string>();
  /** Where each TF frame that detections are given in lay at the first look that used it. */
  readonly #firstPlaces = new Map<string, Vec3>();

  constructor(private readonly port: PerceptionPort, private readonly clock: () => RobotClock | undefined) {
    const { profile, urdf } = port, { perception } = profile;
    this.source = sourceOf(profile);
    this.topic = this.source.topics.map(({ name }) => name).join(" or ");
    this.#base = linkFrameOf(profile);
    this.#correction = transformOf(perception.correction);
    // rosbridge replays only one /tf_static message to a second client, so what is known already is not waited for.
    for (const { type, child, parent, origin } of urdf.joints) {
      const ends = { frame: linkFrameOf(profile, child), parent: linkFrameOf(profile, parent) };
      if (type === "fixed") this.#tf.take({ ...ends, transform: origin, time: 0 });
    }
    for (const edge of perception.static_frames) this.#tf.take({ ...edge, transform: transformOf(edge), time: 0 });
  }

  /** Whether it has moved since its first look. That shows only if it gives its detections in a frame of its own. */
  get isOnArm(): boolean {
    return this.#firstPlaces.entries().some(([id, first]) => distance(first, this.#locate(id)!.position) > MOVED);
  }

  async open(): Promise<void> {
    const { ros, profile: { perception: { heartbeat } } } = this.port;
    if (heartbeat) ros.subscribe({ name: heartbeat }, z.unknown(), this.#beat);
    const means = { emit: this.#keep, beat: this.#beat, followTf: this.#followTf, locate: this.#locate };
    this.checks = await this.source.open({ ...this.port, ...means }) ?? {};
  }

  /** Frames taken since the arm came to rest, oldest first. A source that is silent when empty may give none. */
  async look(rest: RobotClock, signal: AbortSignal, wanted?: FramesWanted): Promise<DetectionFrame[]> {
    const { ros, profile: { perception, timeouts } } = this.port, timeout = { seconds: timeouts.perception, signal };
    const since = Math.max(rest.stillSince, rest.time - OLDEST);
    // By a clock that runs ahead, a frame from before the last motion would pass for fresh.
    const newest = () => (this.clock() ?? rest).time + OLDEST;
    const recent = () => this.frames.filter(({ time, isGlimpse }) => !isGlimpse && time >= since && time <= newest());
    using _looking = this.checks.look?.(since);
    let judged: { kept: readonly ValidFrame[]; count: number } | undefined;
    const countWanted = () => {
      if (judged?.kept === this.frames) return judged.count;
      const most = perception.frames;
      const canJudge = wanted && most > 1 && recent().length >= (this.#hasPlacedOne ? 1 : most);
      const frames = canJudge && this.#inBase(recent());
      return (judged = { kept: this.frames, count: frames ? wanted(frames) : most }).count;
    };
    const enough = () => this.#suffice(recent().length, countWanted, rest, since) && this.#inBase(recent());
    // A slow camera gives fewer frames to average, which is no fault.
    const frames = await ros.until(enough, timeout) ||
      (recent().length > 0 && this.#isHeard(timeout.seconds) && this.#inBase(recent()));
    if (!frames) throw new Fault("perception_lost", this.#diagnose(recent(), rest));
    for (const { frameId } of recent().flatMap(({ detections }) => detections)) {
      this.#firstPlaces.getOrInsertComputed(frameId, () => this.#locate(frameId)!.position);
    }
    this.#hasPlacedOne ||= frames.some(({ detections }) => detections.length > 0);
    if (this.#hasPlacedOne || !this.flaws.hasDropped) return frames;
    throw new Fault("perception_lost", `No detection on ${this.topic} can be used. ${this.flaws}`.slice(0, -1));
  }

  /** A frame that was taken while the arm moved. `blur` is how far off a camera on the arm may have things, in metres. */
  inMotion({ time, detections, depth }: ValidFrame): DetectionFrame & { readonly blur: number } {
    const joined = detections.filter(({ frameId }) => this.#tf.locate(frameId, this.#base));
    const [before, after] = [time - SKEW, time + SKEW].map((moment) => this.#placed(joined.slice(0, 1), moment)[0]);
    const blur = before && after ? distance(before.pose.position, after.pose.position) : 0;
    return { time, blur, depth, detections: this.#placed(joined, time) };
  }

  /** Where a TF frame lies in the base frame now, once corrected. TF is read from the first call that needs it. */
  whereIs(frameId: string): Transform | undefined {
    return this.#locate(frameId) ?? void this.#followTf();
  }

  readonly #followTf: SourceContext["followTf"] = (onEdges) => {
    if (this.#followsTf && !onEdges) return;
    this.#followsTf = true;
    this.#tf.follow(this.port.ros, this.port.profile.perception.tf, onEdges);
  };

  readonly #locate: SourceContext["locate"] = (frameId, time) => {
    const inBase = this.#tf.locate(frameId, this.#base, time);
    return inBase && compose(this.#correction, inBase);
  };

  readonly #keep: SourceContext["emit"] = (frame, options) => {
    const { profile } = this.port, now = this.clock()?.time, time = frame.time || (now ?? 0);
    const detections = frame.detections.flatMap((raw) => validated(raw, profile, this.source, this.flaws) ?? []);
    for (const detection of detections) if (isWhole(detection)) this.#everWhole.add(keyOf(detection));
    this.#heardAt = performance.now();
    this.#lastStamp = time;
    // A frame from far in the future would push every valid one out of those that are kept.
    if (time > (now ?? Infinity) + FAR_AHEAD) return;
    // Extra frames cost no time, and lessen the noise. `frames: 1` means a camera without noise, which needs no more.
    const most = profile.perception.frames, kept = most === 1 ? 1 : KEPT_OBSERVATIONS * most;
    const earlier = this.frames.find((other) => other.time === time);
    const staying = options?.isPartial &&
      earlier?.detections.filter(({ id }) => detections.every((it) => it.id !== id));
    this.frames = [
      ...this.frames.filter((other) => other !== earlier),
      { ...frame, time, detections: [...staying || [], ...detections] },
    ].sort((a, b) => a.time - b.time).slice(-kept);
    // The joints are silent while a simulator waits for a slow analysis, and the clock then stands where it was.
    this.#lastClock = now ?? this.#lastClock;
    // One stamp from the future would otherwise vouch for the camera until then.
    if (time <= this.#lastClock + OLDEST) this.heartbeat.beat(time, Math.max(time, this.#lastClock));
  };

  readonly #beat = (): void => {
    const now = this.clock()?.time ?? -Infinity;
    this.heartbeat.beat(now, now);
  };

  #isHeard(seconds: number): boolean {
    return performance.now() - this.#heardAt <= seconds * 1000;
  }

  #suffice(count: number, wanted: () => number, rest: RobotClock, since: number): boolean {
    const now = this.clock() ?? rest, waited = now.time - rest.time;
    // No more frames come while the clock stands still.
    const isLast = now.clockPaused || (count >= this.port.profile.perception.frames && waited >= LONGEST_OBSERVATION);
    if (count > 0 && (isLast || count >= wanted())) return this.#isHeard(HEARD_WITHIN);
    const isAlive = this.heartbeat.last >= since && !this.heartbeat.isOverdue(now.time);
    return this.source.silentWhenEmpty && isAlive && (waited >= EMPTY_SILENCE || now.clockPaused);
  }

  #inBase(frames: readonly ValidFrame[]): DetectionFrame[] | undefined {
    if (this.#unknownFrameIdIn(frames) !== undefined) return void this.#followTf();
    return frames.map((frame) => ({ ...frame, detections: this.#placed(frame.detections) }));
  }

  #placed(detections: readonly ValidDetection[], time?: number): Detection[] {
    const { port: { profile }, source, topic, flaws, frames } = this;
    const locate = (id: string) => this.#locate(id, time)!;
    return placed(detections, { profile, source, topic, flaws, frames, everWhole: this.#everWhole, locate });
  }

  #unknownFrameIdIn(frames: readonly ValidFrame[]): string | undefined {
    const ids = new Set(frames.flatMap(({ detections }) => detections.map(({ frameId }) => frameId)));
    return [...ids].find((id) => !this.#tf.locate(id, this.#base));
  }

  #diagnose(recent: readonly ValidFrame[], rest: RobotClock): string {
    const { ros, profile } = this.port, frameId = this.#unknownFrameIdIn(recent), latest = this.#lastStamp;
    if (this.checks.problem) return this.checks.problem;
    if (frameId !== undefined) {
      return `Objects are reported in the frame ${JSON.stringify(frameId)}, which TF does not join to ` +
        `"${this.#base}". Publish that transform, or give it in the profile under perception.static_frames`;
    }
    if (latest !== undefined && this.#isHeard(HEARD_WITHIN)) {
      const lag = (this.clock() ?? rest).time - latest, side = lag < 0 ? "ahead of" : "behind";
      return `The stamps on ${this.topic} are ${Math.abs(lag).toFixed(1)} s ${side} those of the ` +
        "joints: the picture is frozen, or the two nodes differ in their clocks or in use_sim_time";
    }
    const problem = ros.problem ? ` (${ros.problem})` : "";
    const hint = this.source.silentWhenEmpty && !profile.perception.heartbeat
      ? `. If the detector is silent while it sees no ${this.source.noun}, name a topic that it keeps sending as ` +
        "perception.heartbeat"
      : "";
    return `No object poses came on ${this.topic} in ${profile.timeouts.perception} s${problem}${hint}`;
  }
}
