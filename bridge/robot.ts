import type { Arm } from "../arm/arm.ts";
import type { Transform } from "../arm/kinematics/transform.ts";
import type { JointValues } from "../arm/spec.ts";
import { Fault, messageOf, Stopped } from "../intents/errors.ts";
import type { Vec3 } from "../intents/geometry.ts";
import type { Option } from "../intents/option.ts";
import type { Attempt, Reach, Refusal, Robot, RobotIdentity, StopResult } from "../intents/ports.ts";
import type { Rules } from "../intents/rules.ts";
import type { Id, Scene } from "../intents/scene.ts";
import type { SwingPermit } from "../intents/swing.ts";
import { type ArmControls, takeArm } from "./control/controls.ts";
import { ArmSwingForecast } from "./control/swing_forecast.ts";
import type { Profile } from "./profile/profile.ts";
import { RobotIO, type RobotIOOptions } from "./robot_io.ts";
import { refusalToStart, type StopStore } from "./safety/stop_latch.ts";
import type { Checkpoints } from "./state/checkpoints.ts";
import { StateEstimator } from "./state/estimator.ts";

/** What viewers are told as it happens. Times are in seconds on the robot's clock. */
export type Telemetry =
  /** `linkPoses` costs forward kinematics, so call it only as often as you draw. */
  | {
    readonly kind: "joints";
    readonly time: number;
    readonly values: JointValues;
    linkPoses(): Map<string, Transform>;
  }
  /** Where the tool is about to go. */
  | { readonly kind: "path"; readonly points: readonly Vec3[] }
  | { readonly kind: "scene"; readonly scene: Scene };

export interface ConnectOptions extends RobotIOOptions, Checkpoints {
  /** Aborting it stops the arm, for as long as the connection lasts. */
  readonly signal: AbortSignal;
  /** Only look: the arm is not claimed, and nothing can be moved or cancelled. */
  readonly watchOnly?: boolean | undefined;
  /** Keeps a stop until a person lifts it. */
  readonly store?: StopStore | undefined;
  readonly onTelemetry?: ((telemetry: Telemetry) => void) | undefined;
}

/** Connects to a robot over rosbridge. Nothing moves. A bad set-up is an `InputError`. */
export async function connectRobot(profile: Profile, options: ConnectOptions): Promise<RosRobot> {
  const { signal, watchOnly, store, handCheckpoint, tableCheckpoint, whenEmptied, onTelemetry } = options;
  const stored = watchOnly ? undefined : await store?.read();
  if (stored !== undefined) throw refusalToStart(stored);

  const io = await RobotIO.open(profile, options);
  try {
    const onScene = (scene: Scene) => onTelemetry?.({ kind: "scene", scene });
    const estimator = new StateEstimator(io, { handCheckpoint, tableCheckpoint, whenEmptied, onScene });
    const driver = watchOnly ? undefined : await takeArm(io, estimator, {
      signal,
      store,
      onLeg: (trajectory) => onTelemetry?.({ kind: "path", points: io.arm.toolPath(trajectory) }),
    });
    if (onTelemetry) io.onJointState = () => reportJoints(io, onTelemetry);
    return new RosRobot(io, estimator, driver, signal);
  } catch (error) {
    await io.ros.close();
    throw error;
  }
}

/** A robot behind rosbridge: an arm, Gazebo or the built-in simulator. After a stop it never moves again. */
export class RosRobot implements Robot, AsyncDisposable {
  readonly identity: RobotIdentity;
  readonly arm: Arm;
  readonly reach: Reach;
  readonly swings: ArmSwingForecast;
  /** The profile's and those given on connecting, together. */
  readonly rules: Rules;
  /** Aborts on a stop from anywhere, and on a fault that ends the run. Whatever thinks between moves should heed it. */
  readonly halted: AbortSignal;
  readonly #closed = new AbortController();
  /** Called when `close` has finished. `settled` is false if a goal was never accounted for, and may still run. */
  onClosed: ((ending: { readonly settled: boolean }) => unknown) | undefined;
  #moving = false;
  #hasFailed = false;

  constructor(
    readonly io: RobotIO,
    private readonly estimator: StateEstimator,
    private readonly driver: ArmControls | undefined,
    signal: AbortSignal,
  ) {
    const { name, url, hardware } = io.profile;
    this.identity = { name, url, hardware };
    this.arm = io.arm;
    this.reach = io.arm.reach;
    this.swings = new ArmSwingForecast(io);
    this.rules = io.arm.spec.rules ?? {};
    this.halted = driver?.latch.halted ?? io.ros.lost;
    this.#stopOn(signal, this.#closed.signal);
  }

