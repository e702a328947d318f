import { lookUp } from "../intents/catalogue.ts";
import { planarDistance, type Point, topOf, type Vec3 } from "../intents/geometry.ts";
import type { Option } from "../intents/option.ts";
import { isRefusal, type Refusal } from "../intents/ports.ts";
import { between, type Rng } from "../intents/random.ts";
import { objectOf, type Scene, type SceneObject, type Table, WALL, withSupports } from "../intents/scene.ts";
import { BUILTIN_ARM } from "./builtin.ts";
import type { ArmState } from "./motion/trajectory.ts";

export const AT_HOME: ArmState = { joints: BUILTIN_ARM.home, width: 0.08 };

/** An object whose id is its label, with its underside at the height `z`. It is a block unless the label says not. */
export function thing(label: string, [x, y, z = 0]: Point, options: { yaw?: number; size?: Vec3 } = {}): SceneObject {
  const { form, round = false, ...entry } = lookUp(label) ?? lookUp("block")!, { yaw = 0, size = entry.size } = options;
  const pose = { position: [x, y, z + size[2] / 2], yaw } as const;
  return { id: label, label, form, round, size, pose, supports: [], sighting: "seen", seenAt: 0 };
}

export function sceneOf(objects: readonly SceneObject[], table: Table = BUILTIN_ARM.table): Scene {
  return { table, objects: withSupports(objects), time: 0 };
}

/** Blocks named b0, b1 and so on, at any yaw, with at least `spacing` between their centres. */
export function scattered(rng: Rng, count: number, spacing: number, table: Table = BUILTIN_ARM.table): Scene {
  const { min, max } = table.area, blocks: SceneObject[] = [];
  for (let tries = 0; blocks.length < count; tries++) {
    if (tries > 100_000) throw new Error("The table has no room for the blocks");
    const at = [between(rng, min[0] + 0.02, max[0] - 0.02), between(rng, min[1] + 0.02, max[1] - 0.02)] as const;
    if (blocks.some(({ pose }) => planarDistance(pose.position, at) < spacing)) continue;
    blocks.push(thing(`b${blocks.length}`, [...at, table.height], { yaw: between(rng, -Math.PI, Math.PI) }));
  }
  return sceneOf(blocks, table);
}

/** Puts an object on a solid, or on the floor of a container. */
export function onto(scene: Scene, object: string, support: string): Option {
  const below = objectOf(scene, support), { position: [x, y], yaw } = below.pose;
  const surface = topOf(below) - (below.form === "container" ? below.size[2] - WALL : 0);
  return {
    object,
    pose: { position: [x, y, surface + objectOf(scene, object).size[2] / 2], yaw },
    supports: [support],
  };
}

export function toTable(scene: Scene, object: string, [x, y]: Point, yaw = 0): Option {
  return {
    object,
    pose: { position: [x, y, scene.table.height + objectOf(scene, object).size[2] / 2], yaw },
    supports: [],
  };
}

export function planned<T extends object>(result: T | Refusal): T {
  if (isRefusal(result)) throw new Error(`Refused by "${result.rule}": ${result.reason}`);
  return result;
}

export function refused(result: object | undefined): Refusal {
  if (!result || !isRefusal(result)) throw new Error("Not refused");
  return result;
}
