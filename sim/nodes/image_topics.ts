import { CAMERA_INFO, COMPRESSED_IMAGE, IMAGE } from "../../perception/messages.ts";
import type { RgbdCamera } from "../camera/camera.ts";
import { type CameraDriver, infoTopicOf } from "../drivers/cameras.ts";
import type { Graph } from "../rosbridge/graph.ts";
import type { Topic } from "../rosbridge/topic.ts";
import {
  cameraInfoMessage,
  colourMessage,
  compressedDepthMessage,
  depthMessage,
  type Exposure,
  jpegMessage,
} from "./image_messages.ts";
import { headerOf } from "./publisher.ts";

/** One frame. Its messages are made when someone first listens, so the world must not have changed by then. */
export interface Shot {
  readonly time: number;
  /** Its number in the episode, which fixes its noise. */
  readonly number: number;
  readonly encoded: Map<Topic, string>;
}

interface Feed {
  readonly topic: Topic;
  readonly make: (shot: Shot) => unknown;
}

/** A camera's topics. Each image has its CameraInfo and its compressed twin beside it. */
export class ImageTopics {
  readonly #feeds: Feed[] = [];

  constructor(private readonly graph: Graph, private readonly driver: CameraDriver) {}

  /** How many subscriptions they have ever had. */
  get subscriptions(): number {
    return this.#feeds.reduce((sum, { topic }) => sum + topic.subscriptions, 0);
  }

  addColour(camera: RgbdCamera): void {
    const { colour: { topic, encoding }, frames } = this.driver, exposure = this.#addInfo(topic, camera, frames.colour);
    const pixels = ({ number }: Shot) => camera.colour(`${number}`);
    this.#add(topic, IMAGE, (shot) => colourMessage(exposure(shot), encoding, pixels(shot)));
    this.#add(`${topic}/compressed`, COMPRESSED_IMAGE, (shot) => jpegMessage(exposure(shot), encoding, pixels(shot)));
  }

  addDepth(topic: string, camera: RgbdCamera, frame: string): void {
    const { encoding } = this.driver.depth, exposure = this.#addInfo(topic, camera, frame);
    const pixels = ({ number }: Shot) => camera.depth(`${number}`);
    const compressed = (shot: Shot) => compressedDepthMessage(exposure(shot), encoding, pixels(shot));
    this.#add(topic, IMAGE, (shot) => depthMessage(exposure(shot), encoding, pixels(shot)));
    this.#add(`${topic}/compressedDepth`, COMPRESSED_IMAGE, compressed);
  }

  publish(shot: Shot, { infoOnly = false } = {}): void {
    for (const { topic, make } of this.#feeds) {
      if (!topic.hasSubscribers || (infoOnly && topic.type !== CAMERA_INFO)) continue;
      if (!shot.encoded.has(topic)) shot.encoded.set(topic, topic.encode(make(shot)));
      topic.send(shot.encoded.get(topic)!);
    }
  }

  #addInfo(image: string, { intrinsics }: RgbdCamera, frame: string): (shot: Shot) => Exposure {
    const exposure = ({ time }: Shot): Exposure => ({ header: headerOf(time, frame), intrinsics });
    this.#add(infoTopicOf(image), CAMERA_INFO, (shot) => cameraInfoMessage(exposure(shot)));
    return exposure;
  }

  #add(name: string, type: string, make: Feed["make"]): void {
    const topic = this.graph.advertise(name, type);
    topic.nodes.add(this.driver.node);
    this.#feeds.push({ topic, make });
  }
}
