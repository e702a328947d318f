import type { Pose, Vec3 } from "../../intents/geometry.ts";

/** A rotation as its columns: the turned frame's x, y and z axes. */
export type Rotation = readonly [x: Vec3, y: Vec3, z: Vec3];

/** In the order of ROS. */
export type Quaternion = readonly [x: number, y: number, z: number, w: number];

/** Where one frame lies in another, in metres. */
export interface Transform {
  readonly position: Vec3;
  readonly rotation: Rotation;
}

export const ORIGIN: Vec3 = [0, 0, 0];
export const IDENTITY: Transform = { position: ORIGIN, rotation: [[1, 0, 0], [0, 1, 0], [0, 0, 1]] };

export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = (a: Vec3, factor: number): Vec3 => [a[0] * factor, a[1] * factor, a[2] * factor];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const norm = (a: Vec3): number => Math.sqrt(dot(a, a));
export const unit = (a: Vec3): Vec3 => scale(a, 1 / norm(a));

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** The same angle, within half a turn of `near`. */
export function unwrap(angle: number, near = 0): number {
  return angle - 2 * Math.PI * Math.round((angle - near) / (2 * Math.PI));
}

export function rotate(rotation: Rotation, v: Vec3): Vec3 {
  const x = rotation[0], y = rotation[1], z = rotation[2];
  return [
    x[0] * v[0] + y[0] * v[1] + z[0] * v[2],
    x[1] * v[0] + y[1] * v[1] + z[1] * v[2],
    x[2] * v[0] + y[2] * v[1] + z[2] * v[2],
  ];
}

export function unrotate(rotation: Rotation, v: Vec3): Vec3 {
  return [dot(rotation[0], v), dot(rotation[1], v), dot(rotation[2], v)];
}

export function apply({ position, rotation }: Transform, point: Vec3): Vec3 {
  return add(position, rotate(rotation, point));
}

/** `inner`, which is given in the frame `outer`, in the frame that `outer` is given in. */
export function compose(outer: Transform, inner: Transform): Transform {
  const turn = outer.rotation, axes = inner.rotation;
  return {
    position: apply(outer, inner.position),
    rotation: [rotate(turn, axes[0]), rotate(turn, axes[1]), rotate(turn, axes[2])],
  };
}

export function invert({ position, rotation }: Transform): Transform {
  const [x, y, z] = rotation;
  return {
    position: scale(unrotate(rotation, position), -1),
    rotation: [[x[0], y[0], z[0]], [x[1], y[1], z[1]], [x[2], y[2], z[2]]],
  };
}

export const translation = (position: Vec3): Transform => ({ position, rotation: IDENTITY.rotation });

/** A turn by `angle` radians about a unit axis. */
export function turnAbout(axis: Vec3, angle: number): Transform {
  const x = axis[0], y = axis[1], z = axis[2], cos = Math.cos(angle), sin = Math.sin(angle), rest = 1 - cos;
  return {
    position: ORIGIN,
    rotation: [
      [rest * x * x + cos, rest * x * y + sin * z, rest * x * z - sin * y],
      [rest * x * y - sin * z, rest * y * y + cos, rest * y * z + sin * x],
      [rest * x * z + sin * y, rest * y * z - sin * x, rest * z * z + cos],
    ],
  };
}

/** As {@linkcode compose}, and then turned about its own z axis, as most joints are. The turn adds next to no work. */
export function composeTurned(outer: Transform, inner: Transform, angle: number): Transform {
  const turn = outer.rotation, axes = inner.rotation;
  const x = rotate(turn, axes[0]), y = rotate(turn, axes[1]), cos = Math.cos(angle), sin = Math.sin(angle);
  return {
    position: apply(outer, inner.position),
    rotation: [
      [cos * x[0] + sin * y[0], cos * x[1] + sin * y[1], cos * x[2] + sin * y[2]],
      [cos * y[0] - sin * x[0], cos * y[1] - sin * x[1], cos * y[2] - sin * x[2]],
      rotate(turn, axes[2]),
    ],
  };
}

/** A frame as URDF gives it: roll, pitch and yaw are about the fixed x, y and z axes, in that order. */
export function fromXyzRpy(position: Vec3, [roll, pitch, yaw]: Vec3 = ORIGIN): Transform {
  const [x, y, z] = IDENTITY.rotation;
  return { position, rotation: compose(turnAbout(z, yaw), compose(turnAbout(y, pitch), turnAbout(x, roll))).rotation };
}

/** The inverse of {@linkcode fromXyzRpy}. */
export function rpyOf([x, y, z]: Rotation): Vec3 {
  const level = Math.hypot(x[0], x[1]), pitch = Math.atan2(-x[2], level);
  return level < 1e-9 ? [0, pitch, Math.atan2(-y[0], y[1])] : [Math.atan2(y[2], z[2]), pitch, Math.atan2(x[1], x[0])];
}

export function fromPose({ position, yaw }: Pose): Transform {
  return { position, rotation: turnAbout([0, 0, 1], yaw).rotation };
}

/** The heading of a frame's x axis, seen from above. */
export const yawOf = ({ rotation: [x] }: Transform): number => Math.atan2(x[1], x[0]);

/** The heading of the most nearly level of a frame's axes. */
export function headingOf({ rotation }: Transform): number {
  const [x, y] = rotation.reduce((a, b) => Math.abs(b[2]) < Math.abs(a[2]) - 1e-9 ? b : a);
  return Math.atan2(y, x);
}

/** A frame whose z axis points straight down, and whose x axis has the heading `yaw`. */
export function pointingDown({ position, yaw }: Pose): Transform {
  const cos = Math.cos(yaw), sin = Math.sin(yaw);
  return { position, rotation: [[cos, sin, 0], [sin, -cos, 0], [0, 0, -1]] };
}

/** Some rotation whose z axis is the given unit vector. */
export function rotationAlong(z: Vec3): Rotation {
  const y = unit(cross(z, Math.abs(z[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]));
  return [cross(y, z), y, z];
}

export function quaternionOf([x, y, z]: Rotation): Quaternion {
  // Each row is the quaternion times one of its own parts. The row of the largest part is the best conditioned.
  const rows: Quaternion[] = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  const squared = (q: Quaternion): number => q[0] ** 2 + q[1] ** 2 + q[2] ** 2 + q[3] ** 2;
  const best = rows.reduce((a, b) => squared(b) > squared(a) ? b : a), length = Math.sqrt(squared(best));
  return [best[0] / length, best[1] / length, best[2] / length, best[3] / length];
}

export function fromQuaternion(position: Vec3, [x, y, z, w]: Quaternion): Transform {
  const sin = norm([x, y, z]);
  if (sin === 0) return translation(position);
  return { position, rotation: turnAbout(scale([x, y, z], 1 / sin), 2 * Math.atan2(sin, w)).rotation };
}
