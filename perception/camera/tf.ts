import { compose, fromXyzRpy, IDENTITY, invert, type Transform } from "../../arm/kinematics/transform.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import { type RosListener, toSeconds } from "../../system/ros.ts";
import { fromRos, isNumeric, TF, type TfMessage, tfMessageSchema } from "../messages.ts";
import type { PerceptionProfile } from "../settings.ts";

export const transformOf = ({ xyz, rpy }: { xyz: Vec3; rpy: Vec3 }): Transform => fromXyzRpy(xyz, rpy);

/** tf2 has no leading slash, but some publishers and URDFs still write one. */
export const frameName = (name: string): string => name.replace(/^\//, "");

/** The TF frame of a link of the URDF: by default, that of the base. */
export const linkFrameOf = ({ base, perception }: PerceptionProfile, link = base): string =>
  frameName(perception.frame_prefix + frameName(link));

/** One edge of the TF tree. `time` is on the robot's clock. */
export interface Edge {
  readonly frame: string;
  readonly parent: string;
  readonly transform: Transform;
  readonly time: number;
}

/** Without those that hold a NaN. */
function edgesOf({ transforms }: TfMessage): Edge[] {
  return transforms.flatMap(({ header, child_frame_id, transform: { translation, rotation } }) => {
    if (!isNumeric(translation) || !isNumeric(rotation)) return [];
    const ends = { frame: frameName(child_frame_id), parent: frameName(header.frame_id) };
    return { ...ends, transform: fromRos(translation, rotation), time: toSeconds(header.stamp) };
  });
}

/** How much of each edge's past is kept, in seconds. A camera on the arm has moved on by the time that it reports. */
const HISTORY = 1;
/** By how much a stamp may be ahead of the robot's clock, in seconds. TF may arrive before the joints of its moment. */
const AHEAD = 0.1;

export class TfTree {
  /** By frame, oldest first. */
  readonly #history = new Map<string, Edge[]>();

  /** `clock` gives the robot's time, if it is known. */
  constructor(private readonly clock: () => number | undefined = () => undefined) {}

  follow(ros: RosListener, topics: readonly string[], onEdges?: (edges: readonly Edge[]) => void): void {
    for (const name of topics) {
      ros.subscribe({ name: `${name}_static`, type: TF.type, latched: true }, tfMessageSchema, (message) => {
        for (const edge of edgesOf(message)) this.take({ ...edge, time: 0 });
      });
      ros.subscribe({ name, type: TF.type }, tfMessageSchema, (message) => {
        const edges = edgesOf(message);
        for (const edge of edges) this.take(edge);
        onEdges?.(edges);
      });
    }
  }

  take(given: Edge): void {
    const edge = { ...given, frame: frameName(given.frame), parent: frameName(given.parent) };
    const known = this.#history.get(edge.frame) ?? [];
    // One stamp from the future would otherwise freeze its edge until then.
    if (known.some(({ time }) => time > edge.time && time <= (this.clock() ?? Infinity) + AHEAD)) return;
    const past = known.filter(({ time }) => time < edge.time && time > edge.time - HISTORY);
    this.#history.set(edge.frame, [...past, edge]);
  }

  /** Where `frame` lies in `reference`, if the tree joins them: now, or as it was last published by a time. */
  locate(frame: string, reference: string, time = Infinity): Transform | undefined {
    const above = this.#ancestors(frameName(reference), time);
    for (const [ancestor, transform] of this.#ancestors(frameName(frame), time)) {
      const other = above.get(ancestor);
      if (other) return compose(invert(other), transform);
    }
  }

  /** A frame's pose in itself and in each frame above it, nearest first. */
  #ancestors(frame: string, time: number): Map<string, Transform> {
    const poses = new Map([[frame, IDENTITY]]);
    const edgeTo = (child: string) => {
      const past = this.#history.get(child);
      return past?.findLast((edge) => edge.time <= time) ?? past?.[0];
    };
    let edge = edgeTo(frame);
    while (edge && !poses.has(edge.parent)) {
      poses.set(edge.parent, compose(edge.transform, poses.get(edge.frame)!));
      edge = edgeTo(edge.parent);
    }
    return poses;
  }
}
