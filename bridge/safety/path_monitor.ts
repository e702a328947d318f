import { unwrap } from "../../arm/kinematics/transform.ts";
import { positionsAt, spansOf } from "../../arm/motion/spline.ts";
import type { Trajectory } from "../../arm/motion/trajectory.ts";
import type { Joints } from "../../arm/spec.ts";
import { cornersOf, distance, gapToPoint, topOf } from "../../intents/geometry.ts";
import type { Refusal } from "../../intents/ports.ts";
import { findObject, type SceneObject } from "../../intents/scene.ts";
import { coincide, haveLikeSizes } from "../../perception/boxes.ts";
import type { Detection, DetectionFrame, FusedDetection } from "../../perception/detection.ts";
import { RESTING_GAP, sceneObjectOf, shows } from "../../perception/objects.ts";
import { fuse } from "../../perception/tracking/fusion.ts";
import { OBSTACLE_LABEL } from "../../perception/tracking/unseen.ts";
import type { RobotIO } from "../robot_io.ts";
import type { Observation } from "../state/estimator.ts";
import { OtherJointsMonitor } from "../state/other_joints.ts";
import type { PushMonitor } from "./push_monitor.ts";

/** In the mean of a look's frames, an object that sticks out of its known box by more than this has moved. In metres. */
const MOVED = 0.008;
/** With frames less than `QUICK` seconds apart, two of the last `CONFIRMING` must show a change. */
const QUICK = 0.1, CONFIRMING = 4;
/** How far from where the joints have it the camera may show the load, how late, and how fast it may go on. */
const LOAD = { distance: 0.03, lag: 0.5, speed: 1 };

/** Watches the camera during one motion, for what has come into the rest of it and for the camera's own death. */
export class PathMonitor {
  /** What the motion has been checked against. */
  readonly #known: SceneObject[];
  readonly #arm: { readonly time: number; readonly joints: Joints }[] = [];
  /** Older frames are of an earlier motion, or were part of the look before this one. */
  readonly #since: number;
  readonly #others: OtherJointsMonitor;
  #checked: RobotIO["camera"]["frames"] = [];
  /** The arm has got at least to this point of the trajectory. */
  #passed = 0;

  /** `onChange` is told of all that is new or has moved, in the way or not. `push` is for the stroke of one. */
  constructor(
    private readonly io: RobotIO,
    private readonly trajectory: Trajectory,
    private readonly start: Observation,
    private readonly onChange: (detections: readonly FusedDetection[]) => void,
    private readonly push?: PushMonitor,
  ) {
    this.#known = start.scene.objects.filter(({ sighting }) => sighting !== "held");
    this.#others = new OtherJointsMonitor(io.arm, start.state, start.scene);
    this.#since = Math.max(start.scene.time, io.armNow()?.stillSince ?? -Infinity);
  }

