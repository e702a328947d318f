import { kindOf } from "./catalogue.ts";
import type { Option } from "./option.ts";
import { beneath, loadOf, objectOf, type Scene, type SceneObject } from "./scene.ts";

/** The few facts that decide whether an option works, without ids or coordinates. One answer serves them all. */
export interface Context {
  /** A kind such as "block", or a whole label. */
  readonly moved: string;
  readonly relation: "onto" | "into";
  /** Undefined for the table. */
  readonly target: string | undefined;
}

/** Whether contexts keep whole labels, as they must when the user's own intents may mention anything in them. */
export type Naming = "kinds" | "labels";

/** Things go onto a container that is no deeper than this, in metres, and not into it. */
const SHALLOW = 0.02;

export function contextOf(scene: Scene, { object, supports }: Omit<Option, "pose">, naming: Naming): Context {
  const name = ({ label }: SceneObject) => naming === "kinds" ? kindOf(label) : label;
  const support = supports[0] === undefined ? undefined : objectOf(scene, supports[0]);
  return {
    moved: name(objectOf(scene, object)),
    relation: support?.form === "container" && support.size[2] > SHALLOW ? "into" : "onto",
    target: support && name(support),
  };
}

export const withArticle = (noun: string): string => `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;

/** Such as "a ball onto a block". */
export function describeContext({ moved, relation, target }: Context): string {
  return `${withArticle(moved)} ${relation} ${target === undefined ? "the table" : withArticle(target)}`;
}

/**
 * What code can measure of an option beyond its context, in coarse bands. Experience is kept apart by these, so that
 * a fall at level seven does not condemn stacking.
 */
export function bandsOf(scene: Scene, option: Omit<Option, "pose">): string {
  const bearers = beneath(scene, option), [support] = bearers;
  if (!support) return "";
  const object = objectOf(scene, option.object);
  if (support.form === "container") {
    const covered = loadOf(scene, support.id).reduce((area, load) => area + footprint(load), 0);
    return covered < footprint(support) / 3 ? "roomy" : "crowded";
  }
  const ratio = footprint(object) / footprint(support);
  const level = bearers.length < 3 ? "low" : bearers.length < 6 ? "middle" : "high";
  const slender = bearers.some(({ size }) => size[2] > 1.8 * Math.min(size[0], size[1]));
  return [ratio > 1.5 ? "overhanging" : "flush", level, ...slender ? ["slender base"] : []].join(", ");
}

const footprint = ({ size }: SceneObject): number => size[0] * size[1];
