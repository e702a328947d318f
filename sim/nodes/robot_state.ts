import { linkPosesOf } from "../../arm/kinematics/forward.ts";
import { compose, invert } from "../../arm/kinematics/transform.ts";
import { isMovable, type Urdf } from "../../arm/urdf/urdf.ts";
import type { TfMessage } from "../../bridge/rosbridge/messages.ts";
import type { World } from "../physics/world.ts";
import { headerOf, transformMessage } from "./publisher.ts";

/** What robot_state_publisher sends: the joints that move for /tf, or the others for /tf_static. */
export function linkTransformsOf(
  { rig, joints, time }: World,
  urdf: Urdf,
  which: "moving" | "fixed",
): TfMessage["transforms"] {
  const values = Object.fromEntries(joints.map(({ name, position }) => [name, position]));
  const poses = linkPosesOf(urdf, rig.spec.base, values);
  return urdf.joints.filter((joint) => isMovable(joint) === (which === "moving")).map(({ parent, child }) =>
    transformMessage(headerOf(time, parent), child, compose(invert(poses.get(parent)!), poses.get(child)!))
  );
}
