import { baseLinksOf, uprightLinksOf } from "../../../arm/collision/cell.ts";
import { type Gripper, GRIPPER_PRESETS, type PresetName } from "../../../arm/grippers/gripper.ts";
import { knownGripper, measuredGripper } from "../../../arm/grippers/own_gripper.ts";
import { jointsTo } from "../../../arm/kinematics/forward.ts";
import { ORIGIN, rotationAlong, scale, type Transform, unrotate } from "../../../arm/kinematics/transform.ts";
import { type Wrist, wristOf } from "../../../arm/kinematics/wrist.ts";
import type { Packages } from "../../../arm/urdf/package_search.ts";
import { addressOf, packagesOf } from "../../../arm/urdf/packages.ts";
import { builtInLinksOf, unknownLinksOf } from "../../../arm/urdf/unknown_links.ts";
import { isMovable, type Joint, jointsBelow, meshesOf, type Urdf } from "../../../arm/urdf/urdf.ts";
import { builtInNote, HOW_TO_GET_PACKAGES } from "../../../bridge/profile/link_shapes.ts";
import { InputError, quoteAll } from "../../../intents/errors.ts";
import { FEWEST_JOINTS, FLANGES } from "../urdf_arms.ts";
import type { Discovery } from "./discovery.ts";
import { gripperDriveOf } from "./drives.ts";

/** What a URDF suggests of an arm's ends. It cannot know of a coupling or of fingers that it does not show. */
export interface ArmGeometry {
  readonly base: string;
  readonly tip: string;
  readonly toolOffset: Transform;
  /** A preset's name, or else values to start from. */
  readonly gripper: PresetName | Gripper;
}

export function geometryOf(urdf: Urdf, joints: readonly Joint[], gripperJoint: string | undefined): ArmGeometry {
  if (joints.length < FEWEST_JOINTS) {
    throw new InputError(
      `The arm in the URDF has only ${joints.length} joints: ${quoteAll(joints.map(({ name }) => name))}. ` +
        "afford needs 5, 6 or 7, to point a gripper straight down and turn it.",
    );
  }
  const wrist = wristOf(urdf, flangeOf(urdf, joints.at(-1)!), baseOf(urdf, joints[0]!)), { base, tip } = wrist;
  const known = knownGripper(wrist);
  if (known) return { base, tip, toolOffset: known.toolOffset, gripper: known.preset };
  const measured = measuredGripper(wrist);
  if (measured) return { base, tip, ...measured };

  const joint = urdf.joints.find(({ name }) => name === gripperJoint);
  // A gripper with a driver of its own is often missing from the arm's URDF.
  const preset = !joint && gripperJoint === GRIPPER_PRESETS.robotiq_2f_85.joint ? "robotiq_2f_85" : undefined;
  const toolOffset = straightOut(wrist, GRIPPER_PRESETS[preset ?? "parallel"].length);
  return { base, tip, toolOffset, gripper: preset ?? plainGripperOn(joint) };
}

/** The arm's own base if that is upright, and else the frame that it is mounted in. */
function baseOf(urdf: Urdf, first: Joint): string {
  const upright = uprightLinksOf(urdf, first), [own] = baseLinksOf(urdf, first);
  const base = own !== undefined && upright.includes(own) ? own : upright[0];
  if (base !== undefined) return base;
  throw new InputError(
    `The arm's base ${JSON.stringify(first.parent)} is not upright, and nor is any link that is fixed to it. ` +
      "Add a link there whose z axis points up.",
  );
}

function flangeOf(urdf: Urdf, last: Joint): string {
  const isRigid = (link: string) => jointsTo(urdf, link).findLast(isMovable) === last;
  const links = jointsBelow(urdf.joints, last.child).map(({ child }) => child).filter(isRigid);
  return FLANGES.flatMap((pattern) => links.filter((link) => pattern.test(link)))[0] ?? last.child;
}

/** A tool frame `length` out from the tip, in the tip's frame. */
function straightOut({ chain, forward }: Wrist, length: number): Transform {
  const out = unrotate(chain.tool.rotation, forward);
  return { position: scale(out, length), rotation: rotationAlong(out) };
}

/** A sliding finger mostly opens as its value rises, and a turning one closes. */
function plainGripperOn(joint: Joint | undefined): Gripper {
  const { parallel } = GRIPPER_PRESETS;
  if (!joint || !Number.isFinite(joint.upper - joint.lower) || joint.upper <= joint.lower) return parallel;
  const { type, lower, upper } = joint;
  return {
    ...parallel,
    widths: type === "prismatic" ? [[lower, 0], [upper, 2 * (upper - lower)]] : [[upper, 0], [lower, 0.08]],
  };
}

/** Sentences on the links whose meshes were not found: those that have built-in bounds, and those that have none. */
export function notesOnShapes(robot: Discovery, found: Packages): { builtIn: string[]; lacking: string[] } {
  const { urdf } = robot.description;
  const { gripper, ...ends } = geometryOf(urdf, robot.arms.own.joints, gripperDriveOf(robot).joint);
  const atHand = urdf.links.flatMap(meshesOf).filter((filename) => found.has(addressOf(filename).name));
  const spec = {
    ...ends,
    gripper: typeof gripper === "string" ? GRIPPER_PRESETS[gripper] : gripper,
    meshes: new Map(atHand.map((filename) => [filename, [ORIGIN]])),
  };
  const builtIn = builtInLinksOf(urdf, spec);
  const lacking = [...packagesOf(unknownLinksOf(urdf, spec).flatMap(({ meshes }) => meshes)).keys()];
  return {
    builtIn: builtIn.length === 0 ? [] : [builtInNote(builtIn)],
    lacking: lacking.length === 0 ? [] : [
      `Not found: the meshes of ${lacking.join(", ")}. Hardware does not move without its links' shapes.`,
      HOW_TO_GET_PACKAGES,
    ],
  };
}
