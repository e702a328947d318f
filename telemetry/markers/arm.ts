import type { FrameTransforms, Time } from "@foxglove/schemas";
import type { Arm } from "../../arm/arm.ts";
import { type Solid, solidsOf } from "../../arm/collision/solids.ts";
import { maxWidthOf } from "../../arm/grippers/gripper.ts";
import { compose, invert, type Transform, translation } from "../../arm/kinematics/transform.ts";
import type { JointValues } from "../../arm/spec.ts";
import { BASE_FRAME, colour, cube, type Figure, poseOf, solid, TOOL_FRAME } from "./shapes.ts";

const LIGHT = colour("#eceff3");
const DARK = colour("#59616d");

/** The arm as the planner sees it: each link's collision shapes, in the link's own frame. */
export function armFigures({ urdf, spec, jointNames }: Arm): Figure[] {
  const driven = urdf.joints.filter(({ name }) => jointNames.includes(name)).map(({ child }) => child);
  const links = [...Map.groupBy(solidsOf(urdf, spec), ({ link }) => link)].map(([link, solids]) => ({
    id: link,
    frame: link,
    drawings: solids.flatMap((each) => solid(each.origin, lookOf(each), driven.includes(link) ? LIGHT : DARK)),
  }));
  return urdf.joints.some(({ name }) => name === spec.gripper.joint) ? links : [...links, gripperFigure(spec)];
}

/** A stand-in for a missing mesh is generous, and at full width would hide the table. */
function lookOf({ shape, guessed }: Solid): Solid["shape"] {
  return guessed && "radius" in shape ? { ...shape, radius: shape.radius / 2 } : shape;
}

/** For a URDF that ends at the flange: the profile's gripper, wide open. */
function gripperFigure({ gripper }: Arm["spec"]): Figure {
  const { hand, finger, fingertip } = gripper, apart = (maxWidthOf(gripper) + finger[1]) / 2;
  const fingers = [apart, -apart].map((y) => cube(translation([0, y, fingertip - finger[2] / 2]), finger, DARK));
  const palm = cube(translation([0, 0, fingertip - finger[2] - hand[2] / 2]), hand, DARK);
  return { id: TOOL_FRAME, frame: TOOL_FRAME, drawings: [palm, ...fingers] };
}

export const toolPoseAt = (arm: Arm, values: JointValues): Transform =>
  arm.toolPose(arm.jointNames.map((name) => values[name] ?? 0));

/** The URDF's whole tree, and the tool. */
export function transformsOf(arm: Arm, values: JointValues, timestamp: Time): FrameTransforms {
  const poses = arm.linkPoses(values), { root, joints } = arm.urdf;
  const edge = (parent: string, child: string, transform: Transform) => {
    const { position, orientation } = poseOf(transform);
    return { timestamp, parent_frame_id: parent, child_frame_id: child, translation: position, rotation: orientation };
  };
  return {
    transforms: [
      edge(BASE_FRAME, root, poses.get(root)!),
      ...joints.map(({ parent, child }) => edge(parent, child, compose(invert(poses.get(parent)!), poses.get(child)!))),
      edge(BASE_FRAME, TOOL_FRAME, toolPoseAt(arm, values)),
    ],
  };
}
