/** A depth camera's topics as a stream of images. */
import { InputError } from "../../intents/errors.ts";
import { type RosListener, toSeconds } from "../../system/ros.ts";
import {
  CAMERA_INFO,
  type CameraInfo,
  cameraInfoSchema,
  compressedImageSchema,
  IMAGE,
  imageSchema,
} from "../messages.ts";
import { ImageAssembler } from "./assembly.ts";
import type { ImageMessage } from "./decoding.ts";
import type { StampedImage } from "./image.ts";
import { Pairing } from "./pairing.ts";
import { cameraTopics, HOW_TO_ALIGN, infoBeside, type RgbdSettings } from "./settings.ts";

/** All are called from within the socket's handler of a message. */
export interface ImageListener {
  /** Never twice for one stamp. While it is slower than the camera, images are passed over. */
  onImage(image: StampedImage): void;
  /** Why there is no image, and the cure. It is told again for as long as that lasts. */
  onProblem(text: string): void;
  /** The depth that was last given to `onImage` has come again, as from a simulator whose clock stands. */
  onRepeat?(time: number): void;
}

export interface ImageStream {
  /** Which topics have sent nothing yet, and the cure. It is for when a wait for the first image comes to nothing. */
  silence(): string | undefined;
}

/**
 * After an image, none is decoded for this share of the time that it took. rosbridge sends without back pressure,
 * so what piled up meanwhile must be read and dropped.
 */
const REST = 0.5;

/** A topic counts as silent once the others have sent what they would in this many seconds at `max_rate`. */
const PATIENCE = 2;

/** `ros` should be a socket of its own, opened `FOR_IMAGES`. */
export function openImageStream(ros: RosListener, settings: RgbdSettings, listener: ImageListener): ImageStream {
  const topics = cameraTopics(settings), maxRate = settings.max_rate;
  const assembler = new ImageAssembler(settings), pairing = new Pairing<ImageMessage>();
  const heard = { depth: 0, colour: 0, info: 0 };
  let info: CameraInfo | undefined, depthInfo: CameraInfo | undefined;
  let given: number | undefined, restsUntil = 0;

  function silence(): string | undefined {
    const silent = (["depth", "colour", "info"] as const).filter((kind) => heard[kind] === 0);
    if (silent.length === 0) return undefined;
    const cure = silent[0] === "depth" && heard.colour > 0
      ? `The driver may not be aligning its depth. ${HOW_TO_ALIGN}`
      : "Check that the camera's driver runs, and the names under `perception` against `ros2 topic list`";
    const problem = ros.problem ? ` (${ros.problem})` : "";
    return `Nothing has come on ${silent.map((kind) => topics[kind].name).join(" or ")}${problem}. ${cure}`;
  }

  function unpaired(): string | undefined {
    const silent = silence(), skew = pairing.depth.newest - pairing.colour.newest;
    if (silent) return Math.max(...Object.values(heard)) > PATIENCE * maxRate ? silent : undefined;
    if (!pairing.isStuck) return undefined;
    const side = skew > 0 ? "behind" : "ahead of";
    return `The stamps of ${topics.colour.name} are ${Math.abs(skew).toFixed(2)} s ${side} ` +
      "the depth's, so it has stopped or is on another clock. Restart the driver, with its frames synchronised " +
      "(RealSense: enable_sync:=true. Orbbec: enable_frame_sync:=true)";
  }

  function advance(): void {
    const started = performance.now();
    if (started < restsUntil) return;
    const pair = info && pairing.take();
    if (!info || !pair) return report(unpaired());
    try {
      const image = assembler.assemble({ ...pair, info, depthInfo });
      given = image.time;
      listener.onImage(image);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      report(error.message);
    } finally {
      restsUntil = performance.now() + REST * (performance.now() - started);
    }
  }

  function report(problem: string | undefined): void {
    if (problem) listener.onProblem(problem);
  }

  for (const kind of ["colour", "depth"] as const) {
    const schema = topics[kind].type === IMAGE ? imageSchema : compressedImageSchema;
    ros.subscribe<ImageMessage>({ ...topics[kind], maxRate }, schema, (message) => {
      const time = toSeconds(message.header.stamp);
      heard[kind]++;
      if (kind === "depth" && time === given) {
        if (time > 0) return listener.onRepeat?.(time);
        return report(`The images on ${topics.depth.name} have no stamps. Have their publisher set header.stamp`);
      }
      pairing[kind].add({ time, message });
      advance();
    });
  }
  const besideDepth = { name: infoBeside(topics.depth.name), type: CAMERA_INFO, maxRate };
  if (besideDepth.name !== topics.info.name) ros.subscribe(besideDepth, cameraInfoSchema, (it) => depthInfo = it);
  ros.subscribe({ ...topics.info, maxRate }, cameraInfoSchema, (message) => {
    heard.info++;
    info = message;
    advance();
  });
  return { silence };
}
