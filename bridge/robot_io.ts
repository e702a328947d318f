import { type Arm, loadArm } from "../arm/arm.ts";
import { widthAt } from "../arm/grippers/gripper.ts";
import { withNearestHome } from "../arm/kinematics/nearest_home.ts";
import type { ArmState } from "../arm/motion/trajectory.ts";
import { Fault, InputError, quoteAll } from "../intents/errors.ts";
import type { Rules } from "../intents/rules.ts";
import { Camera } from "../perception/camera/camera.ts";
import type { DetectionFrame, FramesWanted } from "../perception/detection.ts";
import type { PerceptionPort } from "../perception/source.ts";
import { stringSchema } from "../system/ros.ts";
import type { Timeout } from "../system/waiters.ts";
import { checkGripForce } from "./grippers/grip_force.ts";
import { armSpecOf } from "./profile/arm_spec.ts";
import type { Profile } from "./profile/profile.ts";
import { serves } from "./rosbridge/action_server.ts";
import { RosbridgeConnection } from "./rosbridge/connection.ts";
import { startListenerThread } from "./rosbridge/listener_thread.ts";
import { getParamResponseSchema, IDENTITY_PARAMETER, ROS_TYPE } from "./rosbridge/messages.ts";
import { FactReports } from "./skills/facts.ts";
import { type JointReading, JointWatch } from "./state/joint_watch.ts";
import { withOtherJoints } from "./state/other_joints.ts";
import { RecentRobot } from "./state/robot_view.ts";

export interface RobotIOOptions {
  readonly signal: AbortSignal;
  /** Kept as well as the profile's. */
  readonly rules?: Rules | undefined;
}

export interface RawObservation {
  readonly state: ArmState;
  readonly frames: readonly DetectionFrame[];
}

/** A round trip that began this recently is fresh, in milliseconds. */
const FRESH_MS = 50;
/** A relay may be heard before its driver, by up to this many seconds. */
const SLOW_DRIVER = 0.5;

/** All that is heard from a robot: its description, its joints, its camera and the facts. It moves nothing. */
export class RobotIO {
  readonly joints: JointWatch;
  readonly camera: Camera;
  readonly facts: FactReports;
  readonly recent = new RecentRobot(() => this.arm, () => {
    const heard = this.armNow(), width = this.widthNow();
    return heard && width !== undefined ? { time: heard.time, joints: heard.positions, width } : undefined;
  });
  /** Called after each joint state. */
  onJointState: (() => void) | undefined;
  /** When the last round trip began, if the action server answered it. */
  #lastServed = -Infinity;

  /** `arm` is final once `open` has returned. Its home then suits the branch that it was found in. */
  private constructor(readonly profile: Profile, readonly ros: RosbridgeConnection, public arm: Arm) {
    this.joints = JointWatch.on(ros, profile.arm.joint_states, {
      gripper: profile.gripper,
      needed: this.#needed,
      onState: () => {
        this.recent.note();
        this.onJointState?.();
      },
    });
    this.facts = FactReports.on(ros, profile.facts);
    const startThread: PerceptionPort["startThread"] = (module, data, listener) =>
      startListenerThread(ros, { module, data, seconds: profile.timeouts.link }, listener);
    this.camera = new Camera({ ros, startThread, robot: this.recent, profile, urdf: arm.urdf }, () => this.armNow());
  }

