/** The names and encodings of the makers' camera drivers, as they are by default. */
import type { CameraVendor, RgbdSettings } from "../settings.ts";

export interface CameraDriver {
  readonly node: string;
  readonly colour: { readonly topic: string; readonly encoding: "rgb8" | "bgra8" };
  /** `aligned` is to the colour. `raw` is the depth sensor's own, and has the same name where it is either or. */
  readonly depth: { readonly aligned: string; readonly raw: string; readonly encoding: "16UC1" | "32FC1" };
  /** In TF: the camera's body, and the optical frames of its two sensors. */
  readonly frames: { readonly body: string; readonly colour: string; readonly depth: string };
}

const FRAMES = { body: "camera_link", colour: "camera_color_optical_frame", depth: "camera_depth_optical_frame" };
const ZED_DEPTH = "/zed/zed_node/depth/depth_registered";

const DRIVERS: Readonly<Record<CameraVendor, CameraDriver>> = {
  realsense: {
    node: "/camera/camera",
    colour: { topic: "/camera/camera/color/image_raw", encoding: "rgb8" },
    depth: {
      aligned: "/camera/camera/aligned_depth_to_color/image_raw",
      raw: "/camera/camera/depth/image_rect_raw",
      encoding: "16UC1",
    },
    frames: FRAMES,
  },
  zed: {
    node: "/zed/zed_node",
    colour: { topic: "/zed/zed_node/rgb/color/rect/image", encoding: "bgra8" },
    depth: { aligned: ZED_DEPTH, raw: ZED_DEPTH, encoding: "32FC1" },
    frames: {
      body: "zed_camera_link",
      colour: "zed_left_camera_frame_optical",
      depth: "zed_right_camera_frame_optical",
    },
  },
  orbbec: {
    node: "/camera/camera",
    colour: { topic: "/camera/color/image_raw", encoding: "rgb8" },
    depth: { aligned: "/camera/depth/image_raw", raw: "/camera/depth/image_raw", encoding: "16UC1" },
    frames: FRAMES,
  },
};

export const cameraDriverOf = ({ vendor = "realsense" }: RgbdSettings): CameraDriver => DRIVERS[vendor];

/** Where a driver puts the CameraInfo of an image topic. */
export const infoTopicOf = (image: string): string => image.replace(/[^/]+$/, "camera_info");

/** The raw topics, as the `perception` of a profile names them. */
export function cameraTopicsOf(settings: RgbdSettings): Record<"depth" | "colour" | "camera_info", string> {
  const { colour, depth } = cameraDriverOf(settings);
  return {
    depth: settings.unaligned ? depth.raw : depth.aligned,
    colour: colour.topic,
    camera_info: infoTopicOf(colour.topic),
  };
}
