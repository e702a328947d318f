import { add, compose, invert, ORIGIN, translation, turnAbout } from "../../arm/kinematics/transform.ts";
import type { Id } from "../../intents/scene.ts";
import type { TfMessage } from "../../perception/messages.ts";
import { RgbdCamera } from "../camera/camera.ts";
import { intrinsicsOf, type Mount, mountOf, OPTICAL_FRAME } from "../camera/mount.ts";
import { cameraDriverOf } from "../drivers/cameras.ts";
import type { Body } from "../physics/body.ts";
import { STEP } from "../physics/model.ts";
import type { World } from "../physics/world.ts";
import type { Graph } from "../rosbridge/graph.ts";
import type { CameraSettings, RgbdSettings } from "../settings.ts";
import type { Stepper } from "../stepper.ts";
import { AFTER_CHANGE, type CameraNode } from "./camera.ts";
import { FrameHistory } from "./frame_history.ts";
import { ImageTopics, type Shot } from "./image_topics.ts";
import { headerOf, transformMessage } from "./publisher.ts";

/** The steps between frames at its full rate. */
const FRAME_STEPS = Math.round(0.1 / STEP);
/** In lock step: the frames a second while things move, and the frames of a table at rest before time stands still. */
const USUAL = { movingRate: 5, restFrames: 2 };
/** The first of those is taken after this many steps at rest, since a thing that rocks is still for a moment too. */
const FIRST_AT_REST = 6;
/** While time stands still, the last images are sent again after this many milliseconds. */
const REPEAT_MS = 400;
/** An object shows when it fills this share of the image: 25 pixels at 640x480, which is half a cm² at 0.85 m. */
const LEAST_SHARE = 25 / (640 * 480);
/** A D435's depth sensor, in the optical frame of its colour sensor. */
const DEPTH_SENSOR = translation([0.015, 0, 0]);

/** The node that publishes colour and depth images, and says nothing of what is in them. */
export class RgbdNode implements CameraNode {
  on = true;
  shown: FrameHistory;
  readonly #settings: RgbdSettings;
  readonly #unseen: readonly Id[];
  readonly #mount: Mount;
  /** The colour sensor's view, and the depth sensor's own. */
  readonly #cameras: readonly [RgbdCamera, RgbdCamera];
  readonly #topics: ImageTopics;
  /** Those that show the table as it stands now, oldest first. */
  #recent: Shot[] = [];
  #shots = 0;
  #stepsSince = 0;
  #changedAt = -Infinity;
  #sent = { at: -Infinity, subscriptions: 0 };

  constructor(
    graph: Graph,
    private readonly world: World,
    { rgbd: settings = {}, unseen = [] }: CameraSettings = {},
    private readonly stepper: Stepper,
  ) {
    [this.#settings, this.#unseen] = [settings, unseen];
    const driver = cameraDriverOf(settings), { depth, frames } = driver;
    const mount = this.#mount = mountOf(settings, world.rig.spec, world.table);
    const depthMount = { ...mount, pose: compose(mount.pose, DEPTH_SENSOR) };
    const [colourView, depthView] = this.#cameras = [
      new RgbdCamera(world, mount, intrinsicsOf(settings), settings.holes),
      new RgbdCamera(world, depthMount, intrinsicsOf(settings, "depth"), settings.holes),
    ];
    this.#topics = new ImageTopics(graph, driver);
    this.#topics.addColour(colourView);
    if (!settings.unaligned) this.#topics.addDepth(depth.aligned, colourView, frames.colour);
    if (settings.unaligned || depth.raw !== depth.aligned) this.#topics.addDepth(depth.raw, depthView, frames.depth);
    this.shown = new FrameHistory(world);
    world.disturbanceWatchers.add(() => {
      this.#changedAt = world.time;
      this.#stepsSince = Infinity;
    });
  }

  get dwell(): number {
    return FIRST_AT_REST + ((this.#settings.restFrames ?? USUAL.restFrames) - 1) * FRAME_STEPS;
  }

  get mounts(): TfMessage["transforms"] {
    const { link, pose } = this.#mount, { offset = ORIGIN, tilt = 0 } = this.#settings.mountError ?? {};
    const stated = compose({ ...pose, position: add(pose.position, offset) }, turnAbout([1, 0, 0], tilt));
    const { body, colour, depth } = cameraDriverOf(this.#settings).frames, { time } = this.world;
    return [
      transformMessage(headerOf(time, link), body, compose(stated, invert(OPTICAL_FRAME))),
      transformMessage(headerOf(time, body), colour, OPTICAL_FRAME),
      transformMessage(headerOf(time, body), depth, compose(OPTICAL_FRAME, DEPTH_SENSOR)),
    ];
  }

  get visible(): Body[] {
    return this.#reported(this.#cameras[0].showing(LEAST_SHARE));
  }

  inSight(bodies: readonly Body[]): Body[] {
    return this.#reported(this.#cameras[0].showing(LEAST_SHARE, bodies));
  }

  reset(_ids: readonly Id[], seed: number): void {
    this.on = true;
    for (const camera of this.#cameras) camera.seed = seed;
    this.shown = new FrameHistory(this.world);
    this.#changedAt = -Infinity;
    this.#recent = [];
    this.#shots = this.#stepsSince = 0;
  }

  tick(): void {
    this.#stepsSince++;
    if (this.stepper.speed !== "max") return this.publish();
    const { quietSteps, isBusy } = this.stepper;
    if (quietSteps >= FIRST_AT_REST) {
      if ((quietSteps - FIRST_AT_REST) % FRAME_STEPS === 0) this.#expose({ isAtRest: true });
      return;
    }
    this.#recent.length = 0;
    const isUrgent = isBusy && (!this.on || this.world.time - this.#changedAt < AFTER_CHANGE);
    const period = isUrgent ? FRAME_STEPS : Math.round(1 / (this.#settings.movingRate ?? USUAL.movingRate) / STEP);
    if (this.#stepsSince >= period) this.#expose();
  }

  /** It never runs faster than its full rate. */
  publish(): void {
    if (this.#stepsSince >= FRAME_STEPS) this.#expose();
  }

  /** A new subscriber gets all the frames of the table at rest. Others get CameraInfo, and now and then the last frame. */
  repeat(): void {
    // A client's subscriptions tend to arrive together, and are answered once.
    queueMicrotask(() => {
      const last = this.#recent.at(-1), isNew = this.#topics.subscriptions > this.#sent.subscriptions;
      if (!this.on || !last || !this.world.isOpen) return;
      if (isNew) this.#recent.forEach((shot) => this.#send(shot));
      else if (performance.now() - this.#sent.at >= REPEAT_MS) this.#send(last);
      else this.#topics.publish(last, { infoOnly: true });
    });
  }

  #reported(bodies: readonly Body[]): Body[] {
    return bodies.filter(({ object }) => !this.#unseen.includes(object.id));
  }

  #expose({ isAtRest = false } = {}): void {
    this.#stepsSince = 0;
    if (this.stepper.speed === "max") this.stepper.pauseFor(this);
    if (!this.on) return;
    if (this.shown.note(this.visible) && this.stepper.isBusy) this.#changedAt = this.world.time;
    const shot = { time: this.world.time, number: this.#shots++, encoded: new Map() };
    if (isAtRest) this.#recent = [...this.#recent, shot];
    this.#send(shot);
  }

  #send(shot: Shot): void {
    this.#topics.publish(shot);
    this.#sent = { at: performance.now(), subscriptions: this.#topics.subscriptions };
  }
}
