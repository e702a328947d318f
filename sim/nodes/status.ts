import { z } from "zod";
import type { Controller, ServoJoint } from "../controllers/joints.ts";
import type { TrajectoryController } from "../controllers/trajectory_controller.ts";
import type { Graph } from "../rosbridge/graph.ts";
import type { Publisher } from "../stepper.ts";
import { PeriodicPublisher } from "./publisher.ts";

export interface ManagedController {
  readonly name: string;
  readonly plugin: string;
  readonly joints: readonly ServoJoint[];
  /** What it commands of each joint. Default: the position. */
  readonly commands?: readonly string[] | undefined;
  readonly controller: Pick<Controller, "active">;
}

export function serveControllerManager(graph: Graph, managed: readonly ManagedController[]): void {
  const list = () => ({
    controller: managed.map(({ name, plugin, joints, commands = ["position"], controller: { active } }) => {
      const interfaces = joints.flatMap((joint) => commands.map((command) => `${joint.name}/${command}`));
      return {
        name,
        type: plugin,
        state: active ? "active" : "inactive",
        claimed_interfaces: active ? interfaces : [],
        required_command_interfaces: interfaces,
      };
    }),
  });
  const type = "controller_manager_msgs/srv/ListControllers";
  graph.serve("/controller_manager/list_controllers", type, z.object({}), list);
}

const SAFETY_MODE = { normal: 1, protectiveStop: 3 };
const ROBOT_RUNNING = 7;
const UR_PERIOD = 0.5;

/** What the driver of a Universal Robots arm says of it. */
export function urStatusFeeds(graph: Graph, arm: TrajectoryController): Publisher[] {
  const feed = (name: string, type: string, read: () => unknown) =>
    new PeriodicPublisher(graph.advertise(name, type), UR_PERIOD, read);
  const status = "/io_and_status_controller";
  return [
    feed(`${status}/safety_mode`, "ur_dashboard_msgs/msg/SafetyMode", () => ({
      mode: arm.protectiveStop ? SAFETY_MODE.protectiveStop : SAFETY_MODE.normal,
    })),
    feed(`${status}/robot_mode`, "ur_dashboard_msgs/msg/RobotMode", () => ({ mode: ROBOT_RUNNING })),
    feed(`${status}/robot_program_running`, "std_msgs/msg/Bool", () => ({ data: arm.active })),
    feed("/speed_scaling_state_broadcaster/speed_scaling", "std_msgs/msg/Float64", () => ({ data: 100 * arm.rate })),
  ];
}
