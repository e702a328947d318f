import { planarDistance } from "../../../intents/geometry.ts";
import { inPlace, nameAll, nameOf, type Option } from "../../../intents/option.ts";
import { isRefusal, type Refusal } from "../../../intents/ports.ts";
import type { Rng } from "../../../intents/random.ts";
import { beneath, type Id, objectOf, type Scene, type SceneObject } from "../../../intents/scene.ts";
import type { Belief } from "../../experience/beliefs.ts";
import { staged } from "../../skills/mod.ts";
import type { Skill } from "../../skills/skill.ts";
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

/** The most options that are tried in looking for a way of several to one place. */
const ROUTE_TRIES = 24;

/** What one option of a last resort takes to weigh, in places tried. */
const LAST_RESORT_EFFORT = 4;

/** Keeps search from what is doubted, from what the guard refuses, and from building that would have to be undone. */
export function optionFilterOf(
  sampler: PlacementSampler,
  epsilon: number,
  skills = sampler.planning.skills,
): OptionFilter {
  const { progress: { scene }, planning } = sampler;

  /** The first option of a skill toward a place. That of a last resort must also have a way on, to the end. */
  function firstStep(skill: Skill, from: Scene, wanted: Option, tries: { left: number }): Option | Refusal | undefined {
    let refusal: Refusal | undefined;
    for (const offered of skill.options(from, wanted)) {
      if (skill.lastResort && tries.left-- <= 0) return refusal ?? NO_SKILL;
      if (skill.lastResort) planning.spend(LAST_RESORT_EFFORT);
      const option = staged(skill, from, offered);
      const why = refusalOf(from, option, sampler, epsilon) ??
        (skill.lastResort ? firstStep(skill, skill.intent(from, option), wanted, tries) : wallsIn(option, sampler));
      if (!why || !isRefusal(why)) return option;
      // A way that could be cleared tells search more than one that cannot.
      const isClearable = skill.lastResort && why.blockers?.length && !refusal?.blockers?.length;
      if (!refusal || (refusal.atPick && !why.atPick) || isClearable) refusal = why;
    }
    return refusal;
  }

  return (wanted) => {
    let refusal: Refusal | undefined;
    for (const skill of skills) {
      if (skill.lastResort && refusal && !(refusal.atPick && refusal.rule === "grasp")) continue;
      const verdict = firstStep(skill, scene, wanted, { left: ROUTE_TRIES });
      if (!verdict) continue;
      if (!isRefusal(verdict)) return verdict;
      if (refusal && skill.lastResort) refusal = { ...verdict, reason: `${refusal.reason}, and ${verdict.reason}` };
      // An object is given up only if no skill can take hold of it.
      else if (!refusal || (refusal.atPick && !verdict.atPick)) refusal = verdict;
    }
    return refusal ?? NO_SKILL;
  };
}

/** An option that moves hemmed-in objects or their `blockers`, so that one of them can be grasped, ideally well. */
export function partingOf(
  hemmedIn: readonly Id[],
  blockers: Iterable<Id>,
  sampler: PlacementSampler,
  epsilon: number,
): Option | undefined {
  const { progress: { scene }, planning } = sampler;
  const { reach } = planning.guard;
  let awkward: Option | undefined;
  for (const skill of hemmedIn.length > 0 ? planning.skills : []) {
    for (const offered of skill.partings?.(scene, [...new Set([...hemmedIn, ...blockers])]) ?? []) {
      planning.spend(LAST_RESORT_EFFORT);
      const option = staged(skill, scene, offered);
      if (refusalOf(scene, option, sampler, epsilon)) continue;
      planning.spend(hemmedIn.length);
      const after = skill.intent(scene, option);
      const freed = hemmedIn.map((id) => inPlace(objectOf(after, id))).filter((it) => !reach.screen(after, it)?.atPick);
      if (freed.some((it) => !reach.isAwkward?.(after, it))) return option;
      if (freed.length > 0) awkward ??= option;
    }
  }
  return awkward;
}

function refusalOf(scene: Scene, option: Option, sampler: PlacementSampler, epsilon: number): Refusal | undefined {
  const { planning, rng } = sampler, belief = planning.belief(scene, option);
  if (!isShunned(belief, epsilon, rng)) return planning.refusal(scene, option);
  return { rule: "affordance", reason: `${belief.words} is not believed to work` };
}

/** Refuses to build a tower beside an object that could then not be grasped. Moving that first takes fewer moves. */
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
    const isGraspable = (objects: SceneObject[]) =>
      !planning.guard.reach.screen({ ...scene, objects }, inPlace(other))?.atPick;
    return !isGraspable([...objects, placed]) && isGraspable(objects);
  }

  const blockers = progress.unsettled.filter(isWalledIn).map((other) => other.id);
  if (blockers.length === 0) return undefined;
  const reason = `${nameOf(scene, id)} would leave no room there to grasp ${nameAll(scene, blockers)}`;
  return { rule: "collision", reason, blockers };
}