  async observe(signal: AbortSignal): Promise<Scene> {
    try {
      return (await this.estimator.observe(AbortSignal.any([signal, this.halted]))).scene;
    } catch (error) {
      this.#hasFailed = true;
      throw error;
    }
  }

  execute(option: Option, scene: Scene, signal: AbortSignal, permit?: SwingPermit): Promise<Attempt> {
    this.estimator.record.beginWork();
    return this.#drive(signal, ({ execute }, halted) => execute(option, scene, halted), permit);
  }

  /** Points down at an object from a little above it, unless that is refused. */
  hover(id: Id, signal: AbortSignal, permit?: SwingPermit): Promise<Refusal | undefined> {
    return this.#drive(signal, ({ motions }, halted) => motions.hover(id, halted), permit);
  }

  /** Goes to the pose to observe from, unless that is refused. */
  goHome(signal: AbortSignal, permit?: SwingPermit): Promise<Refusal | undefined> {
    return this.#drive(signal, ({ motions }, halted) => motions.goHome(halted), permit);
  }

  emptied(container: Id): void {
    // Later than the last look of any work, even within one millisecond.
    this.estimator.record.emptied(container, Date.now() + 1);
  }

  confirm(object: Id, isThere: boolean): void {
    this.estimator.confirm(object, isThere);
  }

  endTask(): void {
    this.estimator.record.endTask({ isFinished: !this.halted.aborted && !this.#hasFailed && !this.#moving });
    this.#hasFailed = false;
  }

  blocksView(): boolean {
    return this.estimator.isViewBlocked;
  }

  /** A refused way home is a `Fault`, since no goal can be judged on a table that is partly hidden. */
  async clearView(signal: AbortSignal, permit?: SwingPermit): Promise<void> {
    const refusal = await this.goHome(signal, permit);
    if (!refusal) return;
    throw new Fault("invalid_start", `The arm may hide objects where it is, and cannot go home: ${refusal.reason}`);
  }

  /** The cancel has left by the time this returns its promise. It may be called again, to ask again. */
  async stop(reason: Stopped = new Stopped("Stopped")): Promise<StopResult> {
    return await this.driver?.latch.stop(reason) ?? { confirmed: true };
  }

  async close(): Promise<void> {
    if (this.#closed.signal.aborted) return;
    this.#closed.abort();
    this.endTask();
    await this.driver?.close();
    await this.io.ros.close();
    await this.onClosed?.({ settled: !this.driver?.latch.hasOpenGoals });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #drive<T>(
    signal: AbortSignal,
    move: (driver: ArmControls, halted: AbortSignal) => Promise<T>,
    permit?: SwingPermit,
  ): Promise<T> {
    const { driver } = this;
    if (!driver) throw new Error("This robot was connected with watchOnly, and cannot move");
    if (this.#moving) throw new Error("The arm takes one motion at a time: await the last before asking for another");
    const done = new AbortController();
    this.#moving = true;
    driver.motions.permit = permit;
    this.#stopOn(signal, done.signal);
    try {
      return await move(driver, this.halted);
    } catch (error) {
      this.#hasFailed = true;
      await driver.latch.settle();
      throw this.halted.aborted ? this.halted.reason : error;
    } finally {
      this.#moving = false;
      done.abort();
    }
  }

  #stopOn(signal: AbortSignal, until: AbortSignal): void {
    const stop = () => {
      const { reason } = signal;
      // A caller may well pass on `halted` itself, and a fault must not turn into a stop by that.
      if (reason === this.halted.reason) return;
      this.stop(reason instanceof Stopped ? reason : new Stopped(messageOf(reason), { cause: reason }));
    };
    if (signal.aborted) stop();
    else signal.addEventListener("abort", stop, { signal: until });
  }
}

function reportJoints(io: RobotIO, onTelemetry: (telemetry: Telemetry) => void): void {
  const { arm, joints } = io, time = io.armNow()?.time;
  if (time === undefined) return;
  const values = joints.positions;
  onTelemetry({ kind: "joints", time, values, linkPoses: () => arm.linkPoses(values) });
}
