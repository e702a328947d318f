import { jointsTo } from "../../../arm/kinematics.ts";
import { isMovable, type Joint, type Urdf } from "../../../arm/urdf.ts";
import type { Profile } from "../../../bridge/profile.ts";
import { InputError } from "../../../intents/errors.ts";
import { controllerOf, type Graph, gripperInterfaceOf, jointsOf } from "../graph.ts";
import type { Discovery } from "./discovery.ts";

/** The action that seems to drive something, and the others that might. */
export interface Drive {
  readonly action: string | undefined;
  readonly others: readonly string[];
}

export interface ArmDrive extends Drive {
  /** The one nearest to the tool. */
  readonly lastJoint: Joint;
}

export interface GripperDrive extends Drive {
  readonly interface: Profile["gripper"]["interface"];
  /** False where only the distribution's habit tells the interface. */
  readonly sure: boolean;
  readonly joint: string | undefined;
}

const TRAJECTORY = "/follow_joint_trajectory";
const GRIPPER_WORDS = /finger|knuckle|grip|jaw|drive_joint/i;
/** Distributions whose stock gripper controller takes GripperCommand. */
const BEFORE_JAZZY = ["foxy", "galactic", "humble", "iron"];

export function armDriveOf({ graph, description: { urdf } }: Discovery): ArmDrive {
  const actions = graph.actions.filter((action) => action.endsWith(TRAJECTORY) && !isGripperTrajectory(graph, action));
  const [action, ...others] = activeFirst(graph, actions);
  const claimed = claimedBy(graph, action);
  const joints = urdf.joints.filter((joint) =>
    claimed.length > 0 ? claimed.includes(joint.name) : isMovable(joint) && !joint.mimic && !isOfGripper(urdf, joint)
  );
  const depth = ({ child }: Joint) => jointsTo(urdf, child).filter(isMovable).length;
  const [lastJoint] = joints.toSorted((a, b) => depth(b) - depth(a));
  if (!lastJoint) {
    throw new InputError("The robot's URDF has no joint of an arm. Check what robot_state_publisher is given.");
  }
  return { action, others, lastJoint };
}

export function gripperDriveOf({ graph, description: { urdf }, jointStates }: Discovery): GripperDrive {
  const franka = frankaHandsIn(graph);
  const single = graph.actions.filter((action) =>
    /\/gripper_(cmd|action)$/.test(action) || isGripperTrajectory(graph, action)
  );
  const [action, ...others] = [...franka, ...activeFirst(graph, single)];

  const heard = [...jointStates.values()].flatMap(Object.keys);
  const leaders = urdf.joints.filter((joint) => isMovable(joint) && !joint.mimic && isOfGripper(urdf, joint));
  // A motor's horn may be listed too, but it is the joint which others follow that tells the gap.
  const followed = leaders.filter(({ name }) => urdf.joints.some(({ mimic }) => mimic?.joint === name));
  const joint = claimedBy(graph, action)[0] ??
    [...followed, ...leaders].find(({ name }) => heard.includes(name))?.name ??
    heard.find((name) => GRIPPER_WORDS.test(name));
  return { action, others, joint, ...interfaceOf(graph, action, franka.length > 0) };
}

/** The namespaces that have both a `grasp` and a `move`. */
function frankaHandsIn({ actions }: Graph): string[] {
  return actions.filter((action) => action.endsWith("/grasp"))
    .map((action) => action.replace(/\/grasp$/, ""))
    .filter((namespace) => actions.includes(`${namespace}/move`));
}

function interfaceOf(graph: Graph, action = "", isFranka: boolean): Pick<GripperDrive, "interface" | "sure"> {
  if (isFranka) return { interface: "franka", sure: true };
  if (action.endsWith(TRAJECTORY)) return { interface: "joint_trajectory", sure: true };
  const controller = controllerOf(graph, action), told = controller && gripperInterfaceOf(controller);
  if (told) return { interface: told, sure: true };
  const isNew = action.endsWith("/gripper_cmd") && controller && !BEFORE_JAZZY.includes(graph.distro ?? "humble");
  return { interface: isNew ? "parallel_gripper_command" : "gripper_command", sure: false };
}

function isGripperTrajectory(graph: Graph, action: string): boolean {
  const { length } = claimedBy(graph, action);
  return action.endsWith(TRAJECTORY) && (length > 0 ? length <= 2 : /grip|hand|finger/i.test(action));
}

function isOfGripper(urdf: Urdf, { child }: Joint): boolean {
  return jointsTo(urdf, child).some((joint) => isMovable(joint) && GRIPPER_WORDS.test(joint.name));
}

/** Only an active controller claims joints. */
function claimedBy(graph: Graph, action: string | undefined): string[] {
  const controller = action === undefined ? undefined : controllerOf(graph, action);
  return controller ? jointsOf(controller) : [];
}

/** A UR's scaled controller heeds the speed slider, so it comes before its twin while both wait for the pendant. */
function activeFirst(graph: Graph, actions: readonly string[]): string[] {
  const merit = (action: string) =>
    (controllerOf(graph, action)?.state === "active" ? 2 : 0) + Number(action.includes("scaled_"));
  return actions.toSorted((a, b) => merit(b) - merit(a));
}
