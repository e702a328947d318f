import type { Arm } from "../arm/arm.ts";
import type { Transform } from "../arm/kinematics/transform.ts";
import type { Trajectory } from "../arm/motion/trajectory.ts";
import type { JointValues } from "../arm/spec.ts";
import { Cancelled, Fault, ignoreFault, InputError, messageOf, Stopped } from "../intents/errors.ts";
import type { Vec3 } from "../intents/geometry.ts";
import { labSkillsOf } from "../intents/input/skills_file.ts";
import type { LabSkills, SkillCall } from "../intents/lab_skills.ts";
import type { Option } from "../intents/option.ts";
import type { Photograph } from "../intents/photograph.ts";
import type { Attempt, Reach, Refusal, Robot, RobotIdentity, SkillResult, StopResult } from "../intents/ports.ts";
import type { Rules } from "../intents/rules.ts";
import type { Id, Scene } from "../intents/scene.ts";
import type { SwingPermit } from "../intents/swing.ts";
import { within } from "../system/deadline.ts";
import { type ArmControls, takeArm } from "./control/controls.ts";
import { execute } from "./control/stages/executor.ts";
import { ArmSwingForecast } from "./control/swing_forecast.ts";
import type { Profile } from "./profile/profile.ts";
import { RobotIO, type RobotIOOptions } from "./robot_io.ts";
import { refusalToStart, type StopStore } from "./safety/stop_latch.ts";
import { withReportedFacts } from "./skills/names.ts";
import type { Checkpoints } from "./state/checkpoints.ts";
import { StateEstimator } from "./state/estimator.ts";

/** What viewers are told as it happens. Times are in seconds on the robot's clock. */
export type Telemetry =
  /** `linkPoses` costs forward kinematics, so call it only as often as you draw. */
  | Readonly<{ kind: "joints"; time: number; values: JointValues; linkPoses(): Map<string, Transform> }>
  /** Where the tool is about to go. */
  | { readonly kind: "path"; readonly points: readonly Vec3[] }
  /** A message from the action of a lab's skill that is running. */
  | { readonly kind: "feedback"; readonly skill: string; readonly values: unknown }
  | { readonly kind: "scene"; readonly scene: Scene };

export interface ConnectOptions extends RobotIOOptions, Checkpoints {
  /** Aborting it stops the arm, for as long as the connection lasts. */
  readonly signal: AbortSignal;
  /** Only look: the arm is not claimed, and nothing can be moved or cancelled. */
  readonly watchOnly?: boolean | undefined;
  /** Keeps a stop until a person lifts it. */
  readonly store?: StopStore | undefined;
  /** Throws if the robot is not fit to be driven. It is asked on each connection. */
  readonly examine?: ((io: RobotIO, signal: AbortSignal) => Promise<void>) | undefined;
  readonly onTelemetry?: ((telemetry: Telemetry) => void) | undefined;
}

/** All that lasts only until the arm is halted or the link is lost. */
interface Connection {
  readonly io: RobotIO;
  readonly estimator: StateEstimator;
  readonly controls: ArmControls | undefined;
  readonly swings: ArmSwingForecast;
  readonly halted: AbortSignal;
  /** Set once it begins to close. */
  closing?: Promise<void>;
}

/** Connects to a robot over rosbridge. Nothing moves. A bad set-up is an `InputError`. */
export async function connectRobot(profile: Profile, options: ConnectOptions): Promise<RosRobot> {
  return new RosRobot(await connect(profile, options, options.signal), options);
}

async function connect(profile: Profile, options: ConnectOptions, signal: AbortSignal): Promise<Connection> {
  const { watchOnly, store, examine, onTelemetry } = options;
  const stored = watchOnly ? undefined : await store?.read();
  if (stored !== undefined) throw refusalToStart(stored);

  await using opened = new AsyncDisposableStack();
  const io = await RobotIO.open(profile, { ...options, signal });
  opened.defer(() => io.ros.close());
  const estimator = new StateEstimator(io, options, (scene) => onTelemetry?.({ kind: "scene", scene }));
  const onLeg = (trajectory: Trajectory) => onTelemetry?.({ kind: "path", points: io.arm.toolPath(trajectory) });
  const onFeedback = (skill: string, values: unknown) => onTelemetry?.({ kind: "feedback", skill, values });
  const controls = watchOnly ? undefined : await takeArm(io, estimator, { signal, store, onLeg, onFeedback });
  opened.defer(() => controls?.close());
  const halted = controls?.latch.halted ?? io.ros.lost;
  if (onTelemetry) io.onJointState = () => reportJoints(io, onTelemetry);
  if (controls) await examine?.(io, AbortSignal.any([signal, halted]));
  opened.move();
  return { io, estimator, controls, swings: new ArmSwingForecast(io), halted };
}

