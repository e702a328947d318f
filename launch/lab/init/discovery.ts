import { parseUrdf, type Urdf } from "../../../arm/urdf.ts";
import { serves } from "../../../bridge/action_server.ts";
import { JointWatch } from "../../../bridge/joint_watch.ts";
import { Link } from "../../../bridge/link.ts";
import { detectionsSchema, ROS_TYPE, STANDARD_NAME } from "../../../bridge/messages.ts";
import { frameName, Frames } from "../../../bridge/perception/frames.ts";
import { classOf } from "../../../bridge/perception/reports.ts";
import { descriptionOn } from "../../../bridge/senses.ts";
import { Fault, InputError } from "../../../intents/errors.ts";
import { quoteAll } from "../../../intents/parse.ts";
import { type Graph, readGraph, topicsOfType } from "../graph.ts";

/** What a robot shows of itself to someone who only listens. */
export interface Discovery {
  readonly url: string;
  readonly graph: Graph;
  readonly description: { readonly topic: string; readonly urdf: Urdf };
  /** The positions heard on each topic of joint states. */
  readonly jointStates: ReadonlyMap<string, Readonly<Record<string, number>>>;
  /** The topics of type Detection3DArray. */
  readonly detections: readonly string[];
  /** The class ids that were heard on each of those. */
  readonly classes: ReadonlyMap<string, ReadonlySet<string>>;
  /** Frames at the ends of the TF tree that come and go, and are no part of the robot: tags, most likely. */
  readonly looseFrames: readonly string[];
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

export async function discover(url: string, signal: AbortSignal): Promise<Discovery> {
  const patience = { seconds: SECONDS.reply, signal };
  const link = await Link.open(url, patience).catch((cause) => {
    if (!(cause instanceof Fault)) throw cause;
    const cure = "Start it with `ros2 launch rosbridge_server rosbridge_websocket_launch.xml address:=127.0.0.1`.";
    throw new InputError(`No rosbridge answers at ${url}. ${cure}`, { cause });
  });
  try {
    const topic = descriptionTopicIn(await readGraph(link, patience));
    const text = await descriptionOn(link, topic, { seconds: SECONDS.description, signal });
    // A bridge that has just started knows more of the graph by now.
    const graph = await readGraph(link, patience), urdf = parseUrdf(text);
    const actions = graph.actions.length > 0 ? graph.actions : await stockActionsOn(link, signal);
    return {
      url,
      graph: { ...graph, actions },
      description: { topic, urdf },
      ...await listen(link, graph, urdf, signal),
    };
  } finally {
    await link.close();
  }
}

/** Each joint's position, and the first topic that it was heard on. Throws an `InputError` if some were silent. */
export function readingsOf(
  { jointStates }: Discovery,
  joints: readonly string[],
): { topic: string; position: number }[] {
  const heard = [...jointStates].flatMap(([topic, positions]) =>
    Object.entries(positions).map(([joint, position]) => ({ joint, topic, position }))
  );
  const readingOf = (joint: string) => heard.find((reading) => reading.joint === joint);
  const silent = joints.filter((joint) => !readingOf(joint));
  if (silent.length === 0) return joints.flatMap((joint) => readingOf(joint) ?? []);
  throw new InputError(
    `No position came for ${quoteAll(silent)} on ${[...jointStates.keys()].join(" or ")}. ` +
      "Start the robot's driver and its joint_state_broadcaster, and run this again.",
  );
}

function descriptionTopicIn(graph: Graph): string {
  const topics = topicsOfType(graph, ROS_TYPE.string).filter((name) => name.endsWith(STANDARD_NAME.description));
  return topics.toSorted((a, b) => a.length - b.length)[0] ?? STANDARD_NAME.description;
}

async function stockActionsOn(link: Link, signal: AbortSignal): Promise<string[]> {
  const served = await Promise.all(
    STOCK_ACTIONS.map((action) =>
      serves(link, action, { seconds: SECONDS.reply, signal }).catch((error) => {
        if (!(error instanceof Fault)) throw error;
      })
    ),
  );
  return STOCK_ACTIONS.filter((_, index) => served[index]);
}

async function listen(link: Link, graph: Graph, urdf: Urdf, signal: AbortSignal) {
  // Commands for joints are of the same type as their states.
  const listed = topicsOfType(graph, ROS_TYPE.jointState).filter((name) => name.endsWith("joint_states"));
  const watches = [...new Set([STANDARD_NAME.jointStates, ...listed])].map((topic) =>
    [topic, JointWatch.on(link, [topic])] as const
  );
  // A frame that has children is a camera or a mount, and no tag.
  const children = new Set<string>(), known = new Set(urdf.links.map(({ name }) => frameName(name)));
  new Frames().follow(link, [STANDARD_NAME.tf], (edges) => {
    for (const { frame, parent } of edges) {
      children.add(frame);
      known.add(parent);
    }
  });
  const detections = new Set(topicsOfType(graph, ROS_TYPE.detections)), classes = new Map<string, Set<string>>();
  for (const name of graph.topics.size === 0 ? [STANDARD_NAME.detections] : detections) {
    link.subscribe({ name, type: ROS_TYPE.detections }, detectionsSchema, (message) => {
      detections.add(name);
      classes.set(name, new Set([...classes.get(name) ?? [], ...message.detections.map(classOf)]));
    });
  }
  await link.until(() => false, { seconds: SECONDS.listening, signal });
  return {
    jointStates: new Map(watches.map(([topic, watch]) => [topic, watch.positions])),
    detections: [...detections],
    classes,
    looseFrames: [...children.difference(known)].sort(new Intl.Collator("en", { numeric: true }).compare),
  };
}
