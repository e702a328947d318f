/** Makes one image of a camera's messages. */
import { InputError } from "../../intents/errors.ts";
import { toSeconds } from "../../system/ros.ts";
import { frameName } from "../camera/tf.ts";
import type { CameraInfo } from "../messages.ts";
import { median } from "../segmentation/statistics.ts";
import { decodeColour, decodeDepth, type ImageMessage } from "./decoding.ts";
import type { Intrinsics, StampedImage } from "./image.ts";
import { distortionOf, hasShapeOf, intrinsicsOf, isRectified, pixelMap, reduced, resized, type Size } from "./lens.ts";
import { cameraTopics, HOW_TO_ALIGN, infoBeside, rawTopicOf, type RgbdSettings } from "./settings.ts";

export interface CameraMessages {
  readonly depth: ImageMessage;
  readonly colour: ImageMessage;
  readonly info: CameraInfo;
  /** The one beside the depth topic, which not every driver sends. */
  readonly depthInfo?: CameraInfo | undefined;
}

interface Maps {
  /** All that they were made from. */
  readonly key: string;
  readonly intrinsics: Intrinsics;
  readonly depth: Int32Array;
  readonly colour: Int32Array;
}

/** The median depth of any view indoors lies between these, in metres. */
const PLAUSIBLE = { nearest: 0.02, furthest: 20 };

/** Two calibrations of one lens differ by less than this share of the image's width. */
const SAME_LENS = 0.01;

const frameOf = ({ header }: ImageMessage): string => frameName(header.frame_id);

function about<T>(topic: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw cause instanceof InputError ? new InputError(`${topic}: ${cause.message}`, { cause }) : cause;
  }
}

export class ImageAssembler {
  readonly #topics: ReturnType<typeof cameraTopics>;
  #maps: Maps | undefined;

  constructor(private readonly settings: RgbdSettings) {
    this.#topics = cameraTopics(settings);
  }

  /** Throws an `InputError` that names the cause and the cure. */
  assemble(messages: CameraMessages): StampedImage {
    const topics = this.#topics, frameId = frameOf(messages.depth), colourFrame = frameOf(messages.colour);
    if (frameId !== colourFrame) throw this.#unaligned(`its frame is "${frameId}", and the colour's "${colourFrame}"`);
    const rawDepth = about(topics.depth.name, () => decodeDepth(messages.depth, this.settings.depth_scale));
    about(topics.depth.name, () => checkUnits(rawDepth.data));
    const rawColour = about(topics.colour.name, () => decodeColour(messages.colour));

    const maps = this.#mapsFor(messages, rawDepth, rawColour), { data: depths } = rawDepth, { data: rgb } = rawColour;
    const depth = new Float32Array(maps.depth.length), colour = new Uint8Array(3 * depth.length);
    for (let i = 0; i < depth.length; i++) {
      const pixel = maps.depth[i]!, from = 3 * maps.colour[i]!;
      if (pixel < 0 || from < 0) continue;
      depth[i] = depths[pixel]!;
      colour[3 * i] = rgb[from]!, colour[3 * i + 1] = rgb[from + 1]!, colour[3 * i + 2] = rgb[from + 2]!;
    }
    return { intrinsics: maps.intrinsics, colour, depth, time: toSeconds(messages.depth.header.stamp), frameId };
  }

  #mapsFor({ info, depthInfo }: CameraMessages, depth: Size, colour: Size): Maps {
    const sizes = [depth, colour].map(({ width, height }) => `${width} x ${height}`);
    const key = JSON.stringify([sizes, { ...info, header: 0 }, { ...depthInfo, header: 0 }]);
    if (this.#maps?.key === key) return this.#maps;

    if (!hasShapeOf(depth, colour)) throw this.#unaligned(`it has ${sizes[0]} pixels, and the colour ${sizes[1]}`);
    const topics = this.#topics, rectified = isRectified(rawTopicOf(topics.colour.name));
    const ofColour = about(topics.info.name, () => intrinsicsOf(info, rectified, colour));
    const ofDepth = resized(ofColour, depth);
    if (depthInfo?.k[0]) {
      const own = about(infoBeside(topics.depth.name), () => intrinsicsOf(depthInfo, rectified));
      const [stated, needed] = [resized(own, depth), ofDepth].map(({ fx, fy, cx, cy }) => [fx, fy, cx, cy]);
      if (stated!.some((value, i) => Math.abs(value - needed![i]!) > SAME_LENS * depth.width)) {
        const [a, b] = [stated!, needed!].map((values) => values.map(Math.round).join(", "));
        throw this.#unaligned(`its fx, fy, cx and cy are ${a}, and the colour's are ${b}`);
      }
    }
    const distort = rectified ? undefined : about(topics.info.name, () => distortionOf(info));
    const intrinsics = reduced(ofDepth);
    return this.#maps = {
      key,
      intrinsics,
      depth: pixelMap(intrinsics, ofDepth, distort),
      colour: pixelMap(intrinsics, ofColour, distort),
    };
  }

  #unaligned(sign: string): InputError {
    return new InputError(`${this.#topics.depth.name} is not aligned to the colour: ${sign}. ${HOW_TO_ALIGN}`);
  }
}

function checkUnits(depth: Float32Array): void {
  const sample: number[] = [];
  for (let i = 0; i < depth.length; i += 101) if (depth[i]) sample.push(depth[i]!);
  const usual = median(sample);
  if (sample.length === 0 || (usual > PLAUSIBLE.nearest && usual < PLAUSIBLE.furthest)) return;
  throw new InputError(
    `its median depth is ${Number(usual.toPrecision(3))} m, so its units are wrong. RealSense and Orbbec send ` +
      "millimetres as 16UC1, and ZED metres as 32FC1. For any other unit, set perception.depth_scale to it, in metres",
  );
}