/** A robot behind rosbridge: an arm, Gazebo or the built-in simulator. Once halted, it moves only on a new connection. */
export class RosRobot implements Robot, AsyncDisposable {
  readonly identity: RobotIdentity;
  readonly build: unknown;
  readonly labSkills: LabSkills | undefined;
  /** Called when `close` has finished. `settled` is false if a goal was never accounted for, and may still run. */
  onClosed: ((ending: { readonly settled: boolean }) => unknown) | undefined;
  readonly #closed = new AbortController();
  #connection: Connection;
  /** Set until `resume`, even where the stop could not be stored. */
  #stopped: Stopped | undefined;
  #stops = 0;
  #moving = false;
  #hasFailed = false;

  constructor(connection: Connection, private readonly options: ConnectOptions) {
    const { name, url, hardware, identity, urdf_fingerprint, gripper, tool_offset, perception, table } =
      connection.io.profile;
    this.identity = { name, url, hardware };
    this.build = identity === undefined
      ? [urdf_fingerprint, gripper, tool_offset, perception.correction, table.height]
      : connection.io.arm.spec.urdf;
    this.labSkills = labSkillsOf(connection.io.profile);
    this.#connection = connection;
    this.#stopOn(options.signal, this.#closed.signal);
  }

  get io(): RobotIO {
    return this.#connection.io;
  }

  get arm(): Arm {
    return this.io.arm;
  }

  get reach(): Reach {
    return this.arm.reach;
  }

  get swings(): ArmSwingForecast {
    return this.#connection.swings;
  }

  get lastGraspStyle(): string | undefined {
    return this.#connection.estimator.grip.lastStyle;
  }

  /** The profile's and those given on connecting, together. */
  get rules(): Rules {
    return this.arm.spec.rules ?? {};
  }

  /** Aborts on a stop from anywhere, and on a fault that ends the run. Whatever thinks between moves should heed it. */
  get halted(): AbortSignal {
    return this.#connection.halted;
  }

  async observe(signal: AbortSignal): Promise<Scene> {
    try {
      const { scene } = await this.#connection.estimator.observe(AbortSignal.any([signal, this.halted]));
      return this.withReports(scene);
    } catch (error) {
      this.#hasFailed = true;
      throw error;
    }
  }

  withReports(scene: Scene): Scene {
    const { estimator, io } = this.#connection;
    return withReportedFacts(scene, estimator.belief, io.facts);
  }

  execute(
    option: Option,
    scene: Scene,
    signal: AbortSignal,
    permit?: SwingPermit,
    { isLast = true } = {},
  ): Promise<Attempt> {
    this.#connection.estimator.record.beginWork();
    return this.#drive(signal, (controls, halted) => execute(controls, option, scene, halted, isLast), permit);
  }

