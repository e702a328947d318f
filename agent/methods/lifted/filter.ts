import { planarDistance } from "../../../intents/geometry.ts";
import type { Survey } from "../../../intents/goals/layout/progress.ts";
import { nameAll, nameOf, type Option } from "../../../intents/option.ts";
import type { Refusal } from "../../../intents/ports.ts";
import type { Rng } from "../../../intents/random.ts";
import { beneath, type SceneObject } from "../../../intents/scene.ts";
import type { Belief } from "../../experience/beliefs.ts";
import type { Knowledge } from "./context.ts";

/** Says why an option is not to be taken, if it is not. */
export type Veto = (option: Option) => Refusal | undefined;

/** A tower may be in the hand's way at objects that are this close to it, in metres. */
const HAND_RADIUS = 0.12;

/** What is doubted is let through with the chance `epsilon`, and what is banned never. */
export function isShunned({ banned, doubted }: Belief, epsilon: number, rng: Rng): boolean {
  return banned || (doubted && rng() >= epsilon);
}

/** Keeps search from what is doubted, from what the guard refuses, and from building that would have to be undone. */
export function vetoOf(survey: Survey, knowledge: Knowledge, epsilon: number, rng: Rng): Veto {
  return (option) => {
    const belief = knowledge.belief(survey.scene, option);
    if (isShunned(belief, epsilon, rng)) {
      return { rule: "affordance", reason: `${belief.words} is not believed to work` };
    }
    return knowledge.refusal(survey.scene, option) ?? wallsIn(option, survey, knowledge);
  };
}

/** Moving an object out of a tower's shadow takes one move now, and two for each level that would come down later. */
function wallsIn({ object: id, pose, supports }: Option, survey: Survey, knowledge: Knowledge): Refusal | undefined {
  if (supports.length === 0 || !survey.layout.get(id)?.supports.length) return undefined;
  const { scene } = survey, placed = { ...survey.object(id), pose, supports };
  const staying = scene.objects.filter((other) => survey.isSettled(other.id));

  function isWalledIn(other: SceneObject): boolean {
    if (other.id === id || planarDistance(other.pose.position, pose.position) > HAND_RADIUS) return false;
    knowledge.spend(1);
    const objects = [...new Set([...staying, ...beneath(scene, other), other])];
    return !knowledge.isGraspable({ ...scene, objects: [...objects, placed] }, other) &&
      knowledge.isGraspable({ ...scene, objects }, other);
  }

  const blockers = survey.unsettled.filter(isWalledIn).map((other) => other.id);
  if (blockers.length === 0) return undefined;
  const reason = `${nameOf(scene, id)} would leave no room there to grasp ${nameAll(scene, blockers)}`;
  return { rule: "collision", reason, blockers };
}
