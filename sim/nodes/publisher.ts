import { linkPosesOf } from "../../arm/kinematics/forward.ts";
import { compose, invert, quaternionOf, type Transform } from "../../arm/kinematics/transform.ts";
import { isMovable, type Urdf } from "../../arm/urdf/urdf.ts";
import { toTime } from "../../bridge/rosbridge/messages.ts";
import type { TfMessage } from "../../perception/messages.ts";
import type { Header } from "../../system/ros.ts";
import { STEP } from "../physics/model.ts";
import type { World } from "../physics/world.ts";
import type { Topic } from "../rosbridge/topic.ts";
import type { Publisher } from "../stepper.ts";

/** Publishes a topic at a steady rate in simulated time. A message that nobody would hear is not made. */
export class PeriodicPublisher implements Publisher {
  readonly #periodSteps: number;
  #stepsSince = 0;
  #last: { readonly message: unknown } | undefined;
  #sentAt = -Infinity;

  /** `leastRepeat` gives the wall seconds before a message may be sent again. */
  constructor(
    private readonly topic: Topic,
    period: number,
    private readonly read: () => unknown,
    private readonly leastRepeat: () => number = () => 0,
  ) {
    this.#periodSteps = Math.round(period / STEP);
  }

  tick(): void {
    this.#last = undefined;
    if (++this.#stepsSince >= this.#periodSteps) this.publish();
  }

  publish(): void {
    this.#stepsSince = 0;
    this.#last = undefined;
    this.repeat();
  }

  repeat(): void {
    if (!this.topic.hasSubscribers) return;
    if (this.#last && performance.now() - this.#sentAt < 1000 * this.leastRepeat()) return;
    this.#sentAt = performance.now();
    this.#last ??= { message: this.read() };
    if (this.#last.message !== undefined) this.topic.publish(this.#last.message);
  }
}

export const headerOf = (time: number, frame = ""): Header => ({ stamp: toTime(time), frame_id: frame });

export function poseMessage({ position: [x, y, z], rotation }: Transform) {
  const [qx, qy, qz, w] = quaternionOf(rotation);
  return { position: { x, y, z }, orientation: { x: qx, y: qy, z: qz, w } };
}

export function transformMessage(header: Header, child: string, frame: Transform): TfMessage["transforms"][number] {
  const { position, orientation } = poseMessage(frame);
  return { header, child_frame_id: child, transform: { translation: position, rotation: orientation } };
}

/** What robot_state_publisher sends: the joints that move for /tf, or the others for /tf_static. */
export function linkTransformsOf({ rig, joints, time }: World, urdf: Urdf, which: "moving" | "fixed") {
  const values = Object.fromEntries(joints.map(({ name, position }) => [name, position]));
  const poses = linkPosesOf(urdf, rig.spec.base, values);
  return urdf.joints.filter((joint) => isMovable(joint) === (which === "moving")).map(({ parent, child }) =>
    transformMessage(headerOf(time, parent), child, compose(invert(poses.get(parent)!), poses.get(child)!))
  );
}
