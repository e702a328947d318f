/** Tells the arms in a URDF from their rails, their fingers and each other. */
import { jointsTo } from "../../arm/kinematics/forward.ts";
import { isMovable, type Joint, jointsBelow, type Urdf } from "../../arm/urdf/urdf.ts";

export const GRIPPER_WORDS = /finger|knuckle|grip|jaw|drive_joint/i;
/** Makers' names for the face that a tool is mounted on, the surest first. */
export const FLANGES = [/tool0$/, /end_effector_link$/, /link_?(8|eef)$/, /flange$/];

export const FEWEST_JOINTS = 5, MOST_JOINTS = 7;

/** The joints that move and mimic no other, from the root down to a joint. */
export const pathTo = (urdf: Urdf, { child }: Joint): Joint[] =>
  jointsTo(urdf, child).filter((joint) => isMovable(joint) && !joint.mimic);

/** The next joints that move, below a link. */
function nextJointsOf(urdf: Urdf, link: string): Joint[] {
  return urdf.joints.filter(({ parent }) => parent === link)
    .flatMap((joint) => isMovable(joint) ? [joint] : nextJointsOf(urdf, joint.child));
}

/** The last joint of each arm, or else of the longest series. `driven` has the joints of each controller. */
export function lastJointsOf(urdf: Urdf, driven: readonly (readonly string[])[]): Joint[] {
  const branchesOf = (link: string): Joint[] =>
    nextJointsOf(urdf, link).filter((joint) => !GRIPPER_WORDS.test(joint.name) && lengthFrom(joint) > 0);
  const lengths = new Map<Joint, number>();
  function lengthFrom(joint: Joint): number {
    if (!lengths.has(joint)) {
      lengths.set(joint, Number(!joint.mimic) + Math.max(0, ...branchesOf(joint.child).map(lengthFrom)));
    }
    return lengths.get(joint)!;
  }
  const isDriven = ({ name }: Joint): boolean => driven.some((names) => names.includes(name));

  /** Past the fewest joints that make an arm, the next may be a finger whose name does not say so. */
  function continues(last: Joint, next: Joint): boolean {
    const siblings = nextJointsOf(urdf, last.child);
    if (next.type === "prismatic" || siblings.some(({ mimic }) => mimic?.joint === next.name)) return false;
    const together = siblings.filter(({ name }) =>
      driven.some((names) => names.includes(last.name) && names.includes(name))
    );
    if (together.length > 0) return together.length === 1 && together[0] === next;
    if (siblings.length > 1 || (isDriven(next) && isDriven(last))) return false;
    const bearsTool = jointsBelow(urdf.joints, next.child)
      .some((joint) => isMovable(joint) || FLANGES.some((flange) => flange.test(joint.child)));
    return bearsTool || !(isDriven(last) || isDriven(next));
  }

  function endsBelow(last: Joint | undefined): Joint[] {
    const branches = branchesOf(last?.child ?? urdf.root).sort((a, b) => lengthFrom(b) - lengthFrom(a));
    const arms = branches.filter((joint) => lengthFrom(joint) >= FEWEST_JOINTS);
    if (arms.length > 0) return arms.flatMap(endsBelow);
    const isWhole = last && pathTo(urdf, last).length >= FEWEST_JOINTS;
    const next = isWhole ? branches.find((joint) => continues(last, joint)) : branches[0];
    return next ? endsBelow(next) : last ? [last] : [];
  }
  return endsBelow(undefined);
}

/** Why what an arm ends in seems to be no parallel gripper, if the URDF shows that. */
export function unlikeParallel(urdf: Urdf, last: Joint): string | undefined {
  const joints = jointsBelow(urdf.joints, last.child).filter(isMovable);
  const fingers = nextJointsOf(urdf, last.child).filter((root) =>
    [root, ...jointsBelow(urdf.joints, root.child)].some((joint) => joint.type === "revolute" && !joint.mimic)
  );
  const need = "afford grasps with two fingers that stay parallel";
  if (fingers.length > 2) return `The URDF shows a hand with ${fingers.length} fingers, but ${need}.`;
  if (joints.length === 1 && joints[0]!.type === "revolute") return `The URDF shows one jaw that swings, but ${need}.`;
  return undefined;
}
