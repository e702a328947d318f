/** Gazebo's RGB-D camera. It stands where the built-in simulator's does, and Gazebo does all the rest. */
import { globSync } from "node:fs";
import { compose, invert, quaternionOf, type Transform } from "../../arm/kinematics/transform.ts";
import type { ArmSpec } from "../../arm/spec.ts";
import { InputError } from "../../intents/errors.ts";
import type { Table } from "../../intents/scene.ts";
import { intrinsicsOf, mountOf, OPTICAL_FRAME } from "../../sim/camera/mount.ts";

/** The names that ros_gz_bridge would give them, and the `perception` of the profile. */
export const CAMERA_TOPICS = {
  depth: "/camera/depth_image",
  colour: "/camera/image",
  camera_info: "/camera/camera_info",
} as const;

/** Frames in each simulated second. */
const RATE = 5;

/** Where EGL looks for its drivers. */
const EGL_VENDORS = ["/usr/share/glvnd/egl_vendor.d/*.json", "/etc/glvnd/egl_vendor.d/*.json"];

export interface GazeboCamera {
  /** In Gazebo a camera looks along its x axis. */
  readonly pose: Transform;
  readonly width: number;
  readonly height: number;
  /** From left to right, in radians. */
  readonly fieldOfView: number;
  readonly rate: number;
  /** What the node needs to publish it. */
  readonly settings: object;
}

export function cameraOver(table: Table, arm: ArmSpec): GazeboCamera {
  const { pose } = mountOf({}, arm, table), { width, height, fx } = intrinsicsOf({});
  const mount = { position: pose.position, rotation: quaternionOf(pose.rotation) };
  return {
    pose: compose(pose, invert(OPTICAL_FRAME)),
    width,
    height,
    fieldOfView: 2 * Math.atan(width / 2 / fx),
    rate: RATE,
    settings: { topics: CAMERA_TOPICS, rate: RATE, frame: "camera_optical_frame", ...mount },
  };
}

export const hasEglDriver = (): boolean => globSync(EGL_VENDORS).length > 0;

export function checkRenderer(): void {
  if (hasEglDriver()) return;
  throw new InputError(
    "Gazebo's camera needs an EGL driver, and there is none. Mesa's needs no GPU. On Debian or Ubuntu, run: " +
      "sudo apt-get install libegl-mesa0 libgl1-mesa-dri",
  );
}
