import { bottomOf, type Box, footprintsMeet, topOf } from "../../intents/geometry.ts";
import { nameOf, type Option } from "../../intents/option.ts";
import type { Refusal } from "../../intents/ports.ts";
import { type Scene, type SceneObject, WALL } from "../../intents/scene.ts";
import { millimetres } from "../../intents/units.ts";
import { SINKING } from "../collision/checker.ts";
import { nameOfObstacle, type Obstacle } from "../collision/obstacles.ts";
import type { Gripper } from "../grippers/gripper.ts";
import { GRASP_MARGIN, type GraspCandidate } from "./footprint.ts";
import { GRASP_GENERATORS } from "./generators/mod.ts";
import { LEAST_HEIGHT, spanOf } from "./generators/span.ts";

/** The effort of clearing a fixed obstacle, where an object takes 1. */
const IMMOVABLE = 1e6;

/** What an object would meet on its way straight down to a place, or straight up from it. */
export function inColumn(place: Box, neighbours: readonly Obstacle[], depth: number): Obstacle[] {
  return neighbours.filter((obstacle) =>
    obstacle.id === undefined
      ? obstacle.bottom < topOf(place) + SINKING && footprintsMeet(place, obstacle, GRASP_MARGIN)
      : obstacle.top > bottomOf(place) + Math.min(SINKING, place.size[2] / 2) && footprintsMeet(place, obstacle, -depth)
  );
}

/** Things that stand side by side may seem to overlap, so only what is over the object's top counts. */
export function covering(scene: Scene, option: Option, object: Box, near: readonly Obstacle[]): Refusal | undefined {
  const met = inColumn(object, near, WALL).filter((it) => it.id === undefined || it.bottom > object.pose.position[2]);
  return met.length > 0 ? blockedAt(scene, object, met, `lift ${nameOf(scene, option.object)}`) : undefined;
}

/** As {@linkcode blockedBy}, and says so if the place is under what is in the way. */
export function blockedAt(scene: Scene, place: Box, obstacles: readonly Obstacle[], action: string): Refusal {
  const isRoofed = obstacles.every(({ bottom, rule }) => rule === "collision" && bottom > topOf(place) + SINKING);
  return blockedBy(scene, obstacles, isRoofed ? `${action}, and the arm cannot reach under it` : action);
}

/** Names what is in the way of the candidate that would be the easiest to clear, if its load may fall by `drop`. */
export function hemmedIn(scene: Scene, ways: readonly GraspCandidate[], drop: number, action: string): Refusal {
  const effort = (obstacles: readonly Obstacle[]): number =>
    obstacles.some(({ id }) => id === undefined) ? IMMOVABLE : new Set(obstacles.map(({ id }) => id)).size;
  const [easiest] = ways.filter(({ outside }) => !outside)
    .map(({ under, grip }) =>
      under.filter(({ lowest }) => lowest > grip.highest + drop).map(({ obstacle }) => obstacle)
    )
    .sort((a, b) => effort(a) - effort(b));
  return easiest ? blockedBy(scene, easiest, action) : outsideWorkspace(action);
}

export function blockedBy(scene: Scene, obstacles: readonly Obstacle[], action: string): Refusal {
  const first = obstacles.find(({ id }) => id === undefined) ?? obstacles[0]!;
  return {
    rule: first.rule,
    reason: `${nameOfObstacle(scene, first)} leaves no room to ${action}`,
    blockers: [...new Set(obstacles.flatMap(({ id }) => id ?? []))],
  };
}

/** For a mug whose box does not tell which end has the handle. */
export function swingsInto(scene: Scene, { id }: SceneObject, obstacles: readonly Obstacle[]): Refusal {
  const action = `grasp ${nameOf(scene, id)}, whose handle may swing out as the fingers close`;
  return { ...blockedBy(scene, obstacles, action), unsure: true };
}

/** Why no generator has a grasp for an object. */
export function misfit(gripper: Gripper, scene: Scene, object: SceneObject): Refusal {
  const { id, size, form } = object, sides = size.map((metres) => (1000 * metres).toFixed(0)).join(" x ");
  const refusal = (why: string): Refusal => (
    { rule: "grasp", reason: `${nameOf(scene, id)} is ${sides} mm, ${why}`, atPick: true }
  );
  if (size[2] < LEAST_HEIGHT) {
    return refusal(`too flat for the fingers to get around: they need ${millimetres(LEAST_HEIGHT)} of height`);
  }
  const needs = GRASP_GENERATORS.flatMap((generator) => generator.needs?.(gripper, object) ?? []).join(", or ");
  const { most } = spanOf(gripper), width = Math.min(size[0], size[1]);
  const liesFlat = form === "solid" && width > most && size[2] <= Math.min(most, width / 2);
  const flat = liesFlat ? ". The fingers cannot get around what lies flat, and nothing is turned over or on edge" : "";
  return refusal(`but the gripper needs ${needs}${flat}`);
}

export function outsideWorkspace(action: string): Refusal {
  return { rule: "workspace", reason: `the gripper would have to leave the workspace to ${action}` };
}
