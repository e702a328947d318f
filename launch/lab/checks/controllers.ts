import { closingOf } from "../../../bridge/grippers/interface.ts";
import { GRIPPER_INTERFACES } from "../../../bridge/grippers/mod.ts";
import { awaitServer } from "../../../bridge/rosbridge/action_server.ts";
import { cancelServiceOf } from "../../../bridge/rosbridge/messages.ts";
import { ignoreFault, quoteAll } from "../../../intents/errors.ts";
import { controllerOf, gripperInterfaceOf, jointsOf, type ListedController } from "../graph.ts";
import { type Check, type CheckContext, failed, type Finding, ok, warning } from "./check.ts";

/** An inactive controller keeps its action server and rejects every goal, so only its manager can tell. */
export const armController: Check = ({ io: { profile, arm }, graph }) => {
  const controller = controllerOf(graph, profile.arm.action);
  if (!controller && !profile.hardware) return undefined;
  if (!controller) return warning(`No controller manager tells of ${profile.arm.action}, so it may be inactive.`);
  if (controller.state !== "active") return inactive(controller);
  const driven = jointsOf(controller), names = new Set(arm.jointNames);
  // A chained controller claims the next controller's interfaces, which are prefixed with that controller's name.
  const isSame = driven.length === names.size &&
    driven.every((joint) => names.has(joint) || names.has(joint.split("/").at(-1)!));
  if (isSame) return ok(`${controller.name} is active, and drives the arm's joints.`);
  return failed(
    `${controller.name} drives ${quoteAll(driven)}, but from base to tip the arm has ${quoteAll(names)}. ` +
      "Correct arm.action, base or tip in the profile.",
  );
};

export const gripperController: Check = async (context) => {
  const { gripper } = context.io.profile, { action } = closingOf(GRIPPER_INTERFACES[gripper.interface], gripper);
  const controller = controllerOf(context.graph, action), needed = controller && gripperInterfaceOf(controller);
  if (controller && controller.state !== "active") return inactive(controller);
  if (needed && needed !== gripper.interface) {
    return failed(`${controller.name} is a ${controller.type}. Set gripper.interface to ${needed} in the profile.`);
  }
  // afford never cancels the gripper's goals, so it is enough that rosapi lists its action.
  if (context.graph.actions.includes(action) || await probe(context, action)) return ok(`${action} is served.`);
  return failed(`Nothing serves ${action}. Start the gripper's driver, or correct gripper.action.${choices(context)}`);
};

/** A stop is a cancel on a second socket, and this sends one there for a goal that does not exist. */
export const cancel: Check = async (context) => {
  const { action } = context.io.profile.arm, isServed = await probe(context, action);
  if (isServed) return ok(`A cancel on a second socket reaches ${action}.`);
  if (isServed === false && !context.graph.actions.includes(action)) {
    return failed(`Nothing serves ${action}. Start the arm's controller, or correct arm.action.${choices(context)}`);
  }
  return failed(
    `rosbridge does not deliver a call of ${cancelServiceOf(action)}, so the arm could not be stopped. ` +
      "Let its services_glob and any proxy pass that service, or restart it.",
  );
};

/** Whether an action is served, or undefined if the bridge does not answer. */
const probe = ({ ros, io, signal }: CheckContext, action: string): Promise<boolean | undefined> =>
  awaitServer(ros, action, io.profile.timeouts, signal).catch(ignoreFault);

const choices = ({ graph: { actions } }: CheckContext): string =>
  actions.length > 0 ? ` Actions found: ${actions.join(", ")}.` : "";

function inactive({ name, state }: ListedController): Finding {
  return failed(
    `${name} is ${state}. Run \`ros2 control switch_controllers --activate ${name.split("/").at(-1)}\`; ` +
      "on a UR, play the External Control program.",
  );
}