  /** Throws an `InputError` if the robot cannot be reached, or is not what the profile describes. */
  static async open(profile: Profile, { signal, rules }: RobotIOOptions): Promise<RobotIO> {
    const { url, timeouts } = profile;
    const ros = await RosbridgeConnection.open(url, { seconds: timeouts.link, signal }).catch((cause) => {
      if (!(cause instanceof Fault)) throw cause;
      throw new InputError(`No rosbridge answers at ${url}. Start it, or correct the url in the profile.`, {
        code: "robot_unavailable",
        cause,
      });
    });
    try {
      if (profile.identity !== undefined) await checkIdentity(ros, profile, signal);
      const urdf = await descriptionOn(ros, profile.arm.description, { seconds: timeouts.startup, signal });
      const spec = { ...armSpecOf(profile, urdf, rules), meshes: await profile.meshesFor?.(urdf) };
      const io = new RobotIO(profile, ros, loadArm(spec));
      await io.camera.open();
      await io.#awaitJoints(signal);
      io.arm = await withOtherJoints(io.arm, io.joints, ros, signal);
      await checkGripForce(ros, profile, io.arm, signal);
      io.arm = withNearestHome(io.arm, io.joints.lastHeard(io.arm.jointNames));
      if (profile.skills.length + profile.facts.length > 0) {
        await ros.until(() => io.facts.heard > 0, { seconds: timeouts.facts, signal });
      }
      return io;
    } catch (error) {
      await ros.close();
      throw error;
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.ros.close();
  }

  /** Unless its joints have not been heard of just now. */
  armNow(): JointReading | undefined {
    return this.joints.fresh(this.arm.jointNames);
  }

  /** The gap between the fingers, in metres, unless it has not been heard of just now. */
  widthNow(): number | undefined {
    const { gripper } = this.profile;
    const value = this.joints.fresh([gripper.joint])?.positions[0];
    return value === undefined ? undefined : widthAt(gripper, value);
  }

  /** Afterwards, nothing older is still on its way. Says whether the arm's action server answered. */
  async roundTrip(signal: AbortSignal): Promise<boolean> {
    const { arm, timeouts } = this.profile, began = performance.now();
    const ask = () => serves(this.ros, arm.action, { seconds: timeouts.link, signal });
    // Jazzy's bridge reports a lost reply as it does a missing server.
    const served = await ask() || await ask();
    this.#lastServed = served ? began : -Infinity;
    return served;
  }

  /** A round trip, unless the last began only just now. */
  async freshRoundTrip(signal: AbortSignal): Promise<boolean> {
    return performance.now() - this.#lastServed <= FRESH_MS || await this.roundTrip(signal);
  }

  /** Waits for the arm to be at rest, and gives what it then measures. */
  async atRest(signal: AbortSignal): Promise<ArmState & { readonly heard: JointReading }> {
    const { timeouts, arm } = this.profile;
    const state = await this.ros.until(() => {
      const heard = this.armNow(), width = this.widthNow();
      return heard?.atRest && width !== undefined && { joints: heard.positions, width, heard };
    }, { seconds: timeouts.link, signal });
    if (state) return state;
    if (this.armNow() && this.widthNow() !== undefined) throw this.unrest("arm_moved");
    throw new Fault("link_lost", `No joint states came on ${arm.joint_states.join(" or ")} in ${timeouts.link} s`);
  }

  /** Why an arm whose joints are heard of is not at rest. */
  unrest(code: "arm_moved" | "arm_busy"): Fault {
    const contradiction = this.joints.contradictionAmong(this.arm.jointNames);
    const topics = this.profile.arm.joint_states.join(" or "), jitter = this.joints.jitterAmong(this.arm.jointNames);
    if (!contradiction) return new Fault(code, jitter ? `On ${topics}, ${jitter}` : "The arm is moving");
    return new Fault(code, `On ${topics}, ${contradiction}. Stop the one that is not the robot's driver`);
  }

  /** The arm at rest, and what the camera has seen since. Nothing in it is from before the call. */
  async look(signal: AbortSignal, wanted?: FramesWanted): Promise<RawObservation> {
    await this.roundTrip(signal);
    return await this.lookOn(signal, wanted);
  }

  /** A look for between the legs of one motion, which shares a round trip that is still fresh. */
  async lookOn(signal: AbortSignal, wanted?: FramesWanted): Promise<RawObservation> {
    await this.freshRoundTrip(signal);
    const { joints, width, heard } = await this.atRest(signal);
    return { state: { joints, width }, frames: await this.camera.look(heard, signal, wanted) };
  }

  get #needed(): string[] {
    return [...this.arm.jointNames, this.profile.gripper.joint];
  }

  async #awaitJoints(signal: AbortSignal): Promise<void> {
    const { arm, timeouts } = this.profile, needed = this.#needed;
    if (await this.ros.until(() => this.joints.fresh(needed), { seconds: timeouts.startup, signal })) {
      await this.ros.until(() => this.joints.areFromFirstTopic(this.arm.jointNames), { seconds: SLOW_DRIVER, signal });
      return;
    }
    const missing = needed.filter((name) => !this.joints.fresh([name]));
    throw new InputError(
      `${arm.joint_states.join(" and ")} gave no position for ${quoteAll(missing)} in ${timeouts.startup} s. ` +
        `Joints heard of: ${quoteAll(this.joints.names) || "none"}. Check that the joint state broadcaster runs, ` +
        "and arm.joint_states and gripper.joint in the profile.",
    );
  }
}

async function checkIdentity(ros: RosbridgeConnection, { identity, url, timeouts }: Profile, signal: AbortSignal) {
  const request = { name: IDENTITY_PARAMETER, default_value: "" };
  const reply = await ros.call("/rosapi/get_param", request, { seconds: timeouts.link, signal });
  const shown = reply.served ? getParamResponseSchema.safeParse(reply.values).data?.value : undefined;
  if (shown === JSON.stringify(identity)) return;
  throw new InputError(`The server at ${url} is not the simulator that was started for this run. Run again.`, {
    code: "robot_unavailable",
  });
}

/** The text of the URDF that a robot publishes. */
export async function descriptionOn(ros: RosbridgeConnection, topic: string, timeout: Timeout): Promise<string> {
  let latest: string | undefined;
  ros.subscribe({ name: topic, type: ROS_TYPE.string, latched: true }, stringSchema, ({ data }) => latest = data);
  const urdf = await ros.until(() => latest, timeout);
  if (urdf) return urdf;
  throw new InputError(
    `No URDF came on ${topic} in ${timeout.seconds} s${ros.problem ? ` (${ros.problem})` : ""}. ` +
      "Check that robot_state_publisher runs, and arm.description in the profile.",
  );
}
