/** The ROS 2 messages that only perception reads. */
import { z } from "zod";
import { fromQuaternion, type Transform } from "../arm/kinematics/transform.ts";
import { header, text } from "../system/ros.ts";

export const TF = { name: "/tf", type: "tf2_msgs/msg/TFMessage" } as const;
export const DETECTIONS = { name: "/detections", type: "vision_msgs/msg/Detection3DArray" } as const;

/** rosbridge writes NaN as null, and one such number must not spoil the rest of its message. */
const reading = z.number().nullable().transform((value) => value ?? NaN).default(0);
const vector = z.object({ x: reading, y: reading, z: reading }).prefault({});
const quaternion = z.object({ x: reading, y: reading, z: reading, w: reading.default(1) }).prefault({});
const pose = z.object({ position: vector, orientation: quaternion }).prefault({});

export function fromRos({ x, y, z }: z.infer<typeof vector>, turn: z.infer<typeof quaternion>): Transform {
  return fromQuaternion([x, y, z], [turn.x, turn.y, turn.z, turn.w]);
}

export const isNumeric = (value: Record<string, number>): boolean => Object.values(value).every(Number.isFinite);

export const tfMessageSchema = z.object({
  transforms: z.array(z.object({
    header,
    child_frame_id: text,
    transform: z.object({ translation: vector, rotation: quaternion }).prefault({}),
  })).default([]),
});
export type TfMessage = z.infer<typeof tfMessageSchema>;

export const detectionsSchema = z.object({
  header,
  detections: z.array(z.object({
    header,
    id: text,
    results: z.array(z.object({
      hypothesis: z.object({ class_id: text, score: reading }).prefault({}),
      pose: z.object({ pose }).prefault({}),
    })).default([]),
    bbox: z.object({ center: pose, size: vector }).prefault({}),
  })).default([]),
});
export type Detection3DArray = z.infer<typeof detectionsSchema>;

export const IMAGE = "sensor_msgs/msg/Image";
export const COMPRESSED_IMAGE = "sensor_msgs/msg/CompressedImage";
export const CAMERA_INFO = "sensor_msgs/msg/CameraInfo";

const count = z.int().nonnegative().default(0);
/** A uint8[], which rosbridge writes in base64. It is megabytes long, so nothing here walks over it. */
const base64 = text;

export const imageSchema = z.object({
  header,
  height: count,
  width: count,
  encoding: text,
  is_bigendian: z.union([z.int(), z.boolean()]).default(0),
  /** The length of a row in bytes. */
  step: count,
  data: base64,
});
export type Image = z.infer<typeof imageSchema>;

export const compressedImageSchema = z.object({ header, format: text, data: base64 });
export type CompressedImage = z.infer<typeof compressedImageSchema>;

const readings = z.array(reading).default([]);

export const cameraInfoSchema = z.object({
  header,
  height: count,
  width: count,
  distortion_model: text,
  d: readings,
  k: readings,
  r: readings,
  p: readings,
  binning_x: count,
  binning_y: count,
  roi: z.object({
    x_offset: count,
    y_offset: count,
    height: count,
    width: count,
    do_rectify: z.boolean().default(false),
  }).prefault({}),
});
export type CameraInfo = z.infer<typeof cameraInfoSchema>;
