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