  async finishRetreat(signal: AbortSignal, permit?: SwingPermit): Promise<boolean> {
    if (!this.#connection.estimator.lookout.isOccupied) return false;
    await this.#drive(signal, ({ motions }, halted) => motions.finishRetreat(halted), permit);
    return true;
  }

  perform(call: SkillCall, scene: Scene, signal: AbortSignal): Promise<SkillResult> {
    this.#connection.estimator.record.beginWork();
    return this.#drive(signal, ({ skills }, halted) => skills.perform(call, scene, halted));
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
    this.#connection.estimator.record.emptied(container, Date.now() + 1);
  }

  confirm(object: Id, isThere: boolean): void {
    this.#connection.estimator.belief.confirm(object, isThere);
  }

  endTask(): void {
    const isFinished = !this.halted.aborted && !this.#hasFailed && !this.#moving;
    this.#connection.estimator.record.endTask({ isFinished });
    this.#connection.estimator.lookout.endTask();
    this.#hasFailed = false;
  }

  async photograph(signal: AbortSignal): Promise<Photograph | undefined> {
    const asked = this.io.camera.checks.photograph?.();
    return asked && await within(Infinity, asked, signal);
  }

  blocksView(): boolean {
    return this.#connection.estimator.isViewBlocked;
  }

  /** A refused way home is a `Fault`, since no goal can be judged on a table that is partly hidden. */
  async clearView(signal: AbortSignal, permit?: SwingPermit): Promise<void> {
    const refusal = await this.goHome(signal, permit);
    if (!refusal) return;
    throw new Fault("invalid_start", `The arm may hide objects where it is, and cannot go home: ${refusal.reason}`);
  }

  /** The cancel has left by the time this returns its promise. It may be called again, to ask again. */
  async stop(reason: Stopped = new Stopped("Stopped")): Promise<StopResult> {
    const { controls, closing } = this.#connection, latch = controls?.latch;
    if (!latch) return { confirmed: true };
    if (!(reason instanceof Cancelled)) {
      this.#stopped ??= reason;
      this.#stops++;
      // A latch stores only its first stop, which `resume` may have lifted since.
      const [result] = await Promise.all([latch.stop(reason), closing && this.options.store?.set(reason.message)]);
      return result;
    }
    if (!this.#moving && !latch.halted.aborted) return { confirmed: true };
    const result = await latch.cancelTask(reason);
    return result.confirmed ? result : await this.stop(new Stopped("A cancelled motion was not seen to stop"));
  }

  async reconnect(signal: AbortSignal): Promise<void> {
    this.#closed.signal.throwIfAborted();
    const { io, controls, halted, closing } = this.#connection;
    // A link that died in silence shows only when it is used.
    const isDead = !halted.aborted &&
      await io.roundTrip(signal).then(() => false, (error) => error instanceof Fault);
    if (!isDead && !halted.aborted) return;
    if (!closing) this.#stopped ??= controls?.latch.stopped;
    if (!this.#stopped) await this.#disconnect();
    if (this.#stopped) {
      const why = this.#stopped.message.replace(/\.$/, "");
      throw new Stopped(`${why}. In this program the arm stays stopped until it calls resume()`);
    }
    const connecting = AbortSignal.any([signal, this.options.signal, this.#closed.signal]);
    try {
      this.#connection = await connect(io.profile, this.options, connecting);
    } catch (cause) {
      if (!(cause instanceof InputError) || this.#closed.signal.aborted) throw cause;
      throw new Fault("link_lost", "The robot could not be reconnected", { cause, cure: cause.message });
    }
    // A stop or a `close` that came while connecting found only the old connection.
    if (this.#stopped) await this.stop(this.#stopped);
    if (this.#closed.signal.aborted) await this.#disconnect();
  }

  async resume(): Promise<void> {
    const { store } = this.options, stops = this.#stops;
    // Closing waits until the stop is stored, which would otherwise set it again.
    if (this.halted.aborted) await this.#disconnect();
    await store?.lift?.();
    // A stop that came meanwhile is not the one that a person chose to lift.
    if (this.#stops !== stops) return await store?.set(this.#stopped!.message);
    this.#stopped = undefined;
    // Only a connection hears a stop from another machine. If there is none to be had, the next task tries again.
    await this.reconnect(this.options.signal).catch(ignoreFault);
  }

  async close(): Promise<void> {
    if (this.#closed.signal.aborted) return;
    this.#closed.abort(
      new InputError("This robot has been closed. Connect to it again.", { code: "robot_unavailable" }),
    );
    await this.#disconnect();
    await this.onClosed?.({ settled: !this.#connection.controls?.latch.hasOpenGoals });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #disconnect(): Promise<void> {
    return this.#connection.closing ??= this.#release(this.#connection);
  }

  async #release({ io, controls }: Connection): Promise<void> {
    this.endTask();
    await controls?.close();
    await io.ros.close();
    this.#stopped ??= controls?.latch.stopped;
  }

  async #drive<T>(
    signal: AbortSignal,
    move: (controls: ArmControls, halted: AbortSignal) => Promise<T>,
    permit?: SwingPermit,
  ): Promise<T> {
    const { controls } = this.#connection;
    if (!controls) throw new Error("This robot was connected with watchOnly, and cannot move");
    if (this.#moving) throw new Error("The arm takes one motion at a time: await the last before asking for another");
    const done = new AbortController();
    this.#moving = true;
    controls.motions.permit = permit;
    this.#stopOn(signal, done.signal);
    try {
      return await move(controls, this.halted);
    } catch (error) {
      this.#hasFailed = true;
      await controls.latch.settle();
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
