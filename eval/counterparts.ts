/** Compares a perceived scene with the simulator's true one. */
import { type Box, distance, radiusOf } from "../intents/geometry.ts";
import type { Id, Scene, SceneObject } from "../intents/scene.ts";

/** For each perceived object, the true one that a person would take it for in the picture: the nearest that it covers. */
export function counterparts(seen: Scene, truth: Scene): Map<Id, SceneObject> {
  const pairs = seen.objects.filter(({ untracked }) => !untracked).flatMap((object) =>
    truth.objects.map((real) => ({ object, real, apart: distance(object.pose.position, real.pose.position) }))
  ).filter(({ real, apart }) => apart < Math.max(0.015, 0.7 * radiusOf(real)));
  const unlikeness = ({ object, real, apart }: typeof pairs[number]) => apart + sizeErrorOf(object, real) / 2;
  const found = new Map<Id, SceneObject>(), taken = new Set<SceneObject>();
  for (const { object, real } of pairs.sort((a, b) => unlikeness(a) - unlikeness(b))) {
    if (found.has(object.id) || taken.has(real)) continue;
    found.set(object.id, real);
    taken.add(real);
  }
  return found;
}

/** The worst of three sides, however the boxes are turned. */
function sizeErrorOf(a: Box, b: Box): number {
  const sides = ({ size: [x, y, z] }: Box) => [Math.max(x, y), Math.min(x, y), z], others = sides(b);
  return Math.max(...sides(a).map((side, i) => Math.abs(side - others[i]!)));
}

/** Of one look. Errors are in millimetres, one for each object that was found. */
export interface LookErrors {
  readonly objects: number;
  readonly position: readonly number[];
  readonly size: readonly number[];
  /** How many of those have the wrong form, and how many perceived objects are of nothing. */
  readonly misformed: number;
  readonly spurious: number;
}

export function errorsOf(seen: Scene, truth: Scene): LookErrors {
  const found = counterparts(seen, truth), named = seen.objects.filter(({ untracked }) => !untracked);
  const pairs = named.flatMap((object) => found.has(object.id) ? { object, real: found.get(object.id)! } : []);
  const inMillimetres = (metres: number) => Math.round(metres * 10_000) / 10;
  return {
    objects: truth.objects.length,
    position: pairs.map(({ object, real }) => inMillimetres(distance(object.pose.position, real.pose.position))),
    size: pairs.map(({ object, real }) => inMillimetres(sizeErrorOf(object, real))),
    misformed: pairs.filter(({ object, real }) => object.form !== real.form).length,
    spurious: named.length - pairs.length,
  };
}
