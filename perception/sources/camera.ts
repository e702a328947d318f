import { z } from "zod";
import type { Urdf } from "../../arm/urdf/urdf.ts";
import { transformOf } from "../../bridge/profile/arm_spec.ts";
import type { Profile } from "../../bridge/profile/profile.ts";
import type { RosbridgeConnection } from "../../bridge/rosbridge/connection.ts";
import { detectionsSchema, ROS_TYPE, STANDARD_NAME } from "../../bridge/rosbridge/messages.ts";
import type { JointReading } from "../../bridge/state/joint_watch.ts";
import { Fault } from "../../intents/errors.ts";
import { distance } from "../../intents/geometry.ts";
import type { Detection, FramesWanted, View } from "../detection.ts";
import { detectionsOf } from "./detections.ts";
import { Frames, linkFrameOf } from "./frames.ts";
import { Heartbeat } from "./heartbeat.ts";
import { type DetectionFrame, exposureOfDetections, exposuresOfTags, type RawDetection } from "./reports.ts";
import { UnlistedTags } from "./unlisted_tags.ts";
import { Flaws } from "./validation.ts";

/** Frames are kept for this many times `perception.frames`. */
export const KEPT_LOOKS = 3;
/** A look that has `perception.frames` waits for more until it has lasted this long, in seconds on the robot's clock. */
const LONGEST_LOOK = 1.5;
/** A look uses no frame that was taken longer than this before it began, in seconds on the robot's clock. */
const OLDEST = 0.5;
/** A frame that is stamped this many seconds ahead of the joints is not kept. */
const FAR_AHEAD = 60;
/** Tags that are out of sight are not published. This long without any, from a live detector, means that none is in sight. */
const TAG_SILENCE = 1.5;
/** A source that has sent nothing for this long has stopped, even if the robot's clock has too. In wall seconds. */
const HEARD_WITHIN = 1;
/** By how much the stamps of frames and of TF may differ for one moment, in seconds. */
const SKEW = 0.1;

/** The profile's source of object poses: detections or tags, in any frame. */
export class Camera {
  readonly unlistedTags: UnlistedTags;
  readonly flaws = new Flaws();
  readonly #frames = new Frames();
  #followsFrames = false;
  /** The latest few, oldest first. */
  #exposures: DetectionFrame[] = [];
  #heardAt = -Infinity;
  #lastStamp: number | undefined;
  #hasPlacedOne = false;
  readonly #heartbeat = new Heartbeat();

