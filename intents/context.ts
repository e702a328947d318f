import { kindOf } from "./catalogue.ts";
import { footprintArea } from "./geometry.ts";
import { filledBy, type Option } from "./option.ts";
import { beneath, isNameless, loadOf, mayEnter, objectOf, type Scene, type SceneObject, zonesUnder } from "./scene.ts";

/** The few facts that decide whether an option works, without ids or coordinates. One answer serves them all. */
export interface Context {
  /** A kind such as "block", or a whole label. */
  readonly moved: string;
  /** How it gets there, as in "pushed", for a skill other than pick and place. */
  readonly how?: string;
  /** Whether it is to rest on its target, or in it. */
  readonly relation: "onto" | "into";
  /** Undefined for the table. */
  readonly target: string | undefined;
}

/** Whether contexts keep whole labels, as they must when the user's own intents may mention anything in them. */
export type Naming = "kinds" | "labels";

/** Things go onto a container that is no deeper than this, in metres, and not into it. */
const SHALLOW = 0.02;

/** An option whose pose may not be known yet. */
export type Placing = Omit<Option, "pose"> & Partial<Pick<Option, "pose">>;

/**
 * What an option's object would rest on or in: first its support, or undefined for the table. The user's intents may
 * also speak of all that is further down, and of zones, so under "labels" those follow.
 */
export function targetsOf(scene: Scene, option: Placing, naming: Naming): (SceneObject | undefined)[] {
  const { object, supports: [support], pose } = option;
  if (naming === "kinds") {
    return [support === undefined ? undefined : filledBy(scene, option) ?? objectOf(scene, support)];
  }
  const zones = pose ? zonesUnder(scene, { pose, size: objectOf(scene, object).size }) : [];
  const bearers = beneath(scene, option).filter((bearer) => !isNameless(bearer));
  return [...bearers.length === 0 ? [undefined] : bearers, ...zones];
}

/** One for each of {@linkcode targetsOf}. */
export function contextsOf(scene: Scene, option: Placing, naming: Naming): Context[] {
  const name = ({ label }: SceneObject) => naming === "kinds" ? kindOf(label) : label;
  const moved = objectOf(scene, option.object);
  return targetsOf(scene, option, naming).map((target) => {
    const enters = target?.form === "container" && target.size[2] > SHALLOW && mayEnter(moved, target);
    return { moved: name(moved), relation: enters ? "into" : "onto", target: target && name(target) };
  });
}

export const withArticle = (noun: string): string => `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;

/** Such as "a ball onto a block". */
export function describeContext({ moved, how, relation, target }: Context): string {
  const where = `${relation} ${target === undefined ? "the table" : withArticle(target)}`;
  return `${withArticle(moved)} ${how ? `${how} ${where}` : where}`;
}

/** An object is slender above this ratio of height to width. */
const SLENDER = 1.8;

/** An object overhangs above this ratio of its footprint to its support's. */
const OVERHANGING = 1.5;

/**
 * What code can measure of an option beyond its context, in coarse bands. Experience is kept apart by these, so that
 * a fall at level seven does not condemn stacking.
 */
export function bandsOf(scene: Scene, option: Placing): string {
  const bearers = beneath(scene, option), support = filledBy(scene, option) ?? bearers[0];
  if (!support) return "";
  const object = objectOf(scene, option.object);
  if (support.form === "container") {
    const covered = loadOf(scene, support.id).reduce((area, load) => area + footprintArea(load), 0);
    return covered < footprintArea(support) / 3 ? "roomy" : "crowded";
  }
  const ratio = footprintArea(object) / footprintArea(support);
  const level = bearers.length < 3 ? "low" : bearers.length < 6 ? "middle" : "high";
  const slender = bearers.some(({ size }) => size[2] > SLENDER * Math.min(size[0], size[1]));
  return [ratio > OVERHANGING ? "overhanging" : "flush", level, ...slender ? ["slender base"] : []].join(", ");
}
