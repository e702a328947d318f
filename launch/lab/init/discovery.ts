import { parseUrdf } from "../../../arm/urdf/urdf.ts";
import { descriptionOn } from "../../../bridge/robot_io.ts";
import { serves } from "../../../bridge/rosbridge/action_server.ts";
import { RosbridgeConnection } from "../../../bridge/rosbridge/connection.ts";
import { ROS_TYPE, STANDARD_NAME } from "../../../bridge/rosbridge/messages.ts";
import { Fault, ignoreFault, InputError } from "../../../intents/errors.ts";
import { type Edge, TfTree } from "../../../perception/camera/tf.ts";
import { detectionsSchema } from "../../../perception/messages.ts";
import { classOf } from "../../../perception/sources/detections.ts";
import { armActionsIn, armsIn, descriptionTopicsIn, namespaceOf, ownFirst, robotNamespaceOf } from "../arms.ts";
import type { Arms, FoundArm, PublishedUrdf } from "../arms.ts";
import { readGraph, type RosGraph, tfTopicsIn, topicsOfType, wrongTypeOf } from "../graph.ts";
import { askWhoPublishes, hearJointTopics, positionsByTopic } from "../joint_topics.ts";
import { FEWEST_JOINTS } from "../urdf_arms.ts";
import { type CameraFrames, hearCameraFrames } from "./cameras.ts";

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
  readonly cameraFrames?: CameraFrames;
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
        asked.getOrInsertComputed(topic, () => descriptionOrErrorOn(ros, graph, topic, signal))
      ),
    );
  await describe(await readGraph(ros, timeout));
  // A bridge that has just started knows more of the graph by now.
  const listed = await readGraph(ros, timeout), answers = await describe(listed);
  const graph = { ...listed, actions: listed.actions.length > 0 ? listed.actions : await stockActionsOn(ros, signal) };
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
  const cameraFrames = hearCameraFrames(ros, graph);
  await ros.until(() => false, { seconds: SECONDS.listening, signal });
  if (graph.topics.size > 0) await askWhoPublishes(ros, jointTopics, { seconds: SECONDS.reply, signal });
  return {
    jointStates: positionsByTopic(jointTopics),
    detections: [...detections],
    classes,
    cameraFrames,
    frames: new Map(frames.map(([topic, edges]) => [topic, [...edges.values()]])),
  };
}

/** The arm that `--arm` names, or the only one that can be driven. Throws an `InputError` that lists the choices. */
export function chooseArm(arms: readonly FoundArm[], wanted: string | undefined): Arms {
  if (arms.length === 0) {
    throw new InputError("The robot's URDF has no joint of an arm. Check what robot_state_publisher is given.");
  }
  const whole = orAll(arms, ({ joints }) => joints.length >= FEWEST_JOINTS);
  const matches = wanted === undefined
    ? orAll(whole, ({ actions }) => actions.length > 0)
    : arms.filter((arm) => namesOf(arm).some((name) => bare(name) === bare(wanted)));
  const [own] = matches;
  if (own && matches.length === 1) return { own, others: arms.filter((arm) => arm !== own) };
  const problem = wanted === undefined
    ? `There are ${whole.length} arms here.`
    : `${JSON.stringify(wanted)} names ${own ? "more than one arm" : "no arm"}.`;
  const lines = whole.map((arm) => `  --arm ${labelOf(arm, arms)}: ${summaryOf(arm)}`);
  throw new InputError([`${problem} Choose one:`, ...lines].join("\n"));
}

/** The plainest name that tells an arm from the others. */
export function labelOf(arm: FoundArm, arms: readonly FoundArm[]): string {
  const taken = arms.filter((other) => other !== arm).flatMap(namesOf).map(bare);
  return namesOf(arm).find((name) => !taken.includes(bare(name))) ?? arm.description.topic;
}

function namesOf({ namespace, words, actions, joints, description }: FoundArm): string[] {
  const names = joints.map(({ name }) => name), [first = ""] = names;
  const prefixes = [...first.matchAll(/[_/]/g)].map(({ index }) => first.slice(0, index + 1))
    .filter((prefix) => names.every((name) => name.startsWith(prefix))).map(bare);
  const own = [...prefixes, ...words, ...actions.map(namespaceOf), ...actions];
  return [
    ...namespace ? [namespace] : [],
    ...own,
    description.topic,
    ...names,
    `${namespace}/${first}`,
    namespace || "/",
  ];
}

function summaryOf({ joints, description, actions }: FoundArm): string {
  const drive = actions.length > 0 ? `driven by ${actions.join(" or ")}` : "with no controller";
  return `${joints[0]!.name} to ${joints.at(-1)!.name} of ${description.topic}, ${drive}`;
}

const bare = (name: string): string => name.replace(/^\/|[_/]$/g, "");

const orAll = <T>(items: readonly T[], test: (item: T) => boolean): readonly T[] =>
  items.some(test) ? items.filter(test) : items;
