import { bottomOf, type Box, footprintsMeet, topOf } from "../../intents/geometry.ts";
import { nameOf, type Option } from "../../intents/option.ts";
import type { Refusal } from "../../intents/ports.ts";
import { type Scene, WALL } from "../../intents/scene.ts";
import { SINKING } from "../collision/checker.ts";
import { nameOfObstacle, type Obstacle } from "../collision/obstacles.ts";
import { GRASP_MARGIN, type GraspCandidate } from "./footprint.ts";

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
  return met.length > 0 ? blockedBy(scene, met, `lift ${nameOf(scene, option.object)}`) : undefined;
}

/** Names what is in the way of the candidate that would be the easiest to clear. */
export function hemmedIn(scene: Scene, ways: readonly GraspCandidate[], highest: number, action: string): Refusal {
  const effort = (obstacles: readonly Obstacle[]): number =>
    obstacles.some(({ id }) => id === undefined) ? IMMOVABLE : new Set(obstacles.map(({ id }) => id)).size;
  const [easiest] = ways.filter(({ outside }) => !outside)
    .map(({ under }) => under.filter(({ lowest }) => lowest > highest).map(({ obstacle }) => obstacle))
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

export function outsideWorkspace(action: string): Refusal {
  return { rule: "workspace", reason: `the gripper would have to leave the workspace to ${action}` };
}
