import { isMovable, type Joint, jointsBelow } from "../../../arm/urdf/urdf.ts";
import type { Profile } from "../../../bridge/profile/profile.ts";
import { quoteAll } from "../../../intents/errors.ts";
import { armActionsIn, drivenBy, isGripperTrajectory, isOfAnother, leaningOf, ownFirst, TRAJECTORY } from "../arms.ts";
import { controllerOf, gripperInterfaceOf, type RosGraph } from "../graph.ts";
import { GRIPPER_WORDS, unlikeParallel } from "../urdf_arms.ts";
import type { Discovery } from "./discovery.ts";
import { readingsIn } from "./sources.ts";

/** The action that seems to drive something, and the others that might. */
export interface Drive {
  readonly action: string | undefined;
  readonly others: readonly string[];
  /** Why a person must look into it, if one must. */
  readonly doubt: string | undefined;
}

export interface GripperDrive extends Drive {
  readonly interface: Profile["gripper"]["interface"];
  /** False if the interface is only guessed from the ROS distribution. */
  readonly sure: boolean;
  readonly joint: string | undefined;
}

/** Distributions whose stock gripper controller takes GripperCommand. */
const BEFORE_JAZZY = ["foxy", "galactic", "humble", "iron"];

export function armDriveOf({ graph, arms: { own, others: rivals }, description: { urdf } }: Discovery): Drive {
  const names = own.joints.map(({ name }) => name);
  const misfitOf = (action: string): string | undefined => {
    const driven = drivenBy(graph, action, urdf), lacking = names.filter((name) => !driven.includes(name));
    const excess = driven.filter((name) => !names.includes(name));
    if (driven.length === 0 || lacking.length + excess.length === 0) return undefined;
    const faults = [
      lacking.length > 0 && `lacks ${quoteAll(lacking)}`,
      excess.length > 0 && `also drives ${quoteAll(excess)}`,
    ];
    return `${action} ${faults.filter(Boolean).join(" and ")}. afford needs a controller for just ${quoteAll(names)}.`;
  };
  const merit = (action: string) => misfitOf(action) ? 0 : drivenBy(graph, action).length > 0 ? 2 : 1;
  const [action, ...others] = activeFirst(graph, own.actions).sort((a, b) => merit(b) - merit(a));
  if (action === undefined) {
    const strays = armActionsIn(graph).filter((it) => !rivals.some(({ actions }) => actions.includes(it)));
    const none = "No FollowJointTrajectory action was found for this arm. `ros2 action list -t` shows them.";
    return { action, others, doubt: strays.map(misfitOf).find(Boolean) ?? none };
  }
  const isShared = rivals.some(({ actions }) => actions.includes(action));
  return {
    action,
    others,
    doubt: misfitOf(action) ?? (isShared ? `Nothing tells which arm ${action} drives.` : undefined),
  };
}

export function gripperDriveOf(found: Discovery): GripperDrive {
  const { graph, arms, description: { urdf } } = found, { own, others: rivals } = arms, last = own.joints.at(-1)!;
  const beyond = jointsBelow(urdf.joints, last.child).filter(isMovable);
  const isBeyond = (name: string) => beyond.some((joint) => joint.name === name);
  // A gripper with a driver of its own is often missing from the arm's URDF.
  const mayBeOwn = (name: string) =>
    isBeyond(name) || (!urdf.joints.some((joint) => joint.name === name) && !isOfAnother(name, own, rivals));
  const strangers = rivals.filter(({ description, joints }) =>
    description !== own.description || joints.includes(last)
  );
  const isProven = (action: string) =>
    drivenBy(graph, action, urdf).some(isBeyond) && !isOfAnother(action, own, strangers);

  const franka = frankaHandsIn(graph);
  const single = graph.actions.filter((it) => /\/gripper_(cmd|action)$/.test(it) || isGripperTrajectory(graph, it));
  const all = [...franka, ...activeFirst(graph, single)].filter((it) => drivenBy(graph, it, urdf).every(mayBeOwn));
  const named = ownFirst(all, arms), proven = all.filter((it) => isProven(it) && !named.includes(it));
  const [action, ...others] = [...named, ...proven];

  const heard = readingsIn(found)
    .filter(({ joint, topic }) => isBeyond(joint) || (mayBeOwn(joint) && !isOfAnother(topic, own, rivals)))
    .map(({ joint }) => joint);
  const leaders = beyond.filter(({ mimic }) => !mimic), driven = drivenBy(graph, action, urdf);
  // A motor's horn may be listed too, but it is the joint which others follow that tells the gap.
  const followed = leaders.filter(({ name }) => urdf.joints.some(({ mimic }) => mimic?.joint === name));
  const joint = driven[0] ?? [...followed, ...leaders].find(({ name }) => heard.includes(name))?.name ??
    heard.find((name) => GRIPPER_WORDS.test(name));
  const isTold = (action: string) =>
    rivals.every((rival) =>
      leaningOf(action, own, rival) > 0 || (isProven(action) && !strangers.includes(rival)) ||
      (own.namespace === "" && rival.namespace !== "")
    );
  const doubt = action !== undefined && !isTold(action)
    ? `Nothing tells which arm ${action} is on.`
    : gripperDoubtOf(found, last, action);
  return { action, others, joint, doubt, ...interfaceOf(graph, action, franka.includes(action ?? "")) };
}

function gripperDoubtOf({ graph, description: { urdf } }: Discovery, last: Joint, action: string | undefined) {
  const driven = drivenBy(graph, action);
  if (driven.length > 2) {
    return `${action} drives ${quoteAll(driven)}, but afford commands one joint of a parallel gripper.`;
  }
  if (action !== undefined) return undefined;
  return unlikeParallel(urdf, last) ??
    "No action of a two-finger gripper was found. afford cannot use a suction cup or a gripper that only a service switches.";
}

/** The namespaces that have both a `grasp` and a `move`. */
function frankaHandsIn({ actions }: RosGraph): string[] {
  return actions.filter((action) => action.endsWith("/grasp"))
    .map((action) => action.replace(/\/grasp$/, ""))
    .filter((namespace) => actions.includes(`${namespace}/move`));
}

function interfaceOf(graph: RosGraph, action = "", isFranka: boolean): Pick<GripperDrive, "interface" | "sure"> {
  if (isFranka) return { interface: "franka", sure: true };
  if (action.endsWith(TRAJECTORY)) return { interface: "joint_trajectory", sure: true };
  // xArm's driver serves this itself, with no controller to tell its type.
  if (action.endsWith("xarm_gripper/gripper_action")) return { interface: "gripper_command", sure: true };
  const controller = controllerOf(graph, action), told = controller && gripperInterfaceOf(controller);
  if (told) return { interface: told, sure: true };
  const isNew = action.endsWith("/gripper_cmd") && controller && !BEFORE_JAZZY.includes(graph.distro ?? "humble");
  return { interface: isNew ? "parallel_gripper_command" : "gripper_command", sure: false };
}

/** A UR's scaled controller heeds the speed slider, so it comes before its twin while both wait for the pendant. */
function activeFirst(graph: RosGraph, actions: readonly string[]): string[] {
  const merit = (action: string) =>
    (controllerOf(graph, action)?.state === "active" ? 2 : 0) + Number(action.includes("scaled_"));
  return actions.toSorted((a, b) => merit(b) - merit(a));
}
