import { compose, IDENTITY, invert } from "../../arm/kinematics/transform.ts";
import { ROS_TYPE, STANDARD_NAME } from "../../bridge/rosbridge/messages.ts";
import type { Id } from "../../intents/scene.ts";
import type { Detection3DArray, TfMessage } from "../../perception/messages.ts";
import type { Body } from "../physics/body.ts";
import { STEP } from "../physics/model.ts";
import type { World } from "../physics/world.ts";
import type { Graph } from "../rosbridge/graph.ts";
import type { Topic } from "../rosbridge/topic.ts";
import type { CameraSettings } from "../settings.ts";
import type { Publisher, Stepper } from "../stepper.ts";
import { FrameHistory } from "./frame_history.ts";
import { headerOf, poseMessage, transformMessage } from "./publisher.ts";
import { cameraPoseOver, type SensedObject, SensorModel } from "./sensor_model.ts";

const CAMERA_FRAME = "camera_optical_frame";
const FRAME_STEPS = Math.round(1 / 30 / STEP);
/** How many frames a camera that errs at random takes of a table at rest, before time stands still. */
const BURST = 14;
/** In lock step, the steps between frames while the arm moves and the table stays as it was shown. */
const IDLE_STEPS = { usual: Math.round(0.1 / STEP), sparse: Math.round(2 / STEP) };
/** In lock step, every frame is published for this many seconds after the table has changed. */
export const AFTER_CHANGE = 0.5;

/** What the cell, its faults and its monitor ask of a camera. */
export interface CameraNode extends Publisher {
  /** A camera that is off publishes nothing. */
  on: boolean;
  readonly shown: FrameHistory;
  /** The steps that it wants to see the table at rest for, before time stands still. */
  readonly dwell: number;
  /** Its place in TF, for /tf_static. */
  readonly mounts: TfMessage["transforms"];
  /** What it could report now. */
  readonly visible: Body[];
  /** Those of some bodies that it could report, with the arm out of the way. */
  inSight(bodies: readonly Body[]): Body[];
  /** `ids` are the scene's, in its order. */
  reset(ids: readonly Id[], seed: number): void;
}

export type CameraNodeClass = new (...parts: ConstructorParameters<typeof DetectorNode>) => CameraNode;

/** The node that publishes object poses, as detections or as tags. */
export class DetectorNode implements CameraNode {
  on = true;
  shown: FrameHistory;
  readonly #settings: CameraSettings;
  readonly #topic: Topic;
  readonly #burst: number;
  #sensor: SensorModel;
  /** The last few frames of the table as it stands now, oldest first. */
  #recent: unknown[] = [];
  #stepsSince = 0;
  #changedAt = -Infinity;
  #lostLast = false;

  constructor(
    graph: Graph,
    private readonly world: World,
    given: CameraSettings | undefined,
    private readonly stepper: Stepper,
  ) {
    const settings = this.#settings = given ?? {};
    this.#topic = settings.tags
      ? graph.advertise(STANDARD_NAME.tf, ROS_TYPE.tf)
      : graph.advertise(STANDARD_NAME.detections, ROS_TYPE.detections);
    this.#burst = stepper.speed === "max" && (settings.noise || settings.missed) ? BURST : 1;
    this.#sensor = new SensorModel(world, settings, [], 0);
    this.shown = new FrameHistory(world);
    world.disturbanceWatchers.add(() => {
      this.#changedAt = world.time;
      this.#stepsSince = Infinity;
    });
  }

  get dwell(): number {
    return this.#burst * FRAME_STEPS;
  }

  get mounts(): TfMessage["transforms"] {
    const { time, rig, table } = this.world;
    return this.#ownFrame ? [transformMessage(headerOf(time, rig.spec.base), CAMERA_FRAME, cameraPoseOver(table))] : [];
  }

  get visible(): Body[] {
    return this.#sensor.visible;
  }

  inSight(bodies: readonly Body[]): Body[] {
    return this.#sensor.inSight(bodies);
  }

  get #isChanging(): boolean {
    return this.stepper.isBusy && this.world.time - this.#changedAt < AFTER_CHANGE;
  }

  get #ownFrame(): boolean {
    return Boolean(this.#settings.tags || this.#settings.ownFrame);
  }

  reset(ids: readonly Id[], seed: number): void {
    this.on = true;
    this.#sensor = new SensorModel(this.world, this.#settings, ids, seed);
    this.shown = new FrameHistory(this.world);
    this.#changedAt = -Infinity;
    this.#lostLast = false;
    this.#recent = [];
    this.#stepsSince = 0;
  }

  tick(): void {
    const bursting = this.#burst > 1 && this.stepper.isQuiet;
    if (!bursting) this.#recent.length = 0;
    const everyFrame = bursting || this.#isChanging || this.#lostLast || this.stepper.speed !== "max";
    const idle = this.#settings.sparse ? IDLE_STEPS.sparse : IDLE_STEPS.usual;
    if (++this.#stepsSince < (everyFrame ? FRAME_STEPS : idle)) return;
    this.publish();
    if (this.#isChanging || !this.on) this.stepper.giveTurn(this);
  }

  publish(): void {
    this.#stepsSince = 0;
    const sightings = this.on ? this.#sensor.expose() : undefined;
    this.#lostLast = this.on && !sightings;
    if (!sightings) return;
    const isNews = this.shown.note(sightings.map(({ body }) => body));
    if (isNews && !this.#settings.sparse && this.stepper.isBusy) this.#changedAt = this.world.time;
    const message = this.#messageOf(sightings);
    this.#recent = [...this.#recent, message].slice(-this.#burst);
    this.#topic.publish(message);
  }

  repeat(): void {
    if (this.on) this.#recent.forEach((message) => this.#topic.publish(message));
  }

  #messageOf(sightings: readonly SensedObject[]): TfMessage | Detection3DArray {
    const { time, rig, table } = this.world;
    const header = headerOf(time, this.#ownFrame ? CAMERA_FRAME : rig.spec.base);
    const fromBase = this.#ownFrame ? invert(cameraPoseOver(table)) : IDENTITY;
    if (this.#settings.tags) {
      return { transforms: sightings.map(({ id, frame }) => transformMessage(header, id, compose(fromBase, frame))) };
    }
    const detections = sightings.map(({ id, label, frame, size: [x, y, z] }) => {
      const pose = poseMessage(compose(fromBase, frame));
      const results = [{ hypothesis: { class_id: label, score: 1 }, pose: { pose } }];
      return { header, id, results, bbox: { center: pose, size: { x, y, z } } };
    });
    return { header, detections };
  }
}
