import { distance, type Vec3 } from "../intents/geometry.ts";
import type { Shape } from "./convex.ts";
import { add, apply, dot, norm, ORIGIN, rotate, rotationAlong, scale, subtract } from "./transform.ts";
import { type Transform, translation, unit } from "./transform.ts";
import type { Chain } from "./kinematics.ts";

/** A shape in the frame of a stage. */
export interface StandIn {
  readonly origin: Transform;
  readonly shape: Shape;
}

/** The length of an arm from its shoulder to its last joint, in metres. */
export function spanOf({ stages }: Chain): number {
  return stages.slice(2).reduce((sum, { origin }) => sum + norm(origin.position), 0);
}

/** A generous radius for the links of a stage. Arms are thickest at the base, and longer ones are more slender. */
export function girthOf(chain: Chain, stage: number): number {
  const outward = Math.max(stage, 0) / (chain.stages.length - 1);
  return 0.13 * spanOf(chain) ** 0.8 * (1 - 0.35 * outward ** 2);
}

/**
 * What stands in for the meshes of one stage, or of the base (-1): capsules from its joint to the next, by way of its
 * centre of mass. They end flat at `mount`, the frame where the gripper begins, which is given in the last stage's.
 */
export function standInsOf(chain: Chain, stage: number, mount: Transform, centreOfMass?: Vec3): StandIn[] {
  const { stages } = chain, radius = girthOf(chain, stage), next = stages[stage + 1];
  if (!next) return rod("cylinder", ORIGIN, mount.position, radius);
  const end = next.origin.position;
  if (stage < 0) {
    const foot: Vec3 = [end[0], end[1], 0];
    return [
      ...rod("cylinder", foot, end, radius),
      ...rod("cylinder", foot, add(foot, [0, 0, radius / 2]), 1.6 * radius),
    ];
  }

  const nextAxis = rotate(next.origin.rotation, next.joint.axis);
  const endsAtGripper = stage === stages.length - 2 && norm(mount.position) < radius;
  if (endsAtGripper && Math.abs(dot(end, nextAxis)) > 0.01) {
    const bend = subtract(end, scale(nextAxis, dot(end, nextAxis)));
    return [...rod("capsule", ORIGIN, bend, radius), ...rod("cylinder", bend, end, radius)];
  }
  const path = [ORIGIN, ...waysOut(stages[stage]!.joint.axis, nextAxis, end, centreOfMass, radius), end];
  return path.slice(1).flatMap((to, index) => rod("capsule", path[index]!, to, radius));
}

/** For a link that is no part of the arm's length, such as a camera. */
export function blobAt(chain: Chain, pose: Transform, centreOfMass: Vec3 = ORIGIN): StandIn[] {
  return rod("capsule", pose.position, apply(pose, centreOfMass), girthOf(chain, chain.stages.length - 1) * 0.75);
}

/** Where a link leaves the straight line between its joints, as far as its centre of mass tells. */
function waysOut(axis: Vec3, nextAxis: Vec3, end: Vec3, centre: Vec3 | undefined, radius: number): Vec3[] {
  if (!centre || norm(centre) === 0 || norm(end) < radius) return [];
  const along = Math.min(Math.max(dot(centre, end) / dot(end, end), 0), 1);
  if (distance(centre, scale(end, along)) < radius / 3) return [];
  if (Math.abs(dot(axis, nextAxis)) < 0.99) return [centre];
  // Between parallel joints a link can lie in any plane across them, and often lies well to one side.
  const aside = dot(centre, axis);
  return [scale(axis, aside), add(end, scale(axis, aside - dot(end, axis)))];
}

function rod(kind: "capsule" | "cylinder", from: Vec3, to: Vec3, radius: number): StandIn[] {
  const length = distance(from, to);
  if (length < 0.002) {
    return kind === "cylinder" ? [] : [{ origin: translation(from), shape: { kind: "sphere", radius } }];
  }
  const origin = { position: scale(add(from, to), 0.5), rotation: rotationAlong(unit(subtract(to, from))) };
  return [{ origin, shape: { kind, radius, length } }];
}
