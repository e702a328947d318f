import { InputError } from "../errors.ts";
import { LIMITS } from "../input/limits.ts";
import type { Fact } from "../lab_skills.ts";
import { findObject, heldObject, type Id, isLost, type Scene } from "../scene.ts";
import type { LayoutBuilder } from "./layout/builder.ts";

/** Something that is true or false of a scene. */
export interface Condition {
  /** Every object that it speaks of. The other members are used only on scenes that have them all. */
  readonly objects: readonly Id[];
  holds(scene: Scene): boolean;
  /** Adds one way of satisfying it to a layout, given the other conditions' choices. */
  layOut(builder: LayoutBuilder): void;
  describe(scene: Scene): string;
  /** The height in metres of the lowest tower that satisfies it, if it asks for one. */
  leastHeight?(scene: Scene): number;
  /** Given if it asks for no place, but that `count` of its objects have a fact. */
  readonly wants?: { readonly fact: Fact; readonly count: number };
  /** Given if it asks something of each of several objects on its own, so that it can be met in part. */
  readonly parts?: {
    /** For each object, the conditions of which any will do. */
    readonly ways: ReadonlyMap<Id, readonly Condition[]>;
    /** How many of the objects must meet one. */
    readonly count: number;
    /** What it asks of the others. */
    without(ids: readonly Id[]): Subgoal;
  };
}

/** Conditions that must hold together. */
export type Subgoal = readonly Condition[];

/**
 * Subgoals that must hold one after the other.
 * @internal
 */
export type GoalSequence = readonly Subgoal[];

/** A goal that is grounded in a scene: alternative sequences of subgoals, any of which will do. */
export type Goal = readonly GoalSequence[];

/** The goal that some conditions hold together. */
export function goalOf(...conditions: Condition[]): Goal {
  return [[conditions]];
}

/** Any one of some goals. */
export function anyOf(goals: readonly Goal[]): Goal {
  const all = goals.flat();
  requireFew(all.length, mentionsIn(all));
  return all;
}

/** Some goals, one after the other. */
export function inTurn(goals: readonly Goal[]): Goal {
  return goals.reduce((all, goal) => crossed(all, goal, (a, b) => [...a, ...b]));
}

/** Some goals, all of which hold at the end. */
export function allOf(goals: readonly Goal[]): Goal {
  const merge: Join = (a, b) => [...a.slice(0, -1), ...b.slice(0, -1), [...a.at(-1)!, ...b.at(-1)!]];
  return goals.reduce((all, goal) => crossed(all, goal, merge));
}

type Join = (a: GoalSequence, b: GoalSequence) => GoalSequence;

function crossed(first: Goal, second: Goal, join: Join): Goal {
  requireFew(first.length * second.length, mentionsIn(first) * second.length + mentionsIn(second) * first.length);
  const goal = first.flatMap((a) => second.map((b) => join(a, b)));
  if (mostSubgoalsOf(goal) <= LIMITS.goalStages) return goal;
  throw new InputError(`The goal has more than the limit of ${LIMITS.goalStages} stages. Give it in several parts.`);
}

function mentionsIn(goal: Goal): number {
  let count = 0;
  for (const sequence of goal) {
    for (const subgoal of sequence) for (const { objects } of subgoal) count += objects.length || 1;
  }
  return count;
}

function requireFew(alternatives: number, mentions: number): void {
  const { goalAlternatives: most, goalMentions } = LIMITS;
  if (alternatives > most) {
    throw new InputError(`The goal has more than the limit of ${most} alternatives. Leave fewer choices open.`);
  }
  if (mentions <= goalMentions) return;
  throw new InputError(
    `The goal's alternatives speak of objects more than the limit of ${goalMentions} times. ` +
      "Leave fewer choices open, or give it in several parts.",
  );
}

export function missingObjects(subgoal: Subgoal, scene: Scene): Id[] {
  return [...new Set(subgoal.flatMap(({ objects }) => objects))].filter((id) => !findObject(scene, id));
}

/** What is left of a goal once this scene has been seen. It is the same array if no subgoal was passed. */
export function remaining(goal: Goal, scene: Scene): Goal {
  const holds = (subgoal: Subgoal) =>
    subgoal.every((c) => c.objects.every((id) => isOnTable(scene, id)) && c.holds(scene));
  const sequences = goal.map((sequence) => {
    const next = sequence.findIndex((subgoal) => !holds(subgoal));
    return next === 0 ? sequence : sequence.slice(next < 0 ? sequence.length : next);
  });
  return sequences.every((sequence, i) => sequence === goal[i]) ? goal : sequences;
}

function isOnTable(scene: Scene, id: Id): boolean {
  const object = findObject(scene, id);
  return object !== undefined && object.sighting !== "held" && !isLost(scene, object);
}

/** The unconfirmed objects that are needed for the subgoals that a scene seems to pass. */
export function unconfirmedFor(goal: Goal, scene: Scene): Id[] {
  const doubted = scene.objects.filter(({ unconfirmed }) => unconfirmed).map(({ id }) => id);
  if (doubted.length === 0) return [];
  const left = remaining(goal, scene);
  const bySequence = goal.map((sequence, i) =>
    sequence.slice(0, sequence.length - left[i]!.length).flat().flatMap(({ objects }) => objects)
      .filter((id) => doubted.includes(id))
  );
  const isProven = bySequence.some((ids, i) => ids.length === 0 && left[i]!.length === 0);
  return isProven ? [] : [...new Set(bySequence.flat())];
}

export function isReached(goal: Goal): boolean {
  return goal.some((sequence) => sequence.length === 0);
}

/** Whether nothing is left of a goal, and the hand is empty. */
export function isDone(left: Goal, scene: Scene): boolean {
  return isReached(left) && !heldObject(scene);
}

export function mostSubgoalsOf(goal: Goal): number {
  return Math.max(1, ...goal.map((sequence) => sequence.length));
}

export function describeGoal(goal: Goal, scene: Scene): string {
  const describeSubgoal = (subgoal: Subgoal) =>
    subgoal.map((condition) => condition.describe(scene)).join("; ") || "nothing to do";
  return goal.map((sequence) => sequence.map(describeSubgoal).join("; then ")).join("; or else ");
}

/** Every object that a goal speaks of. */
export const objectsNamedBy = (goal: Goal): Id[] => [...new Set(goal.flat(2).flatMap(({ objects }) => objects))];

/** Whether a goal asks for any fact, and not only for places. */
export const wantsFacts = (goal: Goal): boolean => goal.flat(2).some(({ wants }) => wants);

/** Whether a scene meets a goal, with the hand empty. */
export const goalHolds = (goal: Goal, scene: Scene): boolean => isDone(remaining(goal, scene), scene);