  /** Why the motion must be cancelled, if it must. Call it after each message. */
  hazard(): Refusal | undefined {
    const { camera, profile } = this.io, now = this.io.armNow();
    if (!now) return undefined;
    if (now.time !== this.#arm.at(-1)?.time) this.#arm.push({ time: now.time, joints: now.positions });
    if (!profile.perception.sees_everything && camera.heartbeat.isOverdue(now.time)) {
      return { rule: "observation_age", reason: "the camera fell silent while the arm moved" };
    }
    const other = this.#others.hazard(() => this.#rest(now.positions));
    if (other) return other;
    const reason = camera.checks.hazardAt?.(now.time);
    if (reason) return { rule: "collision", reason };
    if (camera.frames === this.#checked) return undefined;
    this.#checked = camera.frames;
    return this.#inTheWay([...this.#changes(), ...this.#unexplained()], now.positions);
  }

  #changes(): FusedDetection[] {
    const { camera, profile } = this.io, most = profile.perception.frames;
    const recent = this.#checked.filter(({ time, isGlimpse }) => !isGlimpse && time > this.#since).slice(-most);
    const last = recent.at(-1) && camera.inMotion(recent.at(-1)!);
    if (!last || this.#withoutLoad(last).detections.every((it) => this.#isKnown(it, MOVED + last.blur))) return [];

    const frames = recent.map((frame) => this.#withoutLoad(camera.inMotion(frame)));
    const showsNews = (frame: DetectionFrame) => frame.detections.some((it) => !this.#isKnown(it, MOVED + last.blur));
    if (this.#isQuick && frames.slice(-CONFIRMING).filter(showsNews).length < 2) return [];

    const tolerance = MOVED * Math.sqrt(most / frames.length) + last.blur;
    return fuse(frames, camera.source)
      .filter((fused) => fused.time === last.time && !this.#isKnown(fused, tolerance));
  }

  /** The depth that is new in the last frame, as objects. */
  #unexplained(): FusedDetection[] {
    const frames = this.#checked.filter(({ time, isGlimpse }) => isGlimpse && time > this.#since).slice(-CONFIRMING);
    const news = frames.map(({ depth }) => depth?.obstacles.filter((box) => !this.push?.covers(box)) ?? []);
    if (this.#isQuick && news.filter((boxes) => boxes.length > 0).length < 2) return [];
    const named = { id: "", label: OBSTACLE_LABEL, votes: new Map(), ids: [], samples: [] };
    return news.at(-1)?.map((box) => ({ ...box, ...named, time: frames.at(-1)!.time })) ?? [];
  }

  /** A quick camera's next frame costs next to nothing, and tells an object from a false detection. */
  get #isQuick(): boolean {
    const { camera, profile } = this.io, [first, ...rest] = this.#checked.slice(-CONFIRMING).map(({ time }) => time);
    return profile.perception.frames > 1 && !camera.source.isExact && rest.length > 0 &&
      rest.at(-1)! - first! < QUICK * rest.length;
  }

  #isKnown(detection: Detection, tolerance: number): boolean {
    const corners = cornersOf(detection);
    return sceneObjectOf(detection).form === "zone" || this.#known.some((known) => {
      if (known.untracked && shows(detection, known)) return true;
      return (known.form === "solid" || known.label === detection.label || coincide(known, detection)) &&
        topOf(detection) <= topOf(known) + tolerance + RESTING_GAP &&
        corners.every((corner) => gapToPoint(known, corner) <= tolerance);
    });
  }

  #withoutLoad(frame: DetectionFrame): DetectionFrame {
    const { start: { state: { grasp }, scene }, push } = this;
    if (push) return { ...frame, detections: frame.detections.filter((it) => !push.explains(it, frame.time)) };
    if (!grasp) return frame;
    const first = Math.max(0, this.#arm.findLastIndex(({ time }) => time < frame.time - LOAD.lag));
    const places = this.#arm.slice(first).map(({ joints }) => this.io.arm.heldPose(joints, grasp).position);
    const unheard = Math.max(0, frame.time - this.#arm.at(-1)!.time) * LOAD.speed;
    const stride = Math.max(unheard, ...places.slice(1).map((place, i) => distance(place, places[i]!)));
    const load = findObject(scene, grasp.object);
    const isLoad = (it: Detection) => {
      const isAlike = load && (it.label === load.label || (!this.io.camera.source.isExact && haveLikeSizes(it, load)));
      const reach = isAlike ? LOAD.distance + stride : LOAD.distance / 2;
      return places.some((place) => distance(place, it.pose.position) <= reach);
    };
    return { ...frame, detections: frame.detections.filter((detection) => !isLoad(detection)) };
  }

  #inTheWay(changes: readonly FusedDetection[], joints: Joints): Refusal | undefined {
    if (changes.length === 0) return undefined;
    // The next look finds unexplained depth anew, if it is still there.
    this.onChange(changes.filter(({ label }) => label !== OBSTACLE_LABEL));
    const objects = changes.map((change, index) => sceneObjectOf({ ...change, id: `new ${index}` }));
    this.#known.push(...objects);
    const { state, scene } = this.start;
    const refusal = this.io.arm.recheck(this.#rest(joints), state, { ...scene, objects });
    const intruder = objects.find(({ id }) => refusal?.blockers?.includes(id));
    return this.push?.intrusion(objects) ??
      (intruder && { rule: "collision", reason: `the ${intruder.label} came into the arm's way` });
  }

  /** The trajectory from the last point that the arm has passed. The joints tell, since the tool may pass a place twice. */
  #rest(joints: Joints): Trajectory {
    const gaps = spansOf(this.trajectory).map((span, index) => {
      const middle = positionsAt(span, (span[0].time + span[1].time) / 2);
      return index < this.#passed ? Infinity : Math.hypot(...middle.map((angle, i) => unwrap(angle - joints[i]!)));
    });
    // A span more, since the nearest middle may be that of the next.
    this.#passed = Math.max(this.#passed, gaps.indexOf(Math.min(...gaps)) - 1);
    return { points: this.trajectory.points.slice(this.#passed) };
  }
}
