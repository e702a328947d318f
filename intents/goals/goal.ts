import { InputError } from "../errors.ts";
import { LIMITS } from "../input/limits.ts";
import { findObject, heldObject, type Id, isLost, type Scene } from "../scene.ts";
import type { Draft } from "./layout/builder.ts";

/** Something that is true or false of a scene. */
export interface Condition {
  /** Every object that it speaks of. The other members are used only on scenes that have them all. */
  readonly objects: readonly Id[];
  holds(scene: Scene): boolean;
  /** Adds one way of satisfying it to a draft, given the other conditions' choices. */
  layOut(draft: Draft): void;
  describe(scene: Scene): string;
  /** The height in metres of the lowest tower that satisfies it, if it asks for one. */
  leastHeight?(scene: Scene): number;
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

/** Any one of some goals. */
export function anyOf(goals: readonly Goal[]): Goal {
  requireFewAlternatives(goals.reduce((sum, goal) => sum + goal.length, 0));
  requireFewMentions(goals.reduce((sum, goal) => sum + mentionsIn(goal), 0));
  return goals.flat();
}

/** Some goals, one after the other. */
export function inTurn(goals: readonly Goal[]): Goal {
  return goals.reduce((all, goal) => crossed(all, goal, (a, b) => [...a, ...b]));
}

/** Some goals, all of which hold at the end. */
export function allOf(goals: readonly Goal[]): Goal {
  const merge = (a: Route, b: Route) => [...a.slice(0, -1), ...b.slice(0, -1), [...a.at(-1)!, ...b.at(-1)!]];
  return goals.reduce((all, goal) => crossed(all, goal, merge));
}

function crossed(first: Goal, second: Goal, join: (a: Route, b: Route) => Route): Goal {
  requireFewAlternatives(first.length * second.length);
  requireFewMentions(mentionsIn(first) * second.length + mentionsIn(second) * first.length);
  const goal = first.flatMap((a) => second.map((b) => join(a, b)));
  if (mostStagesOf(goal) <= LIMITS.goalStages) return goal;
  throw new InputError(`The goal has more than the limit of ${LIMITS.goalStages} stages. Give it in several parts.`);
}

function mentionsIn(goal: Goal): number {
  let count = 0;
  for (const route of goal) for (const stage of route) for (const { objects } of stage) count += objects.length || 1;
  return count;
}

function requireFewMentions(count: number): void {
  if (count <= LIMITS.goalMentions) return;
  throw new InputError(
    `The goal's alternatives speak of objects more than the limit of ${LIMITS.goalMentions} times. ` +
      "Leave fewer choices open, or give it in several parts.",
  );
}

function requireFewAlternatives(count: number): void {
  if (count <= LIMITS.goalAlternatives) return;
  throw new InputError(
    `The goal has more than the limit of ${LIMITS.goalAlternatives} alternatives. Leave fewer choices open.`,
  );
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

/** The unconfirmed objects on which it rests that a scene passes a stage of a goal. */
export function unconfirmedFor(goal: Goal, scene: Scene): Id[] {
  const doubted = scene.objects.filter(({ unconfirmed }) => unconfirmed).map(({ id }) => id);
  if (doubted.length === 0) return [];
  const left = remaining(goal, scene);
  const byRoute = goal.map((route, i) =>
    route.slice(0, route.length - left[i]!.length).flat().flatMap(({ objects }) => objects)
      .filter((id) => doubted.includes(id))
  );
  const isProven = byRoute.some((ids, i) => ids.length === 0 && left[i]!.length === 0);
  return isProven ? [] : [...new Set(byRoute.flat())];
}

export function isReached(goal: Goal): boolean {
  return goal.some((route) => route.length === 0);
}

/** Whether nothing is left of a goal, and the hand is empty. */
export function isDone(left: Goal, scene: Scene): boolean {
  return isReached(left) && !heldObject(scene);
}

export function mostStagesOf(goal: Goal): number {
  return Math.max(1, ...goal.map((route) => route.length));
}

export function describeGoal(goal: Goal, scene: Scene): string {
  const describeStage = (stage: Stage) =>
    stage.map((condition) => condition.describe(scene)).join("; ") || "nothing to do";
  return goal.map((route) => route.map(describeStage).join("; then ")).join("; or else ");
}
