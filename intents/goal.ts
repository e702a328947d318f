import type { Draft } from "./layout.ts";
import { findObject, type Id, isLost, type Scene } from "./scene.ts";

/** Something that is true or false of a scene. */
export interface Condition {
  /** Every object that it speaks of. The other members are used only on scenes that have them all. */
  readonly objects: readonly Id[];
  holds(scene: Scene): boolean;
  /** Adds one way of satisfying it to a draft, given the other conditions' choices. */
  layOut(draft: Draft): void;
  describe(scene: Scene): string;
}

/** Conditions that must hold together. */
export type Stage = readonly Condition[];

/** Stages that must hold one after the other. */
export type Route = readonly Stage[];

/** Alternative routes, any of which will do. */
export type Goal = readonly Route[];

/** The goal that some conditions hold together. */
export function goalOf(...conditions: Condition[]): Goal {
  return [[conditions]];
}

export function missingObjects(stage: Stage, scene: Scene): Id[] {
  return [...new Set(stage.flatMap(({ objects }) => objects))].filter((id) => !findObject(scene, id));
}

/** What is left of a goal once this scene has been seen. It is the same array if no stage was passed. */
export function remaining(goal: Goal, scene: Scene): Goal {
  const holds = (stage: Stage) => stage.every((c) => c.objects.every((id) => isOnTable(scene, id)) && c.holds(scene));
  const routes = goal.map((route) => {
    const next = route.findIndex((stage) => !holds(stage));
    return next === 0 ? route : route.slice(next < 0 ? route.length : next);
  });
  return routes.every((route, i) => route === goal[i]) ? goal : routes;
}

function isOnTable(scene: Scene, id: Id): boolean {
  const object = findObject(scene, id);
  return object !== undefined && object.sighting !== "held" && !isLost(scene, object);
}

export function isReached(goal: Goal): boolean {
  return goal.some((route) => route.length === 0);
}

export function describeGoal(goal: Goal, scene: Scene): string {
  const describeStage = (stage: Stage) => stage.map((condition) => condition.describe(scene)).join("; ");
  return goal.map((route) => route.map(describeStage).join("; then ")).join("; or else ");
}
