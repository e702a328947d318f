import type { z } from "zod";
import type { Transform } from "../arm/kinematics/transform.ts";
import type { Urdf } from "../arm/urdf/urdf.ts";
import type { Vec3 } from "../intents/geometry.ts";
import type { Photograph } from "../intents/photograph.ts";
import type { SceneObject } from "../intents/scene.ts";
import type { RosListener, ThreadListener } from "../system/ros.ts";
import type { Timeout } from "../system/waiters.ts";
import type { Edge } from "./camera/tf.ts";
import type { DetectionFrame, RawDetection } from "./detection.ts";
import type { PaddedShape } from "./measurement/cloud/self_filter.ts";
import type { PerceptionProfile, PerceptionSettings, Stated } from "./settings.ts";

/** A way to learn where objects are. Those that sources/mod.ts exports can be chosen in a profile. */
export interface PerceptionSource<Shape extends z.ZodRawShape = z.ZodRawShape> {
  /** Its own keys under `perception`. All but `key` need a default, or must be optional. */
  readonly settings: Shape;
  /** A profile chooses it by giving this one of them. */
  readonly key: keyof Shape & string;
  /** It must start nothing, since it is also called to check a profile. */
  configure(settings: z.infer<z.ZodObject<Shape>> & PerceptionSettings): ConfiguredSource;
}

/** Infers the type of a source's settings. The profile's schema sees to it that `configure` is given those. */
export const defineSource = <Shape extends z.ZodRawShape>(source: PerceptionSource<Shape>) =>
  source as unknown as PerceptionSource;

/** What a source can promise. It promises nothing that it leaves out. */
export interface SourcePromises {
  /** It never gives one object's id to another. */
  readonly steadyIds: boolean;
  /** Each detection tells its object's form. */
  readonly measuredForms: boolean;
  /** It may send no frame while it sees nothing, so only its heartbeat shows that it is alive. */
  readonly silentWhenEmpty: boolean;
  /** Each detection is of a real object, and the only one of it. An implausible one is a fault in the set-up. */
  readonly noOutliers: boolean;
}

export interface ConfiguredSource {
  /** Those that its objects come on. Errors name them, and `doctor` checks their types. */
  readonly topics: readonly { readonly name: string; readonly type: string }[];
  readonly promises?: Partial<SourcePromises>;
  /** What messages call the things that it sees. Default: "object". */
  readonly noun?: string;
  /** For a source that sees only objects that the profile lists. Each is expected on the table. */
  readonly listed?: readonly (Stated & { readonly id: string; readonly label: string; readonly size: Vec3 })[];
  open(context: SourceContext): SourceChecks | void | Promise<SourceChecks | void>;
}

/** A profile's source, with all that is promised of it. */
export interface ChosenSource extends SourcePromises, Required<Omit<ConfiguredSource, "promises">> {
  readonly key: string;
  /** No detection needs a second frame to bear it out. */
  readonly isExact: boolean;
}

/** What perception is given of a robot. None of it can move anything. */
export interface PerceptionPort {
  /** Its `lost` also tells when to stop a worker. */
  readonly ros: RosListener;
  /**
   * Runs a `ListenerModule` on a thread with a socket of its own, so that large messages and slow work hold up no stop.
   * It ends with `ros`. Gives the means to send it a message.
   */
  startThread<In, Out>(module: string, data: unknown, listener: ThreadListener<Out>): (message: In) => void;
  readonly robot: RobotView;
  readonly profile: PerceptionProfile;
  readonly urdf: Urdf;
}

/** What a source of images must know of the robot to make sense of them. */
export interface RobotView {
  /** From now on the arm's past is kept, and the listener is told of each joint state. */
  follow(listener: () => void): void;
  /** Of the last joint state since then, on the robot's clock. */
  readonly time: number | undefined;
  /** All that the arm and its load filled between two times, and what stands around it. None before it is heard of. */
  shapesBetween(from: number, to: number): PaddedShape[] | undefined;
  /** Whether the arm is out of the camera's way. */
  isClear(): boolean;
  /** The objects that are or were believed to be on the table. */
  believed(): readonly SceneObject[];
}

export interface SourceContext extends PerceptionPort {
  /**
   * Hands over a frame. With a `time` of 0 it counts as taken now. It replaces an earlier one with the same time, or
   * with `isPartial` only the detections in that which have the same ids.
   */
  emit(frame: DetectionFrame<RawDetection>, options?: { readonly isPartial: boolean }): void;
  /** Shows that the source is alive, when it has no frame to hand over. */
  beat(): void;
  /** Has TF read from now on. That happens anyway once a detection comes in an unknown frame. */
  followTf(onEdges?: (edges: readonly Edge[]) => void): void;
  /** Where a TF frame lies in the base frame, with `perception.correction` applied: now, or at a time. */
  locate(frameId: string, time?: number): Transform | undefined;
}

/** What only the source itself can tell. */
export interface SourceChecks {
  /** Why it gives no frames just now, and the cure. */
  readonly problem?: string | undefined;
  /** Until this is disposed of, frames taken since a time are wanted for a look, and glimpses will not do. */
  look?(since: number): Disposable;
  photograph?(): Promise<Photograph | undefined>;
  /** Why the arm may not move at a time on the robot's clock, and the cure. It is asked after every message. */
  hazardAt?(time: number): string | undefined;
  /** Its line in `doctor`, if it has anything to say. */
  examine?(timeout: Timeout): Promise<{ verdict: "ok" | "warning" | "failed"; text: string } | undefined>;
}
