import { linkPosesOf } from "../../arm/kinematics.ts";
import { compose, invert } from "../../arm/transform.ts";
import { isMovable } from "../../arm/urdf.ts";
import type { JointState, TfMessage } from "../../bridge/messages.ts";
import { headerOf, transformMessage } from "./feed.ts";
import type { Drive } from "../physics/rig.ts";
import type { World } from "../physics/world.ts";

/** The joints of some drives, mimics included. Sorted by name, so that no client can lean on the order of the chain. */
export function jointStateOf({ rig, joints, time }: World, drives: readonly Drive[]): JointState {
  const rows = drives.flatMap((drive) => {
    const { position, velocity, effort } = joints[rig.drives.indexOf(drive)]!;
    return drive.moves.map(({ dof, multiplier, offset }, follower) => ({
      name: rig.mjcf.joints[dof]!.name,
      position: position * multiplier + offset,
      velocity: velocity * multiplier,
      effort: follower ? 0 : effort,
    }));
  }).sort((a, b) => a.name < b.name ? -1 : 1);
  return {
    header: headerOf(time),
    name: rows.map(({ name }) => name),
    position: rows.map(({ position }) => position),
    velocity: rows.map(({ velocity }) => velocity),
    effort: rows.map(({ effort }) => effort),
  };
}

/** What robot_state_publisher sends: the joints that move for /tf, or the others for /tf_static. */
export function linkTransformsOf({ rig, joints, time }: World, which: "moving" | "fixed"): TfMessage["transforms"] {
  const values = Object.fromEntries(joints.map(({ name, position }) => [name, position]));
  const poses = linkPosesOf(rig.urdf, rig.spec.base, values);
  return rig.urdf.joints.filter((joint) => isMovable(joint) === (which === "moving")).map(({ parent, child }) =>
    transformMessage(headerOf(time, parent), child, compose(invert(poses.get(parent)!), poses.get(child)!))
  );
}