  /** `robotNow` gives the arm's joints, whose stamps are the robot's clock. */
  constructor(
    private readonly ros: RosbridgeConnection,
    private readonly profile: Profile,
    urdf: Urdf,
    private readonly robotNow: () => JointReading | undefined,
  ) {
    const { perception } = profile;
    this.unlistedTags = new UnlistedTags(profile, urdf, this.#frames);
    // rosbridge replays only one /tf_static message to a second client, so what is known already is not waited for.
    for (const { type, child, parent, origin } of urdf.joints) {
      const ends = { frame: linkFrameOf(profile, child), parent: linkFrameOf(profile, parent) };
      if (type === "fixed") this.#frames.take({ ...ends, transform: origin, time: 0 });
    }
    for (const edge of perception.static_frames) this.#frames.take({ ...edge, transform: transformOf(edge), time: 0 });

    if (perception.heartbeat) ros.subscribe({ name: perception.heartbeat }, z.unknown(), () => this.#beat());
    if (perception.tags) this.#followFrames();
    else {
      ros.subscribe({ name: this.#source, type: ROS_TYPE.detections }, detectionsSchema, (message) => {
        this.#keep(exposureOfDetections(message, perception, (...flaw) => this.flaws.note(...flaw)), () => false);
      });
    }
  }

  /** Frames taken since the arm came to rest, oldest first. There are none when no tag is in sight. */
  async look(rest: JointReading, signal: AbortSignal, wanted?: FramesWanted): Promise<View[]> {
    const since = Math.max(rest.stillSince, rest.time - OLDEST);
    // By a clock that runs ahead, a frame from before the last motion would pass for fresh.
    const newest = () => (this.robotNow() ?? rest).time + OLDEST;
    const recent = () => this.#exposures.filter(({ time }) => time >= since && time <= newest());
    const timeout = { seconds: this.profile.timeouts.perception, signal };
    const { frames } = this.profile.perception;
    let judged: { exposures: readonly DetectionFrame[]; count: number } | undefined;
    const countWanted = () => {
      if (judged?.exposures === this.#exposures) return judged.count;
      const canJudge = wanted && frames > 1 && recent().length >= (this.#hasPlacedOne ? 1 : frames);
      const views = canJudge && this.#viewsOf(recent());
      return (judged = { exposures: this.#exposures, count: views ? wanted(views) : frames }).count;
    };
    const enough = () => this.#suffice(recent().length, countWanted, rest, since) && this.#viewsOf(recent());
    // A slow camera gives fewer frames to average, which is no fault.
    const views = await this.ros.until(enough, timeout) ||
      (recent().length > 0 && this.#isHeard(timeout.seconds) && this.#viewsOf(recent()));
    if (!views) throw new Fault("perception_lost", this.#diagnose(recent(), rest));
    this.#hasPlacedOne ||= views.some(({ detections }) => detections.length > 0);
    if (this.#hasPlacedOne || !this.flaws.hasDropped) return views;
    throw new Fault("perception_lost", `No detection on ${this.#source} can be used. ${this.flaws}`.slice(0, -1));
  }

  /** The latest few frames, oldest first. It is another array whenever one has come. */
  get exposures(): readonly DetectionFrame[] {
    return this.#exposures;
  }

  /** When it last took a frame, even one that shows nothing. */
  get aliveAt(): number {
    return this.#heartbeat.last;
  }

  /** Whether it has sent nothing for too long, by the robot's clock. */
  isSilentAt(time: number): boolean {
    return this.#heartbeat.isOverdue(time);
  }

  /** A frame that was taken while the arm moved. `blur` is how far off a camera on the arm may have things, in metres. */
  viewInMotion(exposure: DetectionFrame): View & { readonly blur: number } {
    const { time } = exposure,
      reports = exposure.reports.filter(({ frame }) => this.#frames.locate(frame, linkFrameOf(this.profile)));
    const [before, after] = [time - SKEW, time + SKEW].map((moment) =>
      this.#detectionsOf(reports.slice(0, 1), moment)[0]
    );
    const blur = before && after ? distance(before.pose.position, after.pose.position) : 0;
    return { time, blur, detections: this.#detectionsOf(reports, time) };
  }

  get #source(): string {
    const { tags, tf, detections = STANDARD_NAME.detections } = this.profile.perception;
    return tags ? tf.join(" or ") : detections;
  }

  #followFrames(): void {
    if (this.#followsFrames) return;
    this.#followsFrames = true;
    this.#frames.follow(this.ros, this.profile.perception.tf, (edges) => {
      // For a frame in which it finds no tag, apriltag_ros sends a message without transforms.
      const { tags, heartbeat } = this.profile.perception;
      if (this.unlistedTags.take(edges) || (tags && !heartbeat && edges.length === 0)) this.#beat();
      for (const exposure of exposuresOfTags(edges, tags ?? [])) {
        this.#keep(exposure, ({ id }) => exposure.reports.every((report) => report.id !== id));
      }
    });
  }

  /** An exposure with the stamp of a kept one replaces that one's reports, but for those that `stays` picks. */
  #keep({ time: stamp, reports }: DetectionFrame, stays: (report: RawDetection) => boolean): void {
    const time = stamp || (this.robotNow()?.time ?? 0);
    this.#heardAt = performance.now();
    this.#lastStamp = time;
    // It would push out every sound frame.
    if (time > (this.robotNow()?.time ?? Infinity) + FAR_AHEAD) return;
    // Frames beyond those that are waited for cost no time, and lessen the noise. One frame means a camera with none.
    const { frames } = this.profile.perception, kept = frames === 1 ? 1 : KEPT_LOOKS * frames;
    const earlier = this.#exposures.find((exposure) => exposure.time === time);
    this.#exposures = [
      ...this.#exposures.filter((exposure) => exposure !== earlier),
      { time, reports: [...earlier?.reports.filter(stays) ?? [], ...reports] },
    ].sort((a, b) => a.time - b.time).slice(-kept);
    // One stamp from the future would otherwise vouch for the camera until then.
    const now = this.robotNow()?.time ?? -Infinity;
    if (time <= now + OLDEST) this.#heartbeat.beat(time, Math.max(time, now));
  }

  /** A sign of life that has no stamp of its own. */
  #beat(): void {
    const now = this.robotNow()?.time ?? -Infinity;
    this.#heartbeat.beat(now, now);
  }

  #isHeard(seconds: number): boolean {
    return performance.now() - this.#heardAt <= seconds * 1000;
  }

  #suffice(count: number, wanted: () => number, rest: JointReading, since: number): boolean {
    const { frames, tags } = this.profile.perception;
    const now = this.robotNow() ?? rest;
    // No more frames come while the clock stands still.
    const isLast = now.clockPaused || (count >= frames && now.time - rest.time >= LONGEST_LOOK);
    if (count > 0 && (isLast || count >= wanted())) return this.#isHeard(HEARD_WITHIN);
    const isAlive = this.#heartbeat.last >= since && !this.#heartbeat.isOverdue(now.time);
    return tags !== undefined && isAlive && (now.time - rest.time >= TAG_SILENCE || now.clockPaused);
  }

  #viewsOf(exposures: readonly DetectionFrame[]): View[] | undefined {
    if (this.#unknownFrameIn(exposures) === undefined) {
      return exposures.map(({ time, reports }) => ({ time, detections: this.#detectionsOf(reports) }));
    }
    this.#followFrames();
    return undefined;
  }

  #detectionsOf(reports: readonly RawDetection[], time?: number): Detection[] {
    const { profile, flaws } = this,
      locate = (frame: string) => this.#frames.locate(frame, linkFrameOf(profile), time)!;
    return detectionsOf(reports, { profile, topic: this.#source, flaws, exposures: this.#exposures, locate });
  }

  #unknownFrameIn(exposures: readonly DetectionFrame[]): string | undefined {
    const frames = new Set(exposures.flatMap(({ reports }) => reports.map(({ frame }) => frame)));
    return [...frames].find((frame) => !this.#frames.locate(frame, linkFrameOf(this.profile)));
  }

  #diagnose(recent: readonly DetectionFrame[], rest: JointReading): string {
    const frame = this.#unknownFrameIn(recent), latest = this.#lastStamp;
    if (frame !== undefined) {
      return `Objects are reported in the frame ${JSON.stringify(frame)}, which TF does not join to ` +
        `"${
          linkFrameOf(this.profile)
        }". Publish that transform, or give it in the profile under perception.static_frames`;
    }
    if (latest !== undefined && this.#isHeard(HEARD_WITHIN)) {
      const lag = (this.robotNow() ?? rest).time - latest, side = lag < 0 ? "ahead of" : "behind";
      return `The stamps on ${this.#source} are ${Math.abs(lag).toFixed(1)} s ${side} those of the ` +
        "joints: the picture is frozen, or the two nodes differ in their clocks or in use_sim_time";
    }
    const problem = this.ros.problem ? ` (${this.ros.problem})` : "";
    const hint = this.profile.perception.tags && !this.profile.perception.heartbeat
      ? ". If the detector is silent while it sees no tag, name a topic that it keeps sending as perception.heartbeat"
      : "";
    return `No object poses came on ${this.#source} in ${this.profile.timeouts.perception} s${problem}${hint}`;
  }
}
