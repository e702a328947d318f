import { add, apply, compose, dot, fromPose, invert, scale } from "../../arm/kinematics/transform.ts";
import { distance, type Vec3 } from "../../intents/geometry.ts";
import type { Photograph } from "../../intents/photograph.ts";
import type { DetectionFrame, RawDetection } from "../detection.ts";
import type { Analysis, Situation } from "../measurement/analyser.ts";
import type { SourceChecks, SourceContext } from "../source.ts";
import { IMAGES_KEPT, type StampedImage } from "./image.ts";
import type { RgbdSettings } from "./settings.ts";
import type { ImageNews, ImageRequest, Stamp } from "./thread.ts";

/** By how much the stamps of an image and of the joints may differ for one moment, in seconds. */
const SKEW = 0.05;
/** An image that is stamped this many seconds ahead of the joints is on another clock. */
const OTHER_CLOCK = 0.35;

interface Job extends Stamp {
  readonly situation: Situation;
  readonly isLook: boolean;
}

/**
 * Has each image analysed as what the robot then believes. During a look every object is measured. At other times a
 * glimpse only checks that they are in their places, and that nothing else has come.
 */
export class DepthCamera implements SourceChecks {
  readonly #send: (request: ImageRequest) => void;
  readonly #photographRequests: ((photograph: Photograph | undefined) => void)[] = [];
  /** Of the last few images, oldest first. */
  #stamps: readonly Stamp[] = [];
  /** One at a time, so that the newest image is always next. */
  #job: Job | undefined;
  #last: DetectionFrame<RawDetection> | undefined;
  #looks: { readonly since: number }[] = [];
  #threadHasEnded = false;
  problem: string | undefined;

  constructor(private readonly context: SourceContext, settings: RgbdSettings) {
    const data = { settings, table: context.profile.table };
    context.followTf(() => this.#advance());
    context.robot.follow(() => this.#advance());
    this.#send = context.startThread<ImageRequest, ImageNews>(import.meta.resolve("./thread.ts"), data, {
      onMessage: (news) => this.#take(news),
      onError: (error) => {
        this.problem = `The camera's images could not be analysed: ${error.message}`;
        this.#onThreadEnd();
      },
    });
    context.ros.lost.addEventListener("abort", () => this.#onThreadEnd());
  }

  look(since: number): Disposable {
    const look = { since };
    this.#looks.push(look);
    this.#advance();
    return { [Symbol.dispose]: () => this.#looks = this.#looks.filter((it) => it !== look) };
  }

  photograph(): Promise<Photograph | undefined> {
    if (this.#threadHasEnded || this.context.ros.lost.aborted) return Promise.resolve(undefined);
    this.#send({ type: "photograph" });
    return new Promise((resolve) => this.#photographRequests.push(resolve));
  }

  #onThreadEnd(): void {
    this.#threadHasEnded = true;
    for (const resolve of this.#photographRequests.splice(0)) resolve(undefined);
  }

  #take(news: ImageNews): void {
    if (news.type === "problem") this.problem = news.text;
    else if (news.type === "photograph") {
      this.#photographRequests.shift()?.(news.image && this.#photographOf(news.image));
    } else if (news.type === "image") {
      [this.#stamps, this.problem] = [[...this.#stamps, news].slice(-IMAGES_KEPT), undefined];
    } else if (news.type === "analysis") {
      if (news.analysis) this.context.emit(this.#last = frameOf(this.#job!, news.analysis));
      this.#job = undefined;
    } else if (this.#last && this.#last.time === this.#stamps.at(-1)?.time) this.context.emit(this.#last);
    this.#advance();
  }

  #advance(): void {
    if (this.#job) return;
    // An image may arrive before the joint states of its moment. It waits for them, unless it is on another clock.
    const { robot } = this.context, now = robot.time ?? -Infinity;
    const stamp = this.#stamps.findLast(({ time }) => time <= now || time > now + OTHER_CLOCK);
    if (!stamp) return;
    const { time, frameId } = stamp;
    const isLook = this.#looks.some(({ since }) => time >= since);
    if (this.#last?.time === time && !(isLook && this.#last.isGlimpse)) return;
    const situation = this.#situationOf(stamp);
    if (!situation) return;
    this.#job = { time, frameId, situation, isLook };
    this.#send({ type: "analyse", time, situation, look: isLook ? { isClear: robot.isClear() } : undefined });
  }

  #situationOf({ time, frameId }: Stamp): Situation | undefined {
    const { locate, robot, profile } = this.context;
    const [before, camera, after] = [time - SKEW, time, time + SKEW].map((moment) => locate(frameId, moment));
    if (!before || !camera || !after) {
      this.problem = `The camera's images are in the frame ${JSON.stringify(frameId)}, which TF does not join to ` +
        `"${profile.base}". Publish that transform, or give it in the profile under perception.static_frames`;
      return undefined;
    }
    const self = robot.shapesBetween(time - SKEW, time + SKEW);
    const ahead: Vec3 = [0, 0, Math.max(0, camera.position[2] - profile.table.height)];
    const blur = distance(apply(before, ahead), apply(after, ahead));
    const { table: expected = [], hand: [load] = [] } = Object.groupBy(
      robot.believed(),
      ({ sighting }) => sighting === "held" ? "hand" : "table",
    );
    return self && { camera, blur, self, expected, load };
  }

  #photographOf({ time, frameId, colour, intrinsics }: Omit<StampedImage, "depth">): Photograph | undefined {
    const camera = this.context.locate(frameId, time), { width, height, fx, fy, cx, cy } = intrinsics;
    if (!camera) return undefined;
    const [across, down, ahead] = camera.rotation;
    const rows = [add(scale(across, fx), scale(ahead, cx)), add(scale(down, fy), scale(ahead, cy)), ahead];
    return { time, width, height, colour, projection: rows.map((row) => [...row, -dot(row, camera.position)]) };
  }
}

function frameOf({ time, frameId, situation, isLook }: Job, analysis: Analysis): DetectionFrame<RawDetection> {
  const { objects, ...depth } = analysis, toCamera = invert(situation.camera);
  // A glimpse only looks for changes, so it reports what is hidden as still in its place.
  const hidden = isLook ? [] : situation.expected.filter(({ id }) => depth.hidden.includes(id));
  const detections = [...objects, ...hidden].map(({ id, label, pose, size, form, round, colour }): RawDetection => {
    const measured = { form, round: round === true };
    return { id, label, frameId, size, colour, measured, pose: compose(toCamera, fromPose(pose)) };
  });
  return { time, detections, depth, isGlimpse: !isLook };
}
