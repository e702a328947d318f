import { compose, fromQuaternion, IDENTITY, invert, type Transform } from "../../arm/transform.ts";
import type { Link } from "../link.ts";
import {
  type Quaternion,
  ROS_TYPE,
  STANDARD_NAME,
  type TfMessage,
  tfMessageSchema,
  toSeconds,
  type Vector,
} from "../messages.ts";

export function fromRos({ x, y, z }: Vector, turn: Quaternion): Transform {
  return fromQuaternion([x, y, z], [turn.x, turn.y, turn.z, turn.w]);
}

/** tf2 has no leading slash, but some publishers and URDFs still write one. */
export const frameName = (name: string): string => name.replace(/^\//, "");

/** One edge of the TF tree. `time` is on the robot's clock. */
export interface Edge {
  readonly frame: string;
  readonly parent: string;
  readonly transform: Transform;
  readonly time: number;
}

export function edgesOf({ transforms }: TfMessage): Edge[] {
  return transforms.map(({ header, child_frame_id, transform }) => ({
    frame: frameName(child_frame_id),
    parent: frameName(header.frame_id),
    transform: fromRos(transform.translation, transform.rotation),
    time: toSeconds(header.stamp),
  }));
}

/** The latest TF tree. No history is needed: the table is only looked at while the arm is still. */
export class Frames {
  readonly #edges = new Map<string, Edge>();

  get names(): string[] {
    return [...new Set([...this.#edges.values()].flatMap(({ frame, parent }) => [parent, frame]))];
  }

  follow(link: Link, onEdges?: (edges: readonly Edge[]) => void): void {
    link.subscribe({ name: STANDARD_NAME.tfStatic, type: ROS_TYPE.tf, latched: true }, tfMessageSchema, (message) => {
      for (const edge of edgesOf(message)) this.take({ ...edge, time: 0 });
    });
    link.subscribe({ name: STANDARD_NAME.tf, type: ROS_TYPE.tf }, tfMessageSchema, (message) => {
      const edges = edgesOf(message);
      for (const edge of edges) this.take(edge);
      onEdges?.(edges);
    });
  }

  take(given: Edge): void {
    const edge = { ...given, frame: frameName(given.frame), parent: frameName(given.parent) };
    if (edge.time >= (this.#edges.get(edge.frame)?.time ?? 0)) this.#edges.set(edge.frame, edge);
  }

  /** Where `frame` lies in `reference`, if the tree joins them. */
  locate(frame: string, reference: string): Transform | undefined {
    const above = this.#ancestors(frameName(reference));
    for (const [ancestor, transform] of this.#ancestors(frameName(frame))) {
      const other = above.get(ancestor);
      if (other) return compose(invert(other), transform);
    }
    return undefined;
  }

  /** A frame's pose in itself and in each frame above it, nearest first. */
  #ancestors(frame: string): Map<string, Transform> {
    const poses = new Map([[frame, IDENTITY]]);
    let edge = this.#edges.get(frame);
    while (edge && !poses.has(edge.parent)) {
      poses.set(edge.parent, compose(edge.transform, poses.get(edge.frame)!));
      edge = this.#edges.get(edge.parent);
    }
    return poses;
  }
}
