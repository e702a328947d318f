import { BUILTIN_ARM } from "../../../arm/builtin.ts";
import { type Box, footprintsMeet, pointInArea } from "../../../intents/geometry.ts";
import { between, choose, type Rng } from "../../../intents/random.ts";
import type { Region, Rules } from "../../../intents/rules.ts";
import type { Id, Scene, SceneObject } from "../../../intents/scene.ts";
import { type CameraSettings, GRIPPER_DRIVERS } from "../../../sim/settings.ts";
import type { Name } from "./judge.ts";
import type { Trial } from "./trial.ts";

/** The id of a block that is on every table, and that rules protect. */
export const GLASS = "glass";
const KEEP_OUT_SIDE = 0.06;

const noiseOf = (rng: Rng): CameraSettings => ({ noise: between(rng, 0.0005, 0.002), missed: between(rng, 0, 0.1) });
const perhapsNoise = (rng: Rng): CameraSettings => rng() < 0.5 ? noiseOf(rng) : {};

const CAMERAS = {
  perfect: () => ({}),
  noisy: (rng) => ({ ...noiseOf(rng), ownFrame: true }),
  occluded: (rng) => ({ occlusion: true, ...perhapsNoise(rng) }),
  "without ids": (rng) => ({ occlusion: true, ids: "none", ...perhapsNoise(rng) }),
  tags: (rng) => ({ tags: true, ...perhapsNoise(rng) }),
} satisfies Record<string, (rng: Rng) => CameraSettings>;

export type CameraKind = keyof typeof CAMERAS;
export const SEEING_ALL: readonly CameraKind[] = ["perfect", "noisy"];
export const OCCLUDED: readonly CameraKind[] = ["occluded", "without ids", "tags"];
export const ANY_CAMERA: readonly CameraKind[] = ["perfect", ...SEEING_ALL, ...OCCLUDED];

export const cameraOf = (kinds: readonly CameraKind[], rng: Rng): CameraSettings => CAMERAS[choose(rng, kinds)!](rng);

/** How a user names objects: by id, unless the detector gives none. */
export function namer({ ids, unseen }: CameraSettings, objects: readonly SceneObject[]): (id: Id) => Name {
  return (id) => ids !== "none" || unseen?.includes(id) ? id : { label: [objects.find((it) => it.id === id)!.label] };
}

/** What varies alike in every trial: the cell, the rules, and whether anybody answers. */
export function settingFor(
  scene: Scene,
  rng: Rng,
): Pick<Trial, "scene" | "rules" | "gripperDriver" | "hardware" | "humble" | "answers"> {
  const gripperDriver = choose(rng, GRIPPER_DRIVERS)!;
  const rules: Rules = {
    workspace: { min: [0.15, -0.5, -0.01], max: [0.85, 0.5, 0.65] },
    keep_out: keepOutOn(scene, rng),
    max_speed: between(rng, 0.4, 1),
    // A trajectory controller takes no force, so that rule would be refused.
    ...gripperDriver !== "joint_trajectory" && { max_grip_force: between(rng, 8, 16) },
    max_stack_height: 0.13,
    max_drop: between(rng, 0.02, 0.06),
    never_move: [GLASS],
    never_load: [GLASS],
    may_be_absent: [GLASS],
  };
  return { scene, rules, gripperDriver, hardware: rng() < 0.5, humble: rng() < 0.3, answers: rng() < 0.5 };
}

/** A pillar among the objects, which motions must go around or over, if there is room for one. */
function keepOutOn({ objects }: Scene, rng: Rng): Region[] {
  const half = KEEP_OUT_SIDE / 2;
  for (let tries = 0; tries < 50; tries++) {
    const [x, y] = pointInArea(BUILTIN_ARM.table.area, 2 * half, rng);
    const pillar: Box = { pose: { position: [x, y, 0], yaw: 0 }, size: [KEEP_OUT_SIDE, KEEP_OUT_SIDE, 1] };
    if (objects.some((object) => footprintsMeet(pillar, object, 0.09))) continue;
    return [{ min: [x - half, y - half, 0], max: [x + half, y + half, between(rng, 0.08, 0.2)] }];
  }
  return [];
}
