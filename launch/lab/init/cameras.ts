/** Finds depth cameras among a robot's topics. */
import type { RosListener } from "../../../system/ros.ts";
import { frameName } from "../../../perception/camera/tf.ts";
import { CAMERA_INFO, cameraInfoSchema, COMPRESSED_IMAGE, IMAGE } from "../../../perception/messages.ts";
import { infoBeside, rawTopicOf } from "../../../perception/rgbd/settings.ts";
import { isWithin, namespaceOf } from "../arms.ts";
import { type RosGraph, topicsOfType } from "../graph.ts";

/** The topics are the raw ones, though only their compressed twins may exist. */
export interface FoundCamera {
  /** The namespace that its topics share. */
  readonly namespace: string;
  readonly depth: string;
  readonly colour: string;
  readonly info: string;
  /** It is unknown where neither the frames nor the names tell. */
  readonly isAligned: boolean | undefined;
}

/** The frame that was heard on each topic of CameraInfo. */
export type CameraFrames = ReadonlyMap<string, string>;

/** Words in topics' names, as drivers and image_pipeline use them. */
const WORDS = {
  depth: /depth/,
  aligned: /(?<!un)aligned|registered|to_(rgb|colou?r)/,
  colour: /rgb(?!d)|colou?r/,
  rectified: /rect/,
  neither: /(^|[/_])(infra\d?|ir|confidence|disparity|gr[ae]y|mono|stereo|mask|unaligned|undistorted)([/_]|$)/,
};

/** Fills as messages come. Images themselves are too large to listen to. */
export function hearCameraFrames(ros: RosListener, graph: RosGraph): CameraFrames {
  const frames = new Map<string, string>();
  for (const name of topicsOfType(graph, CAMERA_INFO)) {
    const topic = { name, type: CAMERA_INFO, maxRate: 2 };
    ros.subscribe(topic, cameraInfoSchema, ({ header }) => frames.set(name, frameName(header.frame_id)));
  }
  return frames;
}

/** The best colour and depth of each camera, with the aligned ones first. */
export function camerasIn(graph: RosGraph, frames: CameraFrames = new Map()): FoundCamera[] {
  const images = new Set([IMAGE, COMPRESSED_IMAGE].flatMap((type) => topicsOfType(graph, type)).map(rawTopicOf));
  const infos = topicsOfType(graph, CAMERA_INFO);
  const pairs = [...images].flatMap((depth) =>
    [...images].flatMap((colour) => {
      const namespace = sharedNamespace(depth, colour), own = (topic: string) => topic.slice(namespace.length);
      const info = [infoBeside(colour), `${namespace}/camera_info`].find((name) => infos.includes(name));
      const isPair = WORDS.depth.test(own(depth)) && !WORDS.depth.test(own(colour)) &&
        ![depth, colour].some((topic) => WORDS.neither.test(own(topic)));
      if (!isPair || !info) return [];
      const [depthFrame, colourFrame] = [infoBeside(depth), info].map((topic) => frames.get(topic));
      const byName = WORDS.aligned.test(own(depth)) || infoBeside(depth) === info || undefined;
      const isAligned = depthFrame && colourFrame ? depthFrame === colourFrame : byName;
      // Depth is registered to rectified colour, while the vendors that say "aligned" align it to the raw one.
      const lensesMatch = WORDS.rectified.test(own(colour)) === /registered/.test(own(depth));
      const merit = 4 * Number(isAligned ?? 0.5) + Number(lensesMatch) + Number(WORDS.colour.test(own(colour))) / 2 +
        Number(/rgb/.test(own(colour))) / 4;
      return [{ camera: { namespace, depth, colour, info, isAligned }, merit }];
    })
  );
  // Depth goes with the colour that is nearest in name. Any further off is another camera's.
  const near = pairs.filter(({ camera: { depth, namespace } }) =>
    !pairs.some(({ camera }) => camera.depth === depth && camera.namespace.length > namespace.length)
  );
  const ranked = near.sort((a, b) => b.merit - a.merit).map(({ camera }) => camera);
  return [...Map.groupBy(ranked, ({ namespace }) => namespace).values()].map(([best]) => best!);
}

function sharedNamespace(a: string, b: string): string {
  let namespace = namespaceOf(a);
  while (namespace && !isWithin(b, namespace)) namespace = namespaceOf(namespace);
  return namespace;
}
