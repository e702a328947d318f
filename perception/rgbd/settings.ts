/** The keys of a profile that name a depth camera's topics. */
import { z } from "zod";
import { InputError } from "../../intents/errors.ts";
import { rosName } from "../../system/ros.ts";
import { CAMERA_INFO, COMPRESSED_IMAGE, IMAGE } from "../messages.ts";

export const rgbdSettings = {
  depth: rosName.describe("A depth camera's depth topic, aligned to its colour. It may end in /compressedDepth."),
  colour: rosName.optional().describe("Its colour topic, which `depth` needs. It may end in /compressed."),
  camera_info: rosName.optional().describe("The CameraInfo of the colour images. Default: beside the colour topic."),
  max_rate: z.number().min(0.5).max(100).default(10).describe("The most images a second that rosbridge is asked for."),
  depth_scale: z.number().positive().optional()
    .describe("Metres for each unit of depth. Default: 0.001 for whole numbers, and 1 for floats."),
};
export type RgbdSettings = z.infer<z.ZodObject<typeof rgbdSettings>>;

export interface ImageTopic {
  readonly name: string;
  readonly type: string;
}

/** The name of the raw topic, of which a compressed one is the twin. */
export const rawTopicOf = (name: string): string => name.replace(/\/compressed(Depth)?$/, "");

/** Where image_transport puts the CameraInfo of an image topic. */
export const infoBeside = (name: string): string => rawTopicOf(name).replace(/[^/]+$/, "camera_info");

const imageTopic = (name: string): ImageTopic => ({ name, type: rawTopicOf(name) === name ? IMAGE : COMPRESSED_IMAGE });

/** The three topics that must publish. Throws if the settings cannot work. */
export function cameraTopics(
  { depth, colour, camera_info }: Pick<RgbdSettings, "depth" | "colour" | "camera_info">,
): Record<"depth" | "colour" | "info", ImageTopic> {
  if (!colour || colour === depth) {
    throw new InputError("perception.depth needs perception.colour, the topic of the same camera's colour images");
  }
  const info = { name: camera_info ?? infoBeside(colour), type: CAMERA_INFO };
  return { depth: imageTopic(depth), colour: imageTopic(colour), info };
}

/** How each vendor's driver aligns its depth. */
export const HOW_TO_ALIGN =
  "RealSense: launch with align_depth.enable:=true and use aligned_depth_to_color/image_raw. " +
  "Orbbec: launch with depth_registration:=true. ZED: use depth/depth_registered with the left or rgb rectified image";
