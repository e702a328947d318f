import type { Arm } from "../../arm/arm.ts";
import { InputError } from "../../intents/errors.ts";
import type { Profile } from "../profile/profile.ts";
import { type ControllerInfo, controllerServing } from "../rosbridge/action_server.ts";
import type { RosbridgeConnection } from "../rosbridge/connection.ts";
import { GRIPPER_INTERFACES } from "./mod.ts";

/** Throws an `InputError` if there is a rule `max_grip_force`, and nothing is known to keep the fingers to it. */
export async function checkGripForce(ros: RosbridgeConnection, profile: Profile, arm: Arm, signal: AbortSignal) {
  const limit = arm.spec.rules?.max_grip_force, { gripper, timeouts } = profile;
  if (limit === undefined) return;
  const isAsked = typeof gripper.force_limit !== "number" && GRIPPER_INTERFACES[gripper.interface].force === "sent";
  const timeout = { seconds: timeouts.link, signal };
  const controller = isAsked ? await controllerServing(ros, gripper.action, timeout) : undefined;
  const slides = arm.urdf.joints.some(({ name, type }) => name === gripper.joint && type === "prismatic");
  const gap = whyUnenforced(limit, gripper, controller, slides);
  if (gap === undefined) return;
  throw new InputError(
    `The rule max_grip_force cannot be enforced: ${gap}. Set the gripper's driver to grip with ${limit} N or less, ` +
      "and state that force in the profile as gripper.force_limit. Or remove the rule.",
  );
}

function whyUnenforced(
  limit: number,
  { action, interface: name, force_limit: stated }: Profile["gripper"],
  controller: ControllerInfo | undefined,
  slides: boolean,
): string | undefined {
  const { force } = GRIPPER_INTERFACES[name];
  if (force === "applied" || (typeof stated === "number" && stated <= limit)) return undefined;
  if (typeof stated === "number") return `by gripper.force_limit, the driver grips with up to ${stated} N`;
  if (force === "none") return `the gripper interface "${name}" takes no force`;
  if (controller && !commandsEffort(controller)) {
    return `${controller.name} (${controller.type}) commands only a position, and ignores the force in a goal`;
  }
  if (stated === "goal" || (controller && slides)) return undefined;
  const cause = controller
    ? "the gripper's joint does not slide, so its effort may be a torque or a percentage"
    : `nothing shows that the server of ${action} applies the force in a goal, and many ignore it`;
  return `${cause} (if it does apply it, in newtons, set gripper.force_limit to "goal")`;
}

const commandsEffort = ({ type, commands }: ControllerInfo): boolean =>
  type.startsWith("effort_controllers/") || commands.some((name) => /(effort|force)[^/]*$/.test(name));
