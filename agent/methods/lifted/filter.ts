import { planarDistance } from "../../../intents/geometry.ts";
import { nameAll, nameOf, type Option } from "../../../intents/option.ts";
import type { Refusal } from "../../../intents/ports.ts";
import type { Rng } from "../../../intents/random.ts";
import { beneath, type SceneObject } from "../../../intents/scene.ts";
import type { Belief } from "../../experience/beliefs.ts";
import { staged } from "../../skills/mod.ts";
import type { PlacementSampler } from "./placements.ts";

/** The option by which an object may be brought to a place, or why there is none. */
export type OptionFilter = (wanted: Option) => Option | Refusal;

const NO_SKILL: Refusal = { rule: "skill", reason: "no skill can bring it there" };

/** A tower may be in the hand's way at objects that are this close to it, in metres. */
const HAND_RADIUS = 0.12;

/** What is doubted is let through with the chance `epsilon`, and what is banned never. */
export function isShunned({ banned, doubted }: Belief, epsilon: number, rng: Rng): boolean {
  return banned || (doubted && rng() >= epsilon);
}

/** Keeps search from what is doubted, from what the guard refuses, and from building that would have to be undone. */
export function optionFilterOf(sampler: PlacementSampler, epsilon: number): OptionFilter {
  const { progress: { scene }, planning, rng } = sampler;

  function refusalOf(option: Option): Refusal | undefined {
    const belief = planning.belief(scene, option);
    if (isShunned(belief, epsilon, rng)) {
      return { rule: "affordance", reason: `${belief.words} is not believed to work` };
    }
    return planning.refusal(scene, option) ?? wallsIn(option, sampler);
  }

  return (wanted) => {
    let refusal: Refusal | undefined;
    for (const skill of planning.skills) {
      for (const offered of skill.options(scene, wanted)) {
        const option = staged(skill, scene, offered), why = refusalOf(option);
        if (!why) return option;
        // An object is given up only if no skill can take hold of it.
        if (!refusal || (refusal.atPick && !why.atPick)) refusal = why;
      }
    }
    return refusal ?? NO_SKILL;
  };
}

/** Moving an object out of a tower's shadow takes one move now, and two for each level that would come down later. */
function wallsIn(
  { object: id, pose, supports }: Option,
  { progress, planning }: PlacementSampler,
): Refusal | undefined {
  if (supports.length === 0 || !progress.layout.get(id)?.supports.length) return undefined;
  const { scene } = progress, placed = { ...progress.object(id), pose, supports };
  const staying = scene.objects.filter((other) => progress.isSettled(other.id));

  function isWalledIn(other: SceneObject): boolean {
    if (other.id === id || planarDistance(other.pose.position, pose.position) > HAND_RADIUS) return false;
    planning.spend(1);
    const objects = [...new Set([...staying, ...beneath(scene, other), other])];
    const inPlace = { object: other.id, pose: other.pose, supports: other.supports };
    const isGraspable = (objects: SceneObject[]) =>
      !planning.guard.reach.screen({ ...scene, objects }, inPlace)?.atPick;
    return !isGraspable([...objects, placed]) && isGraspable(objects);
  }

  const blockers = progress.unsettled.filter(isWalledIn).map((other) => other.id);
  if (blockers.length === 0) return undefined;
  const reason = `${nameOf(scene, id)} would leave no room there to grasp ${nameAll(scene, blockers)}`;
  return { rule: "collision", reason, blockers };
}
