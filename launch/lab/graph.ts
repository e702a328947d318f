import { z } from "zod";
import type { Urdf } from "../../arm/urdf/urdf.ts";
import type { RosbridgeConnection } from "../../bridge/rosbridge/connection.ts";
import { getParamResponseSchema, IDENTITY_PARAMETER, ROS_TYPE } from "../../bridge/rosbridge/messages.ts";
import { Fault } from "../../intents/errors.ts";
import type { Timeout } from "../../system/waiters.ts";

const names = z.array(z.string()).default([]);
const controllerSchema = z.object({
  name: z.string(),
  state: z.string(),
  type: z.string(),
  claimed_interfaces: names,
  required_command_interfaces: names.optional(),
});

/** A ros2_control controller. Its `name` is a full one, such as `/left/arm_controller`. */
export type ListedController = z.infer<typeof controllerSchema>;

/** What a robot's ROS graph says of itself. Without rosapi or ros2_control, the lists that they give are empty. */
export interface RosGraph {
  /** The type of each topic. */
  readonly topics: ReadonlyMap<string, string>;
  readonly actions: readonly string[];
  readonly controllers: readonly ListedController[];
  readonly distro: string | undefined;
  readonly isBuiltInSimulator: boolean;
}

const LIST_CONTROLLERS = "/controller_manager/list_controllers";

/** Calls services that a robot may lack. No answer, or one of another shape, gives undefined. */
export const serviceCaller =
  (ros: RosbridgeConnection, timeout: Timeout) =>
  async <T>(service: string, schema: z.ZodType<T>, args = {}): Promise<T | undefined> => {
    const reply = await ros.call(service, args, timeout).catch((error) => {
      if (!(error instanceof Fault) || ros.lost.aborted) throw error;
    });
    return reply?.served ? schema.safeParse(reply.values).data : undefined;
  };

/** Asks only what is harmless. In particular never `/rosapi/action_type`, which kills rosapi. */
export async function readGraph(ros: RosbridgeConnection, timeout: Timeout): Promise<RosGraph> {
  const ask = serviceCaller(ros, timeout);
  const controllersOf = async (service: string): Promise<ListedController[]> => {
    const reply = await ask(service, z.object({ controller: z.array(controllerSchema) }));
    const namespace = service.slice(0, -LIST_CONTROLLERS.length);
    return reply?.controller.map((controller) => ({ ...controller, name: `${namespace}/${controller.name}` })) ?? [];
  };

  const [topics, actions, services, version, nodes] = await Promise.all([
    ask("/rosapi/topics", z.object({ topics: names, types: names })),
    ask("/rosapi/action_servers", z.object({ action_servers: names })),
    ask("/rosapi/services", z.object({ services: names })),
    ask("/rosapi/get_ros_version", z.object({ distro: z.string() })),
    ask("/rosapi/nodes", z.object({ nodes: names })),
  ]);
  const managers = services?.services.filter((name) => name.endsWith(LIST_CONTROLLERS)) ?? [LIST_CONTROLLERS];
  // rosapi waits for a node that is not there.
  const identity = nodes?.nodes.some((node) => IDENTITY_PARAMETER.startsWith(`${node}:`))
    ? await ask("/rosapi/get_param", getParamResponseSchema, { name: IDENTITY_PARAMETER, default_value: "" })
    : undefined;
  return {
    topics: new Map(topics?.topics.map((name, index) => [name, topics.types[index] ?? ""])),
    actions: actions?.action_servers ?? [],
    controllers: (await Promise.all(managers.map(controllersOf))).flat(),
    distro: version?.distro,
    isBuiltInSimulator: Boolean(identity?.value),
  };
}

export function topicsOfType({ topics }: RosGraph, type: string): string[] {
  return [...topics].filter(([, other]) => other === type).map(([name]) => name);
}

/** A sentence that says so, if rosapi has a topic as another type than is needed. */
export function wrongTypeOf({ topics }: RosGraph, topic: string, needed: string): string | undefined {
  const type = topics.get(topic);
  if (!type || type.replace("/msg/", "/") === needed.replace("/msg/", "/")) return undefined;
  return `${topic} is of the type ${type}, but afford needs ${needed} there.`;
}

export const tfTopicsIn = (graph: RosGraph): string[] =>
  topicsOfType(graph, ROS_TYPE.tf).filter((name) => name.endsWith("/tf"));

/** A warning, if the arm seems to be on a mobile base. */
export function signOfMobileBase(graph: RosGraph, { joints }: Urdf): string | undefined {
  const loose = joints.find(({ type }) => type === "planar" || type === "floating");
  const [sign] = loose ? [`the ${loose.type} joint "${loose.name}"`] : topicsOfType(graph, "nav_msgs/msg/Odometry");
  return sign && `The arm seems to be on a mobile base, by ${sign}. afford does not drive or track that: the table ` +
      "and the obstacles hold only while it is parked where they were measured.";
}

/** The controller that serves an action, if ros2_control does. */
export function controllerOf({ controllers }: RosGraph, action: string): ListedController | undefined {
  return controllers.find(({ name }) => action.startsWith(`${name}/`));
}

/** An inactive controller claims nothing, but says what it would. */
export function jointsOf(
  { claimed_interfaces: claimed, required_command_interfaces: required = [] }: ListedController,
): string[] {
  return [...new Set((claimed.length > 0 ? claimed : required).map((name) => name.slice(0, name.lastIndexOf("/"))))];
}

/** How a stock controller is commanded as a gripper. Two kinds serve `gripper_cmd`, so only the type tells. */
export function gripperInterfaceOf({ type }: ListedController) {
  if (type.startsWith("parallel_gripper_action_controller/")) return "parallel_gripper_command";
  if (/^(position|effort)_controllers\/GripperActionController$/.test(type)) return "gripper_command";
  return type.endsWith("JointTrajectoryController") ? "joint_trajectory" : undefined;
}
