import { parseUrdf } from "../../../arm/urdf/urdf.ts";
import { descriptionOn } from "../../../bridge/robot_io.ts";
import { serves } from "../../../bridge/rosbridge/action_server.ts";
import { RosbridgeConnection } from "../../../bridge/rosbridge/connection.ts";
import { ROS_TYPE, STANDARD_NAME } from "../../../bridge/rosbridge/messages.ts";
import { Fault, ignoreFault, InputError } from "../../../intents/errors.ts";
import { type Edge, TfTree } from "../../../perception/camera/tf.ts";
import { detectionsSchema } from "../../../perception/messages.ts";
import { classOf } from "../../../perception/sources/detections.ts";
import {
  armActionsIn,
  type Arms,
  armsIn,
  descriptionTopicsIn,
  namespaceOf,
  ownFirst,
  type PublishedUrdf,
  robotNamespaceOf,
} from "../arms.ts";
import { readGraph, type RosGraph, tfTopicsIn, topicsOfType, wrongTypeOf } from "../graph.ts";
import { askWhoPublishes, hearJointTopics, positionsByTopic } from "../joint_topics.ts";
import { chooseArm } from "./choice.ts";

/** What a robot shows of itself to someone who only listens. */
export interface Discovery {
  readonly url: string;
  readonly graph: RosGraph;
  readonly arms: Arms;
  /** That of the chosen arm. */
  readonly description: PublishedUrdf & { readonly text: string };
  /** The positions heard on each topic of joint states. */
  readonly jointStates: ReadonlyMap<string, Readonly<Record<string, number>>>;
  /** The topics of type Detection3DArray that are not another arm's. */
  readonly detections: readonly string[];
  /** The class ids that were heard on each of those. */
  readonly classes: ReadonlyMap<string, ReadonlySet<string>>;
  /** The edges that were heard on each TF topic. */
  readonly frames: ReadonlyMap<string, readonly Pick<Edge, "frame" | "parent">[]>;
}

/** ROS takes seconds to discover a graph, and tags are not in every frame. */
const SECONDS = { reply: 3, description: 10, listening: 1.5 };

/** Tried where there is no rosapi to list the actions. */
const STOCK_ACTIONS = [
  STANDARD_NAME.armAction,
  "/scaled_joint_trajectory_controller/follow_joint_trajectory",
  "/joint_trajectory_controller/follow_joint_trajectory",
  STANDARD_NAME.gripperAction,
  "/robotiq_gripper_controller/gripper_cmd",
];

/** `arm` chooses among several arms. */
export async function discover(url: string, signal: AbortSignal, arm?: string): Promise<Discovery> {
  const timeout = { seconds: SECONDS.reply, signal };
  await using ros = await RosbridgeConnection.open(url, timeout).catch((cause) => {
    if (!(cause instanceof Fault)) throw cause;
    const cure = "Start it with `ros2 launch rosbridge_server rosbridge_websocket_launch.xml address:=127.0.0.1`.";
    throw new InputError(`No rosbridge answers at ${url}. ${cure}`, { cause });
  });
  const asked = new Map<string, Promise<Discovery["description"] | InputError>>();
  const describe = (graph: RosGraph) =>
    Promise.all(
      topicsOfUrdfIn(graph).map((topic) =>
        asked.get(topic) ?? asked.set(topic, descriptionOrErrorOn(ros, graph, topic, signal)).get(topic)!
      ),
    );
  await describe(await readGraph(ros, timeout));
  // A bridge that has just started knows more of the graph by now.
  const listed = await readGraph(ros, timeout), answers = await describe(listed);
  const graph = {
    ...listed,
    actions: listed.actions.length > 0 ? listed.actions : await stockActionsOn(ros, signal),
  };
  const descriptions = answers.flatMap((answer) => answer instanceof InputError ? [] : [answer]);
  const found = armsIn(graph, descriptions);
  // A controller whose own description is missing must not be given another robot's.
  const isNeeded = (topic: string) =>
    armActionsIn(graph).some((it) => robotNamespaceOf(graph, it) === namespaceOf(topic));
  const error = answers.find((answer, index) =>
    answer instanceof InputError && (found.length === 0 || isNeeded(topicsOfUrdfIn(graph)[index]!))
  );
  if (error) throw error;
  const arms = chooseArm(found, arm), heard = await listen(ros, graph, signal);
  const description = descriptions.find((each) => each === arms.own.description)!;
  return { url, graph, arms, description, ...heard, detections: ownFirst(heard.detections, arms) };
}

function topicsOfUrdfIn(graph: RosGraph): string[] {
  const topics = descriptionTopicsIn(graph);
  return topics.length > 0 ? topics : [STANDARD_NAME.description];
}

async function descriptionOrErrorOn(ros: RosbridgeConnection, graph: RosGraph, topic: string, signal: AbortSignal) {
  const wrong = wrongTypeOf(graph, topic, ROS_TYPE.string);
  if (wrong) return new InputError(wrong);
  try {
    const text = await descriptionOn(ros, topic, { seconds: SECONDS.description, signal });
    return { topic, text, urdf: parseUrdf(text) };
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

async function stockActionsOn(ros: RosbridgeConnection, signal: AbortSignal): Promise<string[]> {
  const served = await Promise.all(
    STOCK_ACTIONS.map((action) => serves(ros, action, { seconds: SECONDS.reply, signal }).catch(ignoreFault)),
  );
  return STOCK_ACTIONS.filter((_, index) => served[index]);
}

async function listen(ros: RosbridgeConnection, graph: RosGraph, signal: AbortSignal) {
  const jointTopics = hearJointTopics(ros, graph, [STANDARD_NAME.jointStates]);
  const frames = [...new Set([STANDARD_NAME.tf, ...tfTopicsIn(graph)])].map((topic) => {
    const edges = new Map<string, Edge>();
    new TfTree().follow(ros, [topic], (more) => more.forEach((edge) => edges.set(edge.frame, edge)));
    return [topic, edges] as const;
  });
  const detections = new Set(topicsOfType(graph, ROS_TYPE.detections)), classes = new Map<string, Set<string>>();
  for (const name of graph.topics.size === 0 ? [STANDARD_NAME.detections] : detections) {
    ros.subscribe({ name, type: ROS_TYPE.detections }, detectionsSchema, (message) => {
      detections.add(name);
      classes.set(name, new Set([...classes.get(name) ?? [], ...message.detections.map(classOf)]));
    });
  }
  await ros.until(() => false, { seconds: SECONDS.listening, signal });
  if (graph.topics.size > 0) await askWhoPublishes(ros, jointTopics, { seconds: SECONDS.reply, signal });
  return {
    jointStates: positionsByTopic(jointTopics),
    detections: [...detections],
    classes,
    frames: new Map(frames.map(([topic, edges]) => [topic, [...edges.values()]])),
  };
}
